package pdf

import (
	"cmp"
	"slices"
	"strings"

	"garage/extract/internal/compose"
	"garage/extract/pdf/internal/pdfium"
	"garage/internal/corpus"
)

// maxRemarksOnAPage bounds the search for what each reply answers. Further ones are ordinary text.
const maxRemarksOnAPage = 2000

// remark is a comment that waits for its place in a thread.
type remark struct {
	corpus.Comment
	words string
	// index and answers count a page's annotations.
	index, answers int
}

func (r *reader) readAnnotations(page *pdfium.Page, place string) {
	var remarks []remark
	resolved := map[int]bool{}
	r.writer.Separate(compose.Paragraph)
	for index, annotation := range page.Annotations() {
		if r.writer.Full() {
			break
		}
		if field, ok := annotation.Field(); ok {
			r.writeField(field)
			continue
		}
		if file, ok := annotation.File(); ok {
			r.attach(file)
		}
		// A change of status is stored as a reply.
		if state := annotation.Entry("State"); state != "" {
			if annotation.Entry("StateModel") != "Marked" {
				resolved[annotation.Answers()] = state != "None"
			}
			continue
		}
		words := annotation.Entry("Contents")
		switch {
		case words == "":
		case len(remarks) >= maxRemarksOnAPage:
			r.writer.Aside([]byte(words), compose.Paragraph)
		default:
			remarks = append(remarks, remark{words: words, index: index, answers: annotation.Answers(), Comment: corpus.Comment{
				Kind:   corpus.Remark,
				Author: annotation.Entry("T"),
				Time:   firstDate(annotation.Entry("CreationDate"), annotation.Entry("M")),
				Anchor: annotation.MarkedText(),
			}})
		}
	}
	r.writeThreads(remarks, resolved, place)
}

// writeThreads puts each reply after what it answers, and gives it the same anchor.
func (r *reader) writeThreads(remarks []remark, resolved map[int]bool, place string) {
	written := map[int]bool{}
	var write func(current remark, parent int, anchor string)
	write = func(current remark, parent int, anchor string) {
		if written[current.index] {
			return
		}
		written[current.index] = true
		current.Parent, current.Anchor, current.Resolved = parent, cmp.Or(current.Anchor, anchor), resolved[current.index]
		number := r.writer.Comment(current.Comment, []byte(current.words))
		for _, reply := range remarks {
			if reply.answers == current.index {
				write(reply, number, current.Anchor)
			}
		}
	}
	for _, first := range remarks {
		if !slices.ContainsFunc(remarks, func(other remark) bool { return other.index == first.answers }) {
			write(first, 0, place)
		}
	}
	for _, inCircle := range remarks {
		write(inCircle, 0, place)
	}
}

// writeField writes a value once, though each radio button of a group and each copy of a field repeats it.
func (r *reader) writeField(field pdfium.Field) {
	if field.Value == "" || r.seenFields[field] {
		return
	}
	r.seenFields[field] = true
	text := field.Value
	if field.Label != "" {
		text = strings.TrimRight(field.Label, ": ") + ": " + text
	}
	r.writer.Aside([]byte(text), compose.Line)
}
