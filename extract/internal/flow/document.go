// Package flow lays out a word processor's document that arrives as a stream of text and marks, as RTF and
// Word 97 do: the body first, then headers and notes, then comments and tracked changes.
package flow

import (
	"bytes"
	"time"

	"garage/extract/internal/compose"
	"garage/internal/corpus"
)

const (
	// contextBytes is how far an anchor that marks no words reaches to either side.
	contextBytes   = 120
	maxAnchorBytes = 500
	// storyCost stands for the memory of a story without text.
	storyCost = 64
)

// Document collects the stories of one file.
type Document struct {
	Body     *Story
	asides   []*Story
	comments []*Comment
	size     int
}

// Revision says who made a comment or a tracked change, and when. Its zero value marks ordinary text.
type Revision struct {
	Kind   corpus.CommentKind
	Author string
	Time   time.Time
}

// Comment is a remark or a tracked change.
type Comment struct {
	Revision
	Words *Story
	// Parent is the earlier comment that it answers, if any.
	Parent *Comment
	// Place, such as a cell's name, is its anchor instead of any words that it marks.
	Place      string
	Resolved   bool
	marked     *Story
	start, end int
}

// New starts a document.
func New() *Document {
	d := &Document{}
	d.Body = d.newStory()
	return d
}

func (d *Document) newStory() *Story {
	d.size += storyCost
	return &Story{document: d}
}

// Aside starts a header, a footer or a note. One that repeats an earlier one is left out.
func (d *Document) Aside() *Story {
	story := d.newStory()
	d.asides = append(d.asides, story)
	return story
}

// Comment starts a comment.
func (d *Document) Comment(revision Revision) *Comment {
	comment := &Comment{Revision: revision, Words: d.newStory()}
	d.comments = append(d.comments, comment)
	return comment
}

// Full reports whether the rest of the file need not be read.
func (d *Document) Full() bool { return d.size > corpus.MaxTextBytes }

// Mark says which words a comment is about, by values of Story.Len.
func (c *Comment) Mark(story *Story, start, end int) { c.marked, c.start, c.end = story, start, end }

// anchor is the place or the words that a remark marks, or else the part of the paragraph around the comment.
func (c *Comment) anchor() string {
	if c.Place != "" || c.marked == nil {
		return c.Place
	}
	text := c.marked.text
	if c.Kind == corpus.Remark && c.start < c.end {
		return string(text[c.start:min(c.end, c.start+maxAnchorBytes)])
	}
	before, after := text[max(0, c.start-contextBytes):c.start], text[c.start:min(len(text), c.start+contextBytes)]
	after, _, _ = bytes.Cut(after, []byte("\n"))
	around := text[c.start-len(before)+bytes.LastIndexByte(before, '\n')+1 : c.start+len(after)]
	return string(bytes.ToValidUTF8(around, nil))
}

// Finish sets the text, headings and comments of an extraction.
func (d *Document) Finish(e *corpus.Extraction) *corpus.Extraction {
	var out compose.Writer
	d.Body.write(&out)
	seen := map[string]bool{}
	for _, aside := range d.asides {
		if !seen[string(aside.text)] || len(aside.insets) > 0 {
			seen[string(aside.text)] = true
			aside.write(&out)
		}
	}
	numbers := map[*Comment]int{}
	for _, c := range d.comments {
		if words := bytes.TrimSpace(withoutOrnaments(c.Words.text)); len(words) > 0 {
			comment := corpus.Comment{Kind: c.Kind, Author: c.Author, Time: c.Time, Anchor: c.anchor(), Parent: numbers[c.Parent], Resolved: c.Resolved}
			numbers[c] = out.Comment(comment, words)
		}
	}
	if d.Full() {
		compose.AddCaveat(e, "partial: the document is too long to be read to its end")
	}
	return out.Finish(e)
}

// PackedTime reads the local date and time that Word packs into 32 bits. It is zero if there is none.
func PackedTime(packed uint32) time.Time {
	field := func(shift, bits int) int { return int(packed >> shift & (1<<bits - 1)) }
	if field(11, 5) == 0 || field(16, 4) == 0 {
		return time.Time{}
	}
	return time.Date(1900+field(20, 9), time.Month(field(16, 4)), field(11, 5), field(6, 5), field(0, 6), 0, 0, time.Local)
}
