package notebook

import (
	"bytes"
	"encoding/json"
	"regexp"
	"sync"

	"garage/extract/internal/compose"
	"garage/extract/text"
	"garage/internal/corpus"
)

var encoded = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z0-9+/]{76}`) })

// salvage keeps the strings of a notebook that was cut short or merged badly, without its keys and pictures.
func salvage(source []byte) *corpus.Extraction {
	if !bytes.HasPrefix(bytes.TrimSpace(source), []byte("{")) {
		return text.Verbatim(source)
	}
	var out compose.Writer
	for line := range bytes.Lines(source) {
		for {
			_, opened, found := bytes.Cut(line, []byte(`"`))
			if !found {
				break
			}
			end := closingQuote(opened)
			literal := bytes.TrimSuffix(opened[:end], []byte("\n"))
			line = opened[min(end+1, len(opened)):]
			if bytes.HasPrefix(line, []byte(":")) || encoded().Match(literal) {
				continue
			}
			var value string
			if json.Unmarshal([]byte(`"`+string(literal)+`"`), &value) == nil {
				literal = []byte(value)
			}
			out.Aside(withoutDebris(literal), compose.Line)
		}
	}
	return out.Finish(&corpus.Extraction{Caveat: "damaged: it is not a valid notebook, so its text was read without its structure"})
}

// closingQuote returns the offset at which a string ends, or the length of an unclosed one.
func closingQuote(opened []byte) int {
	for i := 0; i < len(opened); i++ {
		switch opened[i] {
		case '\\':
			i++
		case '"':
			return i
		}
	}
	return len(opened)
}
