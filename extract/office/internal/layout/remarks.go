package layout

import (
	"cmp"
	"strings"
	"time"
	"unicode"

	"garage/extract/internal/flow"
	"garage/internal/corpus"
)

// maxRemarks bounds the memory of one section.
const maxRemarks = 1 << 20

// Remark is a comment as a file stores it.
type Remark struct {
	// ID is what Begin, End and a reply's ParentID know it by.
	ID, ParentID string
	Author       string
	Time         time.Time
	Words        string
	// Place is its anchor if it marks no words.
	Place    string
	Resolved bool

	comment *flow.Comment
	isTaken bool
}

type span struct {
	story      *flow.Story
	start, end int
}

// Remark adds a comment to the section. The caller may still change it until the section ends.
func (l *Layout) Remark(r *Remark) {
	if len(l.remarks) == maxRemarks {
		l.Cut()
		return
	}
	l.remarks = append(l.remarks, r)
}

// Begin starts the words that a remark marks, unless they have begun.
func (l *Layout) Begin(id string) {
	if _, begun := l.spans[id]; !begun && len(l.spans) < maxRemarks {
		l.spans[id] = span{l.story, l.story.Len(), l.story.Len()}
	}
}

// End ends the words that a remark marks.
func (l *Layout) End(id string) {
	if s := l.spans[id]; s.story == l.story {
		l.spans[id] = span{s.story, s.start, l.story.Len()}
	}
}

// threadRemarks hands the section those remarks that have words, each after the one it answers.
func (l *Layout) threadRemarks() {
	byID := map[string]*Remark{}
	for _, r := range l.remarks {
		byID[r.ID] = r
	}
	delete(byID, "")
	var take func(*Remark)
	take = func(r *Remark) {
		if r.isTaken || !strings.ContainsFunc(r.Words, isVisible) {
			return
		}
		r.isTaken = true
		marked := l.spans[r.ID]
		var answered *flow.Comment
		if parent := byID[r.ParentID]; parent != nil {
			take(parent)
			answered, marked = parent.comment, cmp.Or(l.spans[parent.ID], marked)
			r.Resolved = r.Resolved || parent.Resolved
		}
		r.comment = l.section.Comment(flow.Revision{Kind: corpus.Remark, Author: r.Author, Time: r.Time})
		r.comment.Parent, r.comment.Place, r.comment.Resolved = answered, r.Place, r.Resolved
		r.comment.Words.Add([]byte(r.Words))
		r.comment.Mark(marked.story, marked.start, marked.end)
	}
	for _, r := range l.remarks {
		take(r)
	}
}

func isVisible(r rune) bool { return r != ' ' && unicode.IsPrint(r) }
