package text

import (
	"bytes"

	"garage/internal/corpus"
)

// Asciidoc reads "== Name" headings, the "= Title" line and the header's attributes.
func Asciidoc(text []byte) *corpus.Extraction {
	e := &corpus.Extraction{Text: text}
	var delimiter []byte // of the listing, literal or comment block that is open
	for offset, line := range lines(text, 0) {
		level, name := markedHeading(line, '=')
		switch {
		case delimiter != nil:
			if bytes.Equal(line, delimiter) {
				delimiter = nil
			}
		case len(line) >= 4 && isRule(line) && bytes.ContainsAny(line[:1], "-./"):
			delimiter = line
		case level > 0:
			addHeading(e, offset, level, name)
			if level == 1 {
				setField(e, "title", withoutInlineMarkup(name))
			}
		case len(e.Headings) <= 1:
			setFieldLine(e, line, ":")
		}
	}
	return e
}

// Org reads "* Name" headings and the "#+TITLE:", "#+AUTHOR:" and "#+DATE:" keywords.
func Org(text []byte) *corpus.Extraction {
	e := &corpus.Extraction{Text: text}
	for offset, line := range lines(text, 0) {
		if level, name := markedHeading(line, '*'); level > 0 {
			addHeading(e, offset, level, name)
		} else {
			setFieldLine(e, line, "#+")
		}
	}
	return e
}
