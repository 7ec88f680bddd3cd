package extract

import (
	"bytes"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"garage/internal/corpus"
)

// HeadBytes is how much of a file's start Identify looks at.
const HeadBytes = 4096

// Identify returns the format of a file from its name and its first HeadBytes.
// It believes the name unless the content proves it wrong.
func Identify(name string, head []byte) Format {
	head = head[:min(len(head), HeadBytes)]
	named, known := ByName(name)
	switch {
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
		// The first members are weak evidence, so only one document format overrules another.
		if named.Type == ZIP || sniffed.Type == ZIP || sniffed.storage != zipped {
			return named
		}
	case named.Type == keynote:
		// Keys share their ending with Keynote, and many are bare bytes with no signature.
		return FormatOf(keyFile)
	case sniffed.Type == Binary,
		sniffed.Type == oleStorage && named.storage != textual, // as encrypted Office files are
		sniffed.Type == PlainText && named.storage == textual:
		return named
	}
	return sniffed
}

// belies is the cheap test that spares nearly every text file the sniffer.
func belies(head []byte, named Format) bool {
	start := bytes.TrimLeft(head, byteOrderMark+" \t\r\n")
	if named.Type == PlainText && (hasPrefixFold(start, "<!doctype html") || hasPrefixFold(start, "<html")) {
		return true
	}
	return hasDocumentSignature(start) || bytes.IndexByte(head, 0) >= 0 && !hasUTF16Mark(head)
}

// hasDocumentSignature recognises the formats that can pass for plain text.
func hasDocumentSignature(start []byte) bool {
	return hasPrefixFold(start, "%PDF-") || hasPrefixFold(start, `{\rtf`) || hasPrefixFold(start, "%!PS-Adobe")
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
	format := nearestFormat(mimetype.Detect(head))
	switch {
	case format.Type == claimed:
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
	return corpus.MediaType(strings.ToLower(bare))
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
