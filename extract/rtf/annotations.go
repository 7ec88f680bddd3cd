package rtf

import (
	"cmp"
	"strconv"

	"garage/extract/internal/flow"
	"garage/internal/corpus"
)

// annotations gathers the parts of comments, which come in groups before and inside each one.
type annotations struct {
	ranges    map[string]markedRange
	commenter string
	remarks   []*flow.Comment
}

type markedRange struct {
	story      *flow.Story
	start, end int
}

// annotate reads a part of a comment, and reports whether the word starts one.
func (p *parser) annotate(word []byte) bool {
	story := p.story
	if story == nil {
		return false
	}
	switch string(word) {
	case "atrfstart":
		p.collect(func(id string) { p.ranges[id] = markedRange{story, story.Len(), story.Len()} })
	case "atrfend":
		p.collect(func(id string) {
			if marked := p.ranges[id]; marked.story == story {
				p.ranges[id] = markedRange{story, marked.start, story.Len()}
			}
		})
	case "atnid":
		p.collect(func(initials string) { p.commenter = cmp.Or(p.commenter, initials) })
	case "atnauthor":
		p.collect(func(name string) { p.commenter = name })
	case "annotation":
		remark := p.document.Comment(flow.Revision{Kind: corpus.Remark, Author: p.commenter})
		remark.Mark(story, story.Len(), story.Len())
		p.remarks, p.commenter = append(p.remarks, remark), ""
		p.enter(remark.Words)
	case "atnref", "atndate", "atnparent":
		property := string(word)
		p.collect(func(value string) { p.describeRemark(property, value) })
	default:
		return false
	}
	return true
}

func (p *parser) describeRemark(property, value string) {
	last := len(p.remarks) - 1
	if last < 0 {
		return
	}
	remark := p.remarks[last]
	number, _ := strconv.Atoi(value)
	marked, isMarked := p.ranges[value]
	switch {
	case property == "atnref" && isMarked:
		remark.Mark(marked.story, marked.start, marked.end)
	case property == "atndate":
		remark.Time = flow.PackedTime(uint32(number))
	case property == "atnparent" && number < 0 && last+number >= 0:
		remark.Parent = p.remarks[last+number]
	}
}
