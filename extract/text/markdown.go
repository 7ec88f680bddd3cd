package text

import (
	"bytes"
	"strings"

	"garage/internal/corpus"
)

// Markdown reads headings and front matter. The front matter stays in the text, so all its values are found.
// Without a title there, a first heading of level 1 is the title.
func Markdown(text []byte) *corpus.Extraction {
	e := &corpus.Extraction{Text: text}
	var fence []byte
	var paragraph []byte // its only line so far, which an underline would make a heading
	var paragraphStart int
	inParagraph := false
	for offset, whole := range lines(text, readFrontMatter(e)) {
		line := whole[runLength(whole, ' '):]
		isIndented := len(whole)-len(line) > 3
		level, name := markedHeading(line, '#')
		switch {
		case fence != nil:
			if bytes.HasPrefix(line, fence) && isRule(line) {
				fence = nil
			}
		case len(line) == 0:
		case opensFence(line):
			fence = line[:runLength(line, line[0])]
		case !isIndented && 0 < level && level <= 6:
			addHeading(e, offset, level, withoutClosingMarks(name))
		case !isIndented && (line[0] == '=' || line[0] == '-') && isRule(line):
			if paragraph != nil {
				addHeading(e, paragraphStart, strings.IndexByte("=-", line[0])+1, paragraph)
			}
		default:
			paragraph = nil
			if !inParagraph && !isIndented && canBeUnderlined(line) {
				paragraph, paragraphStart = line, offset
			}
			inParagraph = true
			continue
		}
		paragraph, inParagraph = nil, false
	}
	if len(e.Headings) > 0 && e.Headings[0].Level == 1 {
		setField(e, "title", e.Headings[0].Text)
	}
	return e
}

func opensFence(line []byte) bool {
	ticks := runLength(line, '`')
	return ticks >= 3 && bytes.IndexByte(line[ticks:], '`') < 0 || runLength(line, '~') >= 3
}

// canBeUnderlined is false for list items, quotations, table rows and HTML.
func canBeUnderlined(line []byte) bool {
	isItem := len(line) > 1 && line[1] == ' ' && strings.IndexByte("-*+", line[0]) >= 0
	return len(line) <= maxHeadingBytes && !isItem && strings.IndexByte(">|<\t", line[0]) < 0
}

// withoutClosingMarks turns "Name ##" into "Name", and leaves "C#" alone.
func withoutClosingMarks(name []byte) []byte {
	if trimmed := bytes.TrimRight(name, "#"); bytes.HasSuffix(trimmed, []byte(" ")) {
		return trimmed
	}
	return name
}
