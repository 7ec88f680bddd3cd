package odf

import (
	"strconv"

	"garage/extract/internal/compose"
	"garage/extract/internal/flow"
	"garage/extract/office/internal/layout"
	"garage/internal/corpus"
)

// change is a tracked change. A deletion carries its words, since they are no longer in the body.
type change struct {
	flow.Revision
	words string
}

// readSigned reads who wrote the paragraphs of a comment or a change, when, and what they say.
func (r *reader) readSigned(s *scanner, kind corpus.CommentKind) change {
	c := change{Revision: flow.Revision{Kind: kind}}
	c.words = r.out.Plain(func() {
		for name := range s.Descendants() {
			switch name {
			case "creator":
				c.Author = string(s.Text())
			case "date":
				c.Time = compose.Date(string(s.Text()))
			default:
				r.block(s, name)
			}
		}
	})
	return c
}

func (r *reader) readAnnotation(s *scanner) {
	remark := &layout.Remark{ID: s.Attr("name"), ParentID: s.Attr("parent-name"), Resolved: s.Bool("resolved")}
	if remark.ID == "" {
		r.unnamed++
		remark.ID = "\x00" + strconv.Itoa(r.unnamed)
	}
	if r.place != nil {
		remark.Place = r.place()
	}
	signed := r.readSigned(s, corpus.Remark)
	remark.Author, remark.Time, remark.Words = signed.Author, signed.Time, signed.words
	r.out.Begin(remark.ID)
	r.out.Remark(remark)
}

func (r *reader) readChanges(s *scanner) {
	for range s.Children() {
		id := s.Attr("id")
		for name := range s.Children() {
			switch name {
			case "insertion":
				r.changes[id] = r.readSigned(s, corpus.Insertion)
			case "deletion":
				r.changes[id] = r.readSigned(s, corpus.Deletion)
			}
		}
	}
}

// stepChange handles the mark of a deletion, or the start or the end of a changed stretch.
func (r *reader) stepChange(mark, id string) {
	c, ok := r.changes[id]
	switch outer := r.out.Revision; {
	case !ok:
	case mark == "change-start":
		r.out.Revision = c.Revision
	case mark == "change-end":
		r.out.Revision = flow.Revision{}
	case c.Kind == corpus.Deletion:
		r.out.Revision = c.Revision
		r.out.AddString(c.words)
		r.out.Revision = outer
	}
}
