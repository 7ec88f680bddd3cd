package extract

import (
	"bytes"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"garage/extract/internal/media"
	"garage/extract/picture"
	"garage/extract/rtf"
	"garage/internal/corpus"
)

// HeadBytes is how much of a file's start Identify looks at.
const HeadBytes = 4096

const leadingSpace = byteOrderMark + " \t\r\n"

// Identify returns the format of a file from its name and its first HeadBytes.
// It believes the name unless the content proves it wrong.
func Identify(name string, head []byte) Format {
	head = head[:min(len(head), HeadBytes)]
	named, known := ByName(name)
	switch {
	case rtf.Starts(head) && (!known || named.needsOpening() && named.Type != media.Keynote):
		// The raw bytes of a picture or an object in it could pass for any other format.
		return FormatOf(media.RTF)
	case !known:
		return sniff(head, "")
	case len(head) == 0 || !named.needsOpening():
		return named
	case named.storage == textual && !belies(head, named):
		return named
	}
	sniffed := sniff(head, named.Type)
	switch {
	case named.storage == zipped && bytes.HasPrefix(head, []byte("PK")):
		// The first members are weak evidence: any archive may start with a folder called "ppt".
		if sniffed.Type == ZIP || sniffed.storage != zipped || named.Type == ZIP && !startsPackage(head) {
			return named
		}
	case named.Type == media.PDF && containsAny(head, "%PDF-"), named.Type == media.WebArchive && containsAny(head, "<plist"):
		return named
	case named.Type == media.Keynote:
		// Keys share their ending with Keynote, and many are bare bytes with no signature.
		return FormatOf(keyFile)
	case sniffed.Type == PlainText && named.Type == media.RTF:
	case sniffed.Type == Binary,
		sniffed.Type == media.OLE && named.mayBeOLE(head),
		sniffed.Type == PlainText && named.storage == textual:
		return named
	case sniffed.storage == textual && named.storage != textual && named.isOffice():
		return exportedAs(legible(head), named, sniffed)
	}
	return sniffed
}

func (f Format) isOffice() bool {
	return f.Family == Document || f.Family == Spreadsheet || f.Family == Presentation
}

// mayBeOLE includes the zipped Office formats, which are OLE files with streams named "Encrypt…" when encrypted.
func (f Format) mayBeOLE(head []byte) bool {
	if f.storage == zipped {
		return containsAny(head, "E\x00n\x00c\x00r\x00y\x00p\x00t\x00")
	}
	return f.storage == binary && (f.isOffice() || f.Family == Mail)
}

// belies is the cheap test that spares nearly every text file the sniffer.
func belies(head []byte, named Format) bool {
	start := bytes.TrimLeft(head, leadingSpace)
	if named.Type == PlainText && (hasPrefixFold(start, "<!doctype html") || hasPrefixFold(start, "<html")) {
		return true
	}
	if named.Type == xmlFile && xmlDialect(legible(head)) != xmlFile {
		return true
	}
	if named.Type == media.RTF {
		return true
	}
	return hasDocumentSignature(start) || bytes.IndexByte(head, 0) >= 0 && !hasUTF16Mark(head)
}

// hasDocumentSignature recognises the formats that can pass for plain text.
func hasDocumentSignature(start []byte) bool {
	return hasPrefixFold(start, "%PDF-") || hasPrefixFold(start, "%!PS-Adobe")
}

func hasPrefixFold(data []byte, prefix string) bool {
	return len(data) >= len(prefix) && bytes.EqualFold(data[:len(prefix)], []byte(prefix))
}

func hasUTF16Mark(head []byte) bool {
	return bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff"))
}

// sniff identifies content. A signature that agrees with the claimed type is not doubted.
func sniff(head []byte, claimed corpus.MediaType) Format {
	if len(head) == 0 {
		return FormatOf(PlainText)
	}
	head = legible(head)
	format := nearestFormat(mimetype.Detect(head))
	switch {
	case format.Type == claimed && claimed != xmlFile:
	case (format.storage == textual && format.Family != Mail || format.Type == Binary || format.Type == media.PDF) && holdsPDF(head):
		return FormatOf(media.PDF)
	case format.Type == javaArchive && containsAny(head, "META-INF/container.xml"):
		return FormatOf(media.EPUB)
	case format.Type == PlainText && hasPrefixFold(bytes.TrimLeft(head, leadingSpace), "BEGIN:VCARD"):
		return FormatOf(vCard)
	case format.Type == Binary && isWebArchive(head):
		return FormatOf(media.WebArchive)
	case format.Type == xmlFile || format.Type == PlainText && xmlDialect(head) != xmlFile:
		return FormatOf(xmlDialect(head))
	case format.Type == jsonFile && isNotebook(head):
		return FormatOf(notebookFile)
	case format.Type == Binary && isTransportStream(head):
		return FormatOf(transportStream)
	case format.Type == Binary && !isBinary(head):
		// The sniffer takes a single control character for binary.
		return FormatOf(PlainText)
	case format.storage != textual && isCleanText(head) && !hasDocumentSignature(bytes.TrimSpace(head)):
		// Short signatures also occur in prose.
		return FormatOf(PlainText)
	case format.Type == PlainText && isMailbox(head):
		return FormatOf(mailbox)
	}
	return format
}

// nearestFormat maps a sniffed type to the table. A dialect of text is read as its parent,
// but a format built on ZIP is no archive, and keeps its own type.
func nearestFormat(detected *mimetype.MIME) Format {
	for m := detected; m.Parent() != nil; m = m.Parent() {
		if format, ok := index().byType[bareType(m)]; ok && (m == detected || format.Type != ZIP) {
			return format
		}
	}
	return FormatOf(bareType(detected))
}

func bareType(m *mimetype.MIME) corpus.MediaType {
	bare, _, _ := strings.Cut(m.String(), ";")
	if strings.HasPrefix(bare, "image/hei") {
		return picture.HEIC // HEIF and the sequences of both are one container.
	}
	return corpus.MediaType(strings.ToLower(bare))
}
