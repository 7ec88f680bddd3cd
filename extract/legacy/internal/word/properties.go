package word

import (
	"iter"
	"math"

	"garage/extract/internal/flow"
	"garage/extract/internal/ole"
)

// opcode names a property as Word 97 does.
type opcode int

const (
	opDeleted      opcode = 0x0800
	opInserted     opcode = 0x0801
	opFormData     opcode = 0x0806
	opInTable      opcode = 0x2416
	opRowEnd       opcode = 0x2417
	opOutlineLevel opcode = 0x2640
	opStyle        opcode = 0x4600
	opAuthor       opcode = 0x4804
	opDeleter      opcode = 0x4863
	opFont         opcode = 0x4A4F
	opStoredApart  opcode = 0x6646
	opTime         opcode = 0x6805
	opDeletionTime opcode = 0x6864
	opPicture      opcode = 0x6A03
	opSymbol       opcode = 0x6A09
	opTableShape   opcode = 0xD608
)

// shortOpcodes are the one-byte names of Word 6, which later versions still use in a piece.
var shortOpcodes = [256]opcode{
	2: opStyle, 24: opInTable, 25: opRowEnd, 65: opDeleted, 66: opInserted, 69: opAuthor, 70: opTime, 93: opFont,
}

// Operand sizes by one-byte name, and by the top bits of an opcode. A "v" has its size first; a "?" is unknown.
const (
	shortSizes = "0?2v111111" + "11v11v2222" + "422v112221" + "2222222122" + "2222122222" + "110???????" +
		"?????111v2" + "4123v1????" + "2vv0?11111" + "1112132212" + "121v1vv2v2" + "2??????11"
	longSizes = "112422v3"
)

// properties yields each property of a list with its operand.
func (l layout) properties(list ole.Bytes) iter.Seq2[opcode, ole.Bytes] {
	return func(yield func(opcode, ole.Bytes) bool) {
		for len(list) > 1 {
			op, code, at := opcode(list.U16(0)), longSizes[list.U16(0)>>13], 2
			if l.isOld {
				if int(list[0]) >= len(shortSizes) || shortSizes[list[0]] == '?' {
					return
				}
				op, code, at = shortOpcodes[list[0]], shortSizes[list[0]], 1
			}
			size := int(code - '0')
			if op == opTableShape {
				size = 1 + list.U16(at)
			} else if code == 'v' {
				size = 1 + list.U8(at)
			}
			if !yield(op, list.Slice(at, size)) {
				return
			}
			list = list.From(at + size)
		}
	}
}

// format is what matters of the properties of a run or a paragraph.
type format struct {
	inserted, deleted, isSymbol, isFormData bool
	author, time, deleter, deletionTime     int
	font, picture                           int
	inTable, isRowEnd                       bool
	level                                   uint8
}

const none = -1

func (r *reader) apply(f *format, list ole.Bytes) {
	for op, operand := range r.properties(list) {
		r.set(f, op, operand)
	}
}

func (r *reader) set(f *format, op opcode, operand ole.Bytes) {
	isOn := operand.U8(0)&1 == 1
	switch op {
	case opDeleted:
		f.deleted = isOn
	case opInserted:
		f.inserted = isOn
	case opFormData:
		f.isFormData = isOn
	case opSymbol:
		f.isSymbol = true
	case opAuthor:
		f.author = operand.U16(0)
	case opTime:
		f.time = operand.U32(0)
	case opDeleter:
		f.deleter = operand.U16(0)
	case opDeletionTime:
		f.deletionTime = operand.U32(0)
	case opFont:
		f.font = operand.U16(0)
	case opPicture:
		f.picture = operand.U32(0)
	case opInTable:
		f.inTable = isOn
	case opRowEnd:
		f.isRowEnd = isOn
	case opStyle:
		f.level = r.styleLevels[operand.U16(0)]
	case opOutlineLevel:
		f.level = flow.HeadingLevel(operand.U8(0))
	}
}

// lookUp finds the property list for an offset in the main stream, and the offset at which it stops applying.
// The list runs on to the end of its page.
func (r *reader) lookUp(pages plex, entryBytes, offset int) (list ole.Bytes, end int) {
	const pageBytes = 512
	i := pages.search(offset)
	if i == pages.count {
		return nil, math.MaxInt
	}
	page := r.main.Slice(pageBytes*r.choose(pages.entry(i).U16(0), pages.entry(i).U32(0)&0x3FFFFF), pageBytes)
	runs := plex{page, page.U8(pageBytes - 1), entryBytes}
	run := runs.search(offset)
	if run == runs.count {
		return nil, pages.span(i).end
	}
	if at := 2 * runs.entry(run).U8(0); at > 0 {
		list = page.From(at)
	}
	return list, runs.span(run).end
}

// runFormat returns the format of the character at an offset, and the offset at which it may change.
func (r *reader) runFormat(offset int, p piece) (f format, end int) {
	f = format{font: none, picture: none, deleter: none}
	list, end := r.lookUp(r.characterPages, 1, offset)
	r.apply(&f, list.Slice(1, list.U8(0)))
	r.amend(&f, p)
	return f, end
}

// paragraphFormat returns the format of the paragraph whose mark is at an offset.
func (r *reader) paragraphFormat(offset int, p piece) (f format) {
	list, _ := r.lookUp(r.paragraphPages, r.choose(7, 13), offset)
	if words := list.U8(0); words > 0 {
		list = list.Slice(1, r.choose(2*words, 2*words-1))
	} else {
		list = list.Slice(2, 2*list.U8(1))
	}
	r.set(&f, opStyle, list)
	if list = list.From(2); opcode(list.U16(0)) == opStoredApart && !r.isOld {
		stored := r.data().From(list.U32(2))
		list = stored.Slice(2, stored.U16(0))
	}
	r.apply(&f, list)
	r.amend(&f, p)
	return f
}

// amend applies what a fast save changed in a piece.
func (r *reader) amend(f *format, p piece) {
	if index := p.change >> 1; p.change&1 == 0 {
		r.set(f, shortOpcodes[index&0x7F], ole.Bytes{byte(p.change >> 8)})
	} else if index < len(r.changes) {
		r.apply(f, r.changes[index])
	}
}
