// Package excel reads the binary workbooks of Excel 5 to 2003.
package excel

import (
	"cmp"

	"garage/extract/internal/cellformat"
	"garage/extract/internal/codepage"
	"garage/extract/internal/compose"
	"garage/extract/internal/flow"
	"garage/extract/internal/ole"
	"garage/internal/corpus"
)

type book struct {
	file   *ole.File
	stream ole.Bytes
	// isOld is set for Excel 5 and 95, whose strings are in a code page.
	isOld               bool
	is1904, isDecrypted bool
	page                codepage.Page
	strings             []string
	// styleFormats has the number format of each cell style.
	styleFormats []int
	formatCodes  map[int]string
	parsed       map[int]cellformat.Code
	sheets       []sheetPlace
	drawings     ole.Bytes
	units        []uint16
	out          compose.Writer
}

type sheetPlace struct {
	offset int
	name   string
}

// Read reads a compound file that has a Workbook or Book stream.
func Read(file *ole.File, gallery *flow.Gallery) (*corpus.Extraction, error) {
	const excel97 = 0x0600
	b := &book{file: file, stream: file.Stream("Workbook"), page: file.Page, formatCodes: map[int]string{}, parsed: map[int]cellformat.Code{}}
	if b.stream == nil {
		b.stream = file.Stream("Book")
	}
	if !b.startsAt(0) {
		return nil, file.Failure()
	}
	b.isOld = b.stream.U16(headerBytes) < excel97
	next, err := b.readGlobals()
	if err != nil {
		return nil, err
	}
	unread := len(b.stream)
	for _, place := range b.sheets {
		// Some programs write wrong offsets, but the sheets still follow one another.
		if place.offset > 0 && b.startsAt(place.offset) {
			next = place.offset
		}
		if b.out.Full() {
			break
		}
		if unread < 0 || !b.startsAt(next) {
			file.Damage()
			continue
		}
		s := sheet{book: b, name: place.name, objectTexts: map[int]string{}}
		end := s.read(next)
		s.write()
		next, unread = end, unread-(end-next)
		file.Alive()
	}
	for _, picture := range b.drawings.Pictures(nil) {
		b.out.Aside(gallery.Read(picture), compose.Paragraph)
	}
	return b.out.Finish(&corpus.Extraction{Layout: corpus.Table}), nil
}

func (b *book) startsAt(offset int) bool { return recordType(b.stream.U16(offset)) == startOfStream }

// readGlobals reads what the sheets share, and returns the offset after it.
func (b *book) readGlobals() (next int, err error) {
	for next < len(b.stream) {
		var r record
		switch r, next = recordAt(b.stream, next); r.kind {
		case endOfStream:
			return next, nil
		case filePassword:
			if b.isOld || b.isDecrypted || !decrypt(b.stream, r.Bytes, next) {
				return 0, compose.ErrPassword
			}
			b.isDecrypted = true
		case codePage:
			if page := codepage.Page(r.U16(0)); page != codepage.UTF16 {
				b.page = page
			}
		case dateSystem:
			b.is1904 = r.U16(0) == 1
		case numberFormat:
			id := r.integer(2)
			b.formatCodes[id] = b.text(&r, b.shortIfOld())
		case cellStyle:
			b.styleFormats = append(b.styleFormats, r.U16(2))
		case sheetEntry:
			const macroModule = 6
			offset, kind := r.U32(0), r.U8(5)
			if r.skip(6); kind != macroModule {
				b.sheets = append(b.sheets, sheetPlace{offset, b.text(&r, 1)})
			}
		case sharedStrings:
			// The count that it starts with is often wrong.
			for r.skip(8); len(r.Bytes)+len(r.continued) > 0; {
				b.strings = append(b.strings, b.text(&r, 2))
			}
		case drawingGroup:
			b.drawings = r.appendTo(b.drawings)
		}
	}
	b.file.Damage()
	return next, nil
}

// shortIfOld is the size of the length of those strings that Excel 97 made longer.
func (b *book) shortIfOld() int {
	if b.isOld {
		return 1
	}
	return 2
}

// show formats a number in a cell style.
func (b *book) show(value float64, style int) string {
	id := 0
	if style < len(b.styleFormats) {
		id = b.styleFormats[style]
	}
	code, ok := b.parsed[id]
	if !ok {
		code = cellformat.Parse(cmp.Or(b.formatCodes[id], cellformat.Builtin(id)))
		b.parsed[id] = code
	}
	var shown [32]byte
	return string(code.Append(shown[:0], value, b.is1904))
}
