package word

import (
	"encoding/binary"

	"garage/extract/internal/codepage"
	"garage/extract/internal/flow"
	"garage/extract/internal/ole"
)

// piece is a range of character positions whose text lies together in the main stream.
type piece struct {
	span
	offset, width int
	// change is one short property, or the index of a list of them.
	change int
}

const pieceBytes = 8

func (r *reader) readPieces() {
	const listTag, piecesTag, fastSaved = 1, 2, 0x0004
	rest := r.part(pieceTable)
	if r.isOld && r.main.U16(flagsAt)&fastSaved == 0 {
		// All the text is one piece.
		rest = binary.LittleEndian.AppendUint32(make(ole.Bytes, 4), uint32(r.span(headerTextBoxes).end))
		r.pieces = newPlex(append(append(append(rest, 0, 0), r.main.Slice(0x18, 4)...), 0, 0), pieceBytes)
		return
	}
	for rest.U8(0) == listTag {
		r.changes = append(r.changes, rest.Slice(3, rest.U16(1)))
		rest = rest.From(3 + rest.U16(1))
	}
	if rest.U8(0) == piecesTag {
		r.pieces = newPlex(rest.Slice(5, rest.U32(1)), pieceBytes)
	}
}

func (r *reader) piece(i int) piece {
	const narrow, wideIfOld = 1 << 30, 0x1000
	entry := r.pieces.entry(i)
	p := piece{span: r.pieces.span(i), offset: entry.U32(2), width: 2, change: entry.U16(6)}
	if p.offset&narrow != 0 {
		p.offset, p.width = p.offset&^narrow/2, 1
	} else if r.isOld && r.main.U16(flagsAt)&wideIfOld == 0 {
		p.width = 1
	}
	return p
}

// readStyles finds the styles of headings: the built-in ones, those with an outline level, and those based on either.
func (r *reader) readStyles() {
	const lastHeading = 9
	sheet := r.part(styleSheet)
	count, fixedBytes := sheet.U16(2), sheet.U16(4)
	rest := sheet.From(2 + sheet.U16(0))
	for i := 0; i < count && len(rest) > 0; i++ {
		style := rest.Slice(2, rest.U16(0))
		rest = rest.From(2 + len(style))
		f := format{level: r.styleLevels[style.U16(2)>>4]}
		if builtIn := style.U16(0) & 0xFFF; builtIn >= 1 && builtIn <= lastHeading {
			f.level = flow.HeadingLevel(builtIn - 1)
		} else if isParagraph := style.U16(2)&0xF == 1; isParagraph && !r.isOld && i > 0 {
			afterName := style.From(fixedBytes + 2*style.U16(fixedBytes) + 4)
			r.apply(&f, afterName.Slice(4, afterName.U16(0)-2))
		}
		r.styleLevels[i] = f.level
	}
}

// readFonts finds the code pages of Word 6 and 95, where each font may have its own.
func (r *reader) readFonts() {
	const charsetAt, macintoshAt = 4, 0x15
	if r.page = r.file.Page; r.main.U8(macintoshAt) == 1 {
		r.page = codepage.MacRoman
		return
	}
	for rest := r.part(fontTable).From(2); len(rest) > 0; rest = rest.From(1 + rest.U8(0)) {
		page := codepage.OfCharset(rest.U8(charsetAt))
		if page == 0 || page == codepage.Western {
			page = r.page
		}
		r.fontPages = append(r.fontPages, page)
	}
}

// names reads strings that each start with their length.
func (r *reader) names(rest ole.Bytes) []string {
	var names []string
	for len(rest) > 0 && len(names) < 1<<16 {
		width := r.choose(1, 2)
		name := rest.Slice(width, width*r.choose(rest.U8(0), rest.U16(0)))
		names = append(names, string(r.decode(name, width, none)))
		rest = rest.From(width + len(name))
	}
	return names
}

func nameAt(names []string, i int) string {
	if i >= len(names) {
		return ""
	}
	return names[i]
}

func (r *reader) decode(text ole.Bytes, width, font int) []byte {
	page := r.page
	if width == 2 {
		return text.Wide()
	} else if font != none && font < len(r.fontPages) {
		page = r.fontPages[font]
	}
	return page.Decode(r.file.Input, text)
}
