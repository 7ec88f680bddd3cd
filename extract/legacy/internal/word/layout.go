package word

import (
	"sort"

	"garage/extract/internal/ole"
)

// part is a table's index in the file information block.
type part int

const (
	styleSheet       part = 1
	commentMarks     part = 4
	commentTexts     part = 5
	headerTexts      part = 11
	characterPages   part = 12
	paragraphPages   part = 13
	fontTable        part = 15
	pieceTable       part = 33
	commentAuthors   part = 36
	commentRangeTags part = 37
	shapeAnchors     part = 40
	commentStarts    part = 42
	commentEnds      part = 43
	drawings         part = 50
	revisionAuthors  part = 51
	textBoxTexts     part = 56
	commentDetails   part = 112
)

// subdocument is one of the texts that follow each other in a file's character positions.
type subdocument int

const (
	body subdocument = iota
	footnotes
	headers
	_ // macros
	comments
	endnotes
	textBoxes
	headerTextBoxes
)

// layout finds the parts of a file.
type layout struct {
	main, table ole.Bytes
	// isOld is set for Word 6 and 95, which keep the tables in the main stream and text in a code page.
	isOld bool
}

func (l layout) part(p part) ole.Bytes {
	at := 0x9A + 8*int(p)
	switch {
	case l.isOld && p > commentRangeTags:
		at = 0x62 + 8*int(p)
	case l.isOld:
		at = 0x58 + 8*int(p)
	}
	if l.isOld && p > revisionAuthors || !l.isOld && int(p) >= l.main.U16(0x98) {
		return nil
	}
	return l.table.Slice(l.main.U32(at), l.main.U32(at+4))
}

// span is a range of character positions.
type span struct{ start, end int }

func (l layout) span(s subdocument) (positions span) {
	lengths := l.main.From(l.choose(0x34, 0x4C))
	for i := range int(s) + 1 {
		positions = span{positions.end, positions.end + lengths.U32(4*i)}
	}
	return positions
}

// within places a range that counts from the start of s.
func (s span) within(inner span) span {
	return span{min(s.start+inner.start, s.end), min(s.start+inner.end, s.end)}
}

// choose returns the value for this file's generation.
func (l layout) choose(old, current int) int {
	if l.isOld {
		return old
	}
	return current
}

// plex is Word's map from ranges to entries: count+1 ascending positions, then count entries of one size.
type plex struct {
	data        ole.Bytes
	count, size int
}

func newPlex(data ole.Bytes, size int) plex {
	return plex{data, max(len(data)-4, 0) / (4 + size), size}
}

func (p plex) span(i int) span { return span{p.data.U32(4 * i), p.data.U32(4*i + 4)} }

func (p plex) entry(i int) ole.Bytes { return p.data.Slice(4*(p.count+1)+i*p.size, p.size) }

// search returns the first range that ends after a position, or count.
func (p plex) search(position int) int {
	return sort.Search(p.count, func(i int) bool { return p.data.U32(4*i+4) > position })
}
