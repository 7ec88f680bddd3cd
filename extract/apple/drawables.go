package apple

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

	"garage/internal/corpus"
)

// super is the field that holds the message of a type's base class.
const super = 1

func (r *iwaReader) drawables(owner message, field protowire.Number) {
	for reference := range owner.all(field) {
		r.drawable(reference)
	}
}

// drawable reads anything that can stand on a page, slide or sheet.
func (r *iwaReader) drawable(reference message) {
	const children, model, comment = 2, 2, 2
	if r.depth > maxDepth || r.out.stopped() {
		return
	}
	r.depth++
	switch d := r.take(reference); d.kind {
	case kindShape:
		r.shape(d.message, 0)
	case kindPlaceholder, kindOldPlaceholder, kindCaption:
		r.shape(d.at(super), 0)
	case kindStickyNote:
		r.thread(d.at(comment), "")
	case kindGroup:
		r.drawables(d.message, children)
		r.labels(d.at(super))
	case kindTable:
		r.table(r.take(d.at(model)).message)
		r.labels(d.at(super))
	case kindInlineTable:
		r.table(r.take(d.at(super, model)).message)
	case kindChart:
		r.chart(d.message)
		r.labels(d.at(super))
	case kindImage, kindMovie:
		r.labels(d.at(super))
	default:
	}
	r.depth--
}

func (r *iwaReader) shape(shape message, level int) {
	const oldStorage, linkedBoxes, storage, linkedStorage = 2, 3, 4, 1
	r.storage(shape.at(storage), level)
	r.storage(shape.at(oldStorage), level)
	r.storage(r.take(shape.at(linkedBoxes)).at(linkedStorage), level)
	r.labels(shape.at(super, super))
}

// labels reads the title, caption and comment that any drawable may have.
func (r *iwaReader) labels(drawable message) {
	const comment, title, caption, titleHidden, captionHidden = 6, 10, 11, 12, 13
	if drawable.number(titleHidden) == 0 {
		r.drawable(drawable.at(title))
	}
	if drawable.number(captionHidden) == 0 {
		r.drawable(drawable.at(caption))
	}
	r.thread(drawable.at(comment), "")
}

// chart reads a chart's title and the names of its series and categories.
func (r *iwaReader) chart(drawable message) {
	const extension, grid, settings, rowNames, columnNames, showsTitle, title = 10000, 7, 10, 1, 2, 21, 23
	chart := drawable.at(extension)
	if shown := r.get(chart.at(settings)).at(extension); shown.number(showsTitle) != 0 {
		r.out.paragraph(shown.text(title), 0)
	}
	for _, field := range [...]protowire.Number{columnNames, rowNames} {
		var names []string
		for name := range chart.at(grid).all(field) {
			names = append(names, string(name))
		}
		r.out.paragraph(strings.Join(names, "\t"), 0)
	}
}

// thread reads a comment and its replies.
func (r *iwaReader) thread(reference message, anchor string) {
	const words, created, author, replies, name = 1, 2, 3, 4, 1
	parent := 0
	for queue := []message{reference}; len(queue) > 0; queue = queue[1:] {
		stored := r.take(queue[0])
		number := r.out.remark(corpus.Comment{
			Kind: corpus.Remark, Author: r.get(stored.at(author)).text(name), Time: dateOf(stored.at(created)), Anchor: anchor, Parent: parent,
		}, stored.text(words))
		parent = cmp.Or(parent, number)
		queue = slices.AppendSeq(queue, stored.all(replies))
	}
}

func dateOf(date message) time.Time {
	const seconds = 1
	if date == nil {
		return time.Time{}
	}
	return instant(date.double(seconds))
}
