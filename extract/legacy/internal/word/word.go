// Package word reads the binary files of Word 6 to 2003.
package word

import (
	"cmp"
	"slices"
	"sync"

	"garage/extract/internal/codepage"
	"garage/extract/internal/compose"
	"garage/extract/internal/flow"
	"garage/extract/internal/ole"
	"garage/internal/corpus"
)

const (
	flagsAt = 0x0A
	// maxReuse is how many times over the pieces may show the stored text.
	maxReuse = 16
)

type reader struct {
	layout
	file     *ole.File
	data     func() ole.Bytes
	document *flow.Document
	gallery  *flow.Gallery

	pieces, characterPages, paragraphPages plex
	changes                                []ole.Bytes
	styleLevels                            map[int]uint8
	editors                                []string
	page                                   codepage.Page
	fontPages                              []codepage.Page
	// budget is how many more characters may be copied.
	budget int
}

// Read reads a compound file that has a WordDocument stream.
func Read(file *ole.File, gallery *flow.Gallery) (*corpus.Extraction, error) {
	const encrypted, secondTable, lastOldVersion = 0x0100, 0x0200, 105
	main := file.Stream("WordDocument")
	r := &reader{
		layout: layout{main: main, table: main, isOld: main.U16(2) <= lastOldVersion},
		file:   file, document: flow.New(), gallery: gallery, styleLevels: map[int]uint8{}, page: codepage.Western,
		data:   sync.OnceValue(func() ole.Bytes { return file.Stream("Data") }),
		budget: maxReuse * len(main),
	}
	switch flags := main.U16(flagsAt); {
	case main.U8(1)&0xF0 != 0xA0 && main.U8(1)&0xF0 != 0x80:
		return nil, file.Failure()
	case flags&encrypted != 0:
		return nil, compose.ErrPassword
	case r.isOld:
		r.readFonts()
	case flags&secondTable != 0:
		r.table = file.Stream("1Table")
	default:
		r.table = file.Stream("0Table")
	}
	r.readPieces()
	r.readStyles()
	r.characterPages = newPlex(r.part(characterPages), r.choose(2, 4))
	r.paragraphPages = newPlex(r.part(paragraphPages), r.choose(2, 4))
	r.editors = r.names(r.part(revisionAuthors).From(r.choose(2, 6)))

	r.copyBody(append(r.commentStops(), r.textBoxStops()...))
	r.addPictures(r.document.Body, r.part(drawings).Record(0).Bytes)
	r.copyHeaders()
	for _, s := range [...]subdocument{headerTextBoxes, footnotes, endnotes} {
		r.copyTo(r.document.Aside(), r.span(s))
	}
	return r.document.Finish(&corpus.Extraction{}), nil
}

// stop is something to do when the body has been copied up to a position.
type stop struct {
	position int
	do       func()
}

func (r *reader) copyBody(stops []stop) {
	slices.SortStableFunc(stops, func(a, b stop) int { return cmp.Compare(a.position, b.position) })
	t, rest := typist{reader: r, story: r.document.Body}, r.span(body)
	for _, s := range stops {
		position := min(s.position, rest.end)
		t.copy(span{rest.start, position})
		rest.start = position
		s.do()
	}
	t.copy(rest)
}

// copyHeaders keeps each header and footer apart, so that those which sections repeat are left out.
func (r *reader) copyHeaders() {
	all, each := r.span(headers), newPlex(r.part(headerTexts), 0)
	rest := all
	for i := 0; i < each.count && !r.document.Full(); i++ {
		if end := all.within(each.span(i)).end; end > rest.start {
			r.copyTo(r.document.Aside(), span{rest.start, end})
			rest.start = end
		}
	}
	r.copyTo(r.document.Aside(), rest)
}

// textBoxStops puts each text box after the paragraph that its shape is anchored in.
func (r *reader) textBoxStops() []stop {
	const anchorBytes, boxBytes, unusedAt, shapeAt = 26, 22, 8, 14
	all, boxes := r.span(textBoxes), newPlex(r.part(textBoxTexts), boxBytes)
	copyAt := func(position int, s span) stop {
		return stop{position, func() { r.copyTo(r.document.Body.Inset(), s) }}
	}
	if boxes.count == 0 {
		return []stop{copyAt(r.span(body).end, all)}
	}
	anchors, positions := newPlex(r.part(shapeAnchors), anchorBytes), map[int]int{}
	for i := range anchors.count {
		positions[anchors.entry(i).U32(0)] = anchors.span(i).start
	}
	var stops []stop
	for i := range boxes.count - 1 { // The last entry is a spare.
		position, isAnchored := positions[boxes.entry(i).U32(shapeAt)]
		if !isAnchored { // as a box in a group of shapes is not
			position = r.span(body).end
		}
		if boxes.entry(i).U16(unusedAt) == 0 {
			stops = append(stops, copyAt(position, all.within(boxes.span(i))))
		}
	}
	return stops
}
