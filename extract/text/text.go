// Package text reads plain text, lightweight markup, XML, subtitles and source code.
// Each reader takes clean UTF-8. All but XML and subtitles keep the text as it is, and only find its structure.
package text

import (
	"bytes"
	"iter"
	"strings"

	"garage/extract/internal/compose"
	"garage/internal/corpus"
)

// maxHeadingBytes is the longest line that is taken for a heading.
const maxHeadingBytes = 400

// Verbatim reads text that has no headings.
func Verbatim(text []byte) *corpus.Extraction { return &corpus.Extraction{Text: text} }

// Code reads source code and configuration.
func Code(text []byte) *corpus.Extraction {
	return &corpus.Extraction{Text: text, Layout: corpus.Program}
}

// lines yields each line from an offset on, with its offset and without the white space at its end.
func lines(text []byte, from int) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for start := from; start < len(text); {
			length := bytes.IndexByte(text[start:], '\n')
			if length < 0 {
				length = len(text) - start
			}
			end := start + length
			for end > start && text[end-1] <= ' ' {
				end--
			}
			if !yield(start, text[start:end]) {
				return
			}
			start += length + 1
		}
	}
}

// runLength counts how often the line starts with mark.
func runLength(line []byte, mark byte) int {
	n := 0
	for n < len(line) && line[n] == mark {
		n++
	}
	return n
}

// isRule reports whether the line is one character, repeated.
func isRule(line []byte) bool { return len(line) > 0 && runLength(line, line[0]) == len(line) }

// markedHeading reads a line such as "## Name". The level is 0 for any other line.
func markedHeading(line []byte, mark byte) (level int, name []byte) {
	level = runLength(line, mark)
	if level == 0 || len(line) > maxHeadingBytes {
		return 0, nil
	}
	if name = bytes.TrimSpace(line[level:]); level+len(name) == len(line) {
		return 0, nil // No space follows the marks.
	}
	return level, name
}

func addHeading(e *corpus.Extraction, offset, level int, name []byte) {
	if len(e.Headings) < compose.MaxHeadings {
		e.Headings = append(e.Headings, corpus.Heading{Offset: offset, Level: level, Text: withoutInlineMarkup(name)})
	}
}

// setField records a metadata field under the names that markup languages give it. The first title and date win.
func setField(e *corpus.Extraction, name, value string) {
	switch value = strings.TrimSpace(value); strings.ToLower(name) {
	case "title":
		if e.Title == "" {
			e.Title = value
		}
	case "author", "authors":
		e.Authors = append(e.Authors, value)
	case "date", "created", "published", "pubdate", "revdate":
		if e.Date.IsZero() {
			e.Date = compose.Date(strings.Trim(value, "<>[]"))
		}
	}
}

// setFieldLine records a line such as ":Author: Name", where prefix is what comes before the field's name.
func setFieldLine(e *corpus.Extraction, line []byte, prefix string) {
	if field, ok := bytes.CutPrefix(line, []byte(prefix)); ok {
		if name, value, ok := bytes.Cut(field, []byte(":")); ok {
			setField(e, string(name), string(value))
		}
	}
}
