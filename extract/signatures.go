package extract

import (
	"bytes"
	"regexp"
	"sync"

	"github.com/gabriel-vasile/mimetype"

	"garage/internal/corpus"
)

// legible returns a head in which the signatures of text formats can be seen.
func legible(head []byte) []byte {
	if hasUTF16Mark(head) {
		if text := (Options{}).decodeEmbedded(head, ""); len(text) > 0 {
			return text
		}
	}
	return head
}

// exportedAs tells apart the text formats that programs export under the ending of an Office file.
func exportedAs(head []byte, named, sniffed Format) Format {
	lower := bytes.ToLower(bytes.TrimLeft(head, leadingSpace))
	isMarkup := bytes.HasPrefix(lower, []byte("<"))
	switch {
	case sniffed.isOffice():
	case !isMarkup && containsAny(lower, "content-type: multipart/related"):
		return FormatOf(mhtml)
	case isMarkup && containsAny(lower, "<html", "<meta", "<body", "<table", "<tr>"):
		return FormatOf(webPage)
	case sniffed.Type == PlainText && named.Family == Spreadsheet:
		return FormatOf(csv)
	}
	return sniffed
}

func containsAny(data []byte, signs ...string) bool {
	for _, sign := range signs {
		if bytes.Contains(data, []byte(sign)) {
			return true
		}
	}
	return false
}

var xmlRoot = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:[^<]|<[?!])*<(?:\w+:)?(\w+)`) })

// xmlDialect recognises the Office documents that are one XML file. Anything else is xmlFile.
func xmlDialect(head []byte) corpus.MediaType {
	root := xmlRoot().FindSubmatch(head)
	if root == nil {
		return xmlFile
	}
	switch name := string(root[1]); {
	case name == "Workbook" && containsAny(head, "urn:schemas-microsoft-com:office:spreadsheet"):
		return excelXML
	case name == "wordDocument", name == "package" && containsAny(head, `progid="Word.Document"`):
		return wordXML
	}
	return xmlFile
}

var pdfStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%PDF-\d\.\d\s*[\r\n](?:%[^\r\n]*\s+)*\d+ \d+ obj`)
})

// holdsPDF finds a header and a first object behind junk, such as a server's warnings.
func holdsPDF(head []byte) bool { return containsAny(head, "%PDF-") && pdfStart().Match(head) }

func isWebArchive(head []byte) bool {
	return bytes.HasPrefix(head, []byte("bplist")) && containsAny(head, "WebMainResource")
}

func isNotebook(head []byte) bool {
	return containsAny(head, `"cell_type"`) && containsAny(head, `"cells"`)
}

func isMailbox(head []byte) bool {
	first, rest, _ := bytes.Cut(head, []byte("\n"))
	return bytes.HasPrefix(first, []byte("From ")) && bareType(mimetype.Detect(rest)) == message
}

// isTransportStream recognises the video that shares .ts and .mts with TypeScript, by its packets' sync bytes.
func isTransportStream(head []byte) bool {
	syncs := func(first, stride int) bool {
		return len(head) > first+2*stride && head[first] == 'G' && head[first+stride] == 'G' && head[first+2*stride] == 'G'
	}
	return syncs(0, 188) || syncs(4, 192)
}
