package text

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"garage/internal/corpus"
)

// adornment is a style of heading. Styles rank in the order in which they first appear.
type adornment struct {
	mark      byte
	overlined bool
}

// Plain reads plain text and reStructuredText, which both underline their headings.
// A heading that no prose comes before is the title.
func Plain(text []byte) *corpus.Extraction {
	e := &corpus.Extraction{Text: text}
	var styles []adornment
	// A heading is a whole paragraph so far: its name, after an overline or not.
	var start, count int
	var first, previous []byte
	firstProse := len(text)
	for offset, line := range lines(text, 0) {
		if len(line) == 0 {
			count = 0
			continue
		}
		overlined := count == 2 && bytes.Equal(first, line)
		if (count == 1 && first[0] > ' ' || overlined) && underlines(line, previous) {
			style := adornment{line[0], overlined}
			if !slices.Contains(styles, style) {
				styles = append(styles, style)
			}
			addHeading(e, start, slices.Index(styles, style)+1, previous)
			if len(e.Headings) == 1 && start <= firstProse {
				e.Title = e.Headings[0].Text
			}
			count = 0
			continue
		}
		if count == 0 {
			start, first = offset, line
		}
		if line[0] == ':' && len(e.Headings) <= 1 {
			setFieldLine(e, line, ":")
		}
		if offset < firstProse && strings.IndexByte(" \t.:", line[0]) < 0 {
			firstProse = offset
		}
		if count == 0 && bytes.HasPrefix(line, []byte(".. ")) {
			continue // A label may stand right above a heading.
		}
		previous = line
		count++
	}
	return e
}

func underlines(rule, name []byte) bool {
	if strings.IndexByte("=-~^\"'`#*+._:", rule[0]) < 0 || !isRule(rule) || len(name) > maxHeadingBytes {
		return false
	}
	// People stop short with the usual marks; a short run of another is an ellipsis or a code fence.
	isLongEnough := len(rule) >= utf8.RuneCount(name) || len(rule) >= 3 && (rule[0] == '=' || rule[0] == '-')
	return isLongEnough && bytes.ContainsFunc(name, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
