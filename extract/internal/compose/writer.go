// Package compose holds what extractors share to put an Extraction together.
package compose

import (
	"bytes"
	"strings"

	"garage/internal/corpus"
)

// MaxHeadings bounds the memory and the chunks of a file that is all headings. Further ones are ordinary text.
const MaxHeadings = 100_000

// Gap is what separates two pieces of text. Of several in a row, the widest is written.
type Gap uint8

// The gaps, from the narrowest.
const (
	None Gap = iota
	Space
	Cell
	Line
	Paragraph
)

var gapText = [...]string{"", " ", "\t", "\n", "\n\n"}

// Writer lays out the text of a marked-up document. Its zero value is ready to use.
type Writer struct {
	text     []byte
	gap      Gap
	headings []corpus.Heading
	open     corpus.Heading // Level is 0 outside a heading
	places   []corpus.Place
	comments []corpus.Comment
}

// Separate asks for a gap before the next text.
func (w *Writer) Separate(gap Gap) { w.gap = max(w.gap, gap) }

// Words adds text, with each run of white space as one gap and without soft hyphens.
func (w *Writer) Words(text []byte) {
	start := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c > ' ' && c != 0xC2:
		case c == ' ' && i > start && i+1 < len(text) && text[i+1] > ' ' && text[i+1] != 0xC2:
			// A lone space between words is copied along with them.
		case c <= ' ':
			w.Verbatim(text[start:i])
			w.Separate(Space)
			start = i + 1
		case bytes.HasPrefix(text[i:], []byte("\u00A0")):
			w.Verbatim(text[start:i])
			w.Separate(Space)
			i++
			start = i + 1
		case bytes.HasPrefix(text[i:], []byte("\u00AD")):
			w.Verbatim(text[start:i])
			i++
			start = i + 1
		}
	}
	w.Verbatim(text[start:])
}

// Aside adds words that stand apart from their neighbours.
func (w *Writer) Aside(text []byte, gap Gap) {
	w.Separate(gap)
	w.Words(text)
	w.Separate(gap)
}

// Verbatim adds text as it is.
func (w *Writer) Verbatim(text []byte) {
	if len(text) == 0 {
		return
	}
	if w.gap != None && len(w.text) > 0 {
		w.text = append(w.text, gapText[w.gap]...)
	}
	w.gap = None
	w.text = append(w.text, text...)
}

// OpenHeading makes the text up to CloseHeading a heading.
func (w *Writer) OpenHeading(level int) {
	w.CloseHeading()
	w.Separate(Line)
	w.open = corpus.Heading{Offset: len(w.text), Level: level}
}

// CloseHeading ends the open heading, if there is one.
func (w *Writer) CloseHeading() {
	if w.open.Level == 0 {
		return
	}
	written := bytes.TrimLeft(w.text[w.open.Offset:], "\n")
	// An unclosed heading runs on into the body, and site generators end one with a link sign.
	label, _, _ := bytes.Cut(written, []byte("\n\n"))
	w.open.Text = strings.TrimSuffix(strings.TrimRight(string(label), "¶ \u200B"), " #")
	if w.open.Text != "" && len(w.headings) < MaxHeadings {
		w.open.Offset = len(w.text) - len(written)
		w.headings = append(w.headings, w.open)
	}
	w.open = corpus.Heading{}
	w.Separate(Line)
}

// Full reports whether the text has passed its limit, so that the rest of the file need not be read.
func (w *Writer) Full() bool { return len(w.text) > corpus.MaxTextBytes }

// Place starts a page, slide or sheet. One that got no text gives way to the next.
func (w *Writer) Place(label string) {
	w.CloseHeading()
	if n := len(w.places); n > 0 && w.places[n-1].Offset >= len(w.text) {
		w.places = w.places[:n-1]
	}
	w.Separate(Paragraph)
	w.places = append(w.places, corpus.Place{Offset: w.next(), Label: label})
}

// next is the offset at which the next text will stand.
func (w *Writer) next() int {
	if len(w.text) == 0 {
		return 0
	}
	return len(w.text) + len(gapText[w.gap])
}

// Row adds a table's row on a line of its own. Empty cells hold their columns, except at the end.
func (w *Writer) Row(cells []string) {
	for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	w.Separate(Line)
	for i, cell := range cells {
		if i > 0 {
			w.Verbatim([]byte{'\t'})
		}
		if cell = strings.TrimSpace(cell); strings.ContainsAny(cell, "\t\n\r") {
			cell = strings.Join(strings.Fields(cell), " ")
		}
		w.Verbatim([]byte(cell))
	}
	w.Separate(Line)
}

// Comment adds a comment's words as a paragraph and sets its span. It returns the Parent of a reply to it.
func (w *Writer) Comment(comment corpus.Comment, words []byte) int {
	w.Separate(Paragraph)
	comment.Start = w.next()
	w.Aside(words, Paragraph)
	comment.End = len(w.text)
	comment.Start = min(comment.Start, comment.End)
	w.comments = append(w.comments, comment)
	return len(w.comments)
}

// Finish sets the text, headings, places and comments of an extraction.
func (w *Writer) Finish(e *corpus.Extraction) *corpus.Extraction {
	w.CloseHeading()
	e.Text, e.Headings, e.Places, e.Comments = w.text, w.headings, w.places, w.comments
	return e
}
