// Package layout turns the nested markup of Office documents into sections of text, sheets and comments.
package layout

import (
	"bytes"

	"garage/extract/internal/compose"
	"garage/extract/internal/flow"
	"garage/internal/corpus"
)

// Layout builds one extraction. Its zero value is ready to use. Text is added only inside Section.
type Layout struct {
	// Extraction takes the metadata.
	Extraction corpus.Extraction
	out        compose.Writer
	section    *flow.Document
	isCut      bool
	places     int
	// hasText is false while there is nothing but the names of empty sheets.
	hasText bool
	cursor
	remarks []*Remark
	spans   map[string]span
}

// Section lays out a whole text document, or one slide or sheet with the label of its place.
func (l *Layout) Section(label string, read func()) {
	if label != "" {
		l.out.Place(label)
		l.places++
	}
	l.section, l.remarks, l.spans = flow.New(), nil, map[string]span{}
	l.cursor = cursor{story: l.section.Body}
	read()
	l.threadRemarks()
	e := l.section.Finish(&corpus.Extraction{})
	l.isCut = l.Full()
	l.Append(e)
}

// Append adds the text, headings and comments of an extraction whose comments stand at its end.
func (l *Layout) Append(e *corpus.Extraction) {
	text, from := e.Text, 0
	l.hasText = l.hasText || len(text) > 0
	if len(e.Comments) > 0 {
		text = text[:e.Comments[0].Start]
	}
	copyTo := func(end int) {
		piece := text[from:end]
		l.out.Separate(gapOf(piece, bytes.HasPrefix))
		l.out.Verbatim(bytes.Trim(piece, "\n"))
		l.out.Separate(gapOf(piece, bytes.HasSuffix))
		from = end
	}
	l.out.Separate(compose.Paragraph)
	for _, heading := range e.Headings {
		copyTo(max(from, heading.Offset))
		l.out.OpenHeading(heading.Level)
		copyTo(min(len(text), from+len(heading.Text)))
		l.out.CloseHeading()
	}
	copyTo(len(text))
	numbers := make([]int, 1, len(e.Comments)+1)
	for _, comment := range e.Comments {
		comment.Parent = numbers[comment.Parent]
		numbers = append(numbers, l.out.Comment(comment, e.Text[comment.Start:comment.End]))
	}
}

func gapOf(piece []byte, has func(text, edge []byte) bool) compose.Gap {
	if has(piece, []byte("\n\n")) {
		return compose.Paragraph
	}
	return compose.None
}

// Full reports whether the rest of the file need not be read.
func (l *Layout) Full() bool {
	return l.isCut || l.out.Full() || len(l.plain) > corpus.MaxTextBytes || l.section != nil && l.section.Full()
}

// Cut ends the reading of a file that is too large to be held.
func (l *Layout) Cut() { l.isCut = true }

// Finish returns the extraction.
func (l *Layout) Finish() *corpus.Extraction {
	if !l.hasText {
		l.out = compose.Writer{}
	}
	if l.isCut && !l.out.Full() {
		compose.AddCaveat(&l.Extraction, "partial: the document is too long to be read to its end")
	}
	return l.out.Finish(&l.Extraction)
}
