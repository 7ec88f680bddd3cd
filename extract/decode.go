package extract

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/charmap"

	"garage/extract/internal/compose"
	"garage/extract/text"
	"garage/internal/corpus"
)

const (
	byteOrderMark  = "\uFEFF"
	encodingRemedy = "`garage source set SOURCE --encoding NAME`"
)

// CheckEncoding reports whether a label can be a source's encoding. The empty label unsets it.
func CheckEncoding(label string) error {
	if _, name := charset.Lookup(label); label != "" && (name == "" || name == "replacement") {
		return fmt.Errorf("unknown encoding %q: use a name such as windows-1251, shift_jis, gbk or utf-16le", label)
	}
	return nil
}

// parseText runs the parser of a text format.
func parseText(parse func(text []byte) *corpus.Extraction, blob corpus.Blob, options Options) (*corpus.Extraction, error) {
	data, err := blob.Head(corpus.MaxTextBytes + 1)
	if err != nil {
		return nil, err
	}
	clean, caveat, err := decode(clip(data, corpus.MaxTextBytes), "", options.Encoding)
	if err != nil {
		return nil, err
	}
	extraction := parse(clean)
	compose.AddCaveat(extraction, caveat)
	if blob.Size() > corpus.MaxTextBytes {
		compose.AddCaveat(extraction, partialCaveat)
	}
	return extraction, nil
}

// decodeEmbedded is Input.Decode.
func (o Options) decodeEmbedded(data []byte, charset string) []byte {
	clean, _, _ := decode(data, charset, o.Encoding)
	return clean
}

// decode is the one place where bytes become text. Clean UTF-8 is not copied.
// A byte-order mark beats the label that came with the data, then its own declaration, then the setting.
func decode(data []byte, given, setting string) (clean []byte, caveat string, err error) {
	// ISO-2022-JP has only seven bits, and so passes for UTF-8 but for its shifts.
	isUTF8 := utf8.Valid(data) && !isBinary(data) && (!bytes.Contains(data, []byte("\x1b$B")) || !isASCII(data))
	clean = data
	if !isUTF8 {
		label := cmp.Or(given, declaredEncoding(data), setting)
		encoding, name, _ := charset.DetermineEncoding(data, fmt.Sprintf("text/plain; charset=%q", label))
		if clean, err = encoding.NewDecoder().Bytes(data); err != nil {
			return nil, "", corpus.Refuse(corpus.Failed, "not readable as %s: %v", name, err)
		}
		switch {
		case isBinary(clean):
			return nil, "", corpus.Refuse(corpus.Unsupported,
				"binary data, not text; if it is UTF-16 without a byte-order mark, name that with %s", encodingRemedy)
		case encoding == charmap.Windows1252:
			// Only the library's last resort is this very value; a declared encoding comes wrapped.
			caveat = "not UTF-8, so read as windows-1252; if letters look wrong, name the encoding with " + encodingRemedy
		case bytes.ContainsRune(clean, utf8.RuneError):
			caveat = "some bytes are not valid " + name + "; if letters look wrong, name the encoding with " + encodingRemedy
		}
		clean = validUTF8(clean)
	}
	return text.WithoutColours(plainLines(bytes.TrimPrefix(clean, []byte(byteOrderMark)))), caveat, nil
}

var declaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)(?:^\s*<\?xml[^>]*\sencoding|<meta\s[^>]*charset|^\s*BEGIN:V.*?;CHARSET)\s*=\s*["']?([\w.-]+)`)
})

// declaredEncoding returns the encoding that XML, HTML or a vCard names for itself, unless its bytes disprove that:
// they are not UTF-8, and a declaration that is legible as ASCII is not UTF-16.
func declaredEncoding(data []byte) string {
	match := declaration().FindSubmatch(data[:min(len(data), HeadBytes)])
	if match == nil || hasPrefixFold(match[1], "utf") || CheckEncoding(string(match[1])) != nil {
		return ""
	}
	return string(match[1])
}

func isASCII(data []byte) bool { return utf8.RuneCount(data) == len(data) }

// isBinary reports whether the start of data has more than a few control characters, padding at the end aside.
func isBinary(data []byte) bool {
	const sampleBytes, few = 1024, 4
	content := bytes.TrimRight(data, "\x00")
	sample := content[:min(len(content), sampleBytes)]
	return len(data) > 0 && len(content) == 0 || countControls(sample) > max(min(few, len(sample)/8), len(sample)/32)
}

// isCleanText reports whether a head is UTF-8 without any control character. Its last character may be cut.
func isCleanText(head []byte) bool {
	return countControls(head) == 0 && utf8.Valid(clip(head, len(head)-1))
}

func countControls(data []byte) int {
	const usedInText = 1<<'\b' | 1<<'\t' | 1<<'\n' | 1<<'\v' | 1<<'\f' | 1<<'\r' | 1<<'\x1b'
	count := 0
	for _, c := range data {
		if c < ' ' && usedInText>>c&1 == 0 {
			count++
		}
	}
	return count
}
