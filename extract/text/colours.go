package text

import (
	"bytes"
	"regexp"
	"sync"
)

var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;]*[mK]`) })

// WithoutColours drops the codes in saved terminal output, which would join the next word.
func WithoutColours(text []byte) []byte {
	if bytes.IndexByte(text, '\x1b') < 0 {
		return text
	}
	return colourCode().ReplaceAllLiteral(text, nil)
}
