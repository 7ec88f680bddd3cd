package word

import (
	"garage/extract/internal/flow"
	"garage/internal/corpus"
)

// commentStops reads the comments, and anchors each as the body is copied past the words that it marks.
func (r *reader) commentStops() []stop {
	const detailBytes, parentAt = 18, 10
	authorAt := r.choose(10, 20)
	tagAt := authorAt + 6
	marks, texts := newPlex(r.part(commentMarks), tagAt+4), newPlex(r.part(commentTexts), 0)
	authors, ranges, main := r.names(r.part(commentAuthors)), r.commentRanges(), r.document.Body
	var (
		stops   []stop
		remarks []*flow.Comment
	)
	for i := 0; i < marks.count && !r.document.Full(); i++ {
		detail := r.part(commentDetails).Slice(i*detailBytes, detailBytes)
		remark := r.document.Comment(flow.Revision{
			Kind: corpus.Remark, Author: nameAt(authors, marks.entry(i).U16(authorAt)), Time: flow.PackedTime(uint32(detail.U32(0))),
		})
		if parent := i + detail.I32(parentAt); parent >= 0 && parent < i {
			remark.Parent = remarks[parent]
		}
		remarks = append(remarks, remark)
		r.copyTo(remark.Words, r.span(comments).within(texts.span(i)))

		marked, ok := ranges[marks.entry(i).U32(tagAt)]
		if !ok || marked.end < marked.start {
			marked = span{marks.span(i).start, marks.span(i).start}
		}
		if marked.start < r.span(body).end {
			var start int
			stops = append(stops,
				stop{marked.start, func() { start = main.Len() }},
				stop{marked.end, func() { remark.Mark(main, start, main.Len()) }})
		}
	}
	return stops
}

// commentRanges returns the ranges that comments mark, by their tags.
func (r *reader) commentRanges() map[int]span {
	const headerBytes, tagBytes, tagAt = 6, 12, 4
	if r.isOld {
		return nil
	}
	starts, ends := newPlex(r.part(commentStarts), 4), newPlex(r.part(commentEnds), 0)
	ranges := map[int]span{}
	for i := range starts.count {
		tag := r.part(commentRangeTags).U32(headerBytes + i*tagBytes + tagAt)
		ranges[tag] = span{starts.span(i).start, ends.span(starts.entry(i).U16(0)).start}
	}
	return ranges
}
