package powerpoint

import (
	"maps"
	"slices"
	"strings"

	"garage/extract/internal/compose"
	"garage/extract/internal/flow"
	"garage/extract/internal/ole"
)

const (
	textHeader     ole.RecordType = 0x0F9F
	wideText       ole.RecordType = 0x0FA0
	narrowText     ole.RecordType = 0x0FA8
	numberField    ole.RecordType = 0x0FD8
	dateField      ole.RecordType = 0x0FF7
	anyDateField   ole.RecordType = 0x0FF8
	headerField    ole.RecordType = 0x0FF9
	footerField    ole.RecordType = 0x0FFA
	richDateField  ole.RecordType = 0x1015
	shapeGroup     ole.RecordType = 0xF003
	shape          ole.RecordType = 0xF004
	shapeOptions   ole.RecordType = 0xF00B
	textBox        ole.RecordType = 0xF00D
	anchorInGroup  ole.RecordType = 0xF00F
	furtherOptions ole.RecordType = 0xF122
)

// The options of a shape that are read.
const wordArtOption, pictureOption, tableOption = 0x00C0, 0x0104, 0x039F

type text struct {
	isTitle bool
	units   []uint16
}

// gather adds what a record says to a list of texts.
func gather(texts []text, record ole.Record) []text {
	const title, centredTitle = 0, 6
	if record.Type == textHeader {
		return append(texts, text{isTitle: record.U32(0) == title || record.U32(0) == centredTitle})
	}
	if len(texts) == 0 {
		return nil
	}
	switch last := &texts[len(texts)-1]; record.Type {
	case wideText:
		last.units = record.Units(nil, 2)
	case narrowText:
		last.units = record.Units(nil, 1)
	case numberField, dateField, anyDateField, headerField, footerField, richDateField:
		// An asterisk stands where the field will be shown.
		if at := record.U32(0); at < len(last.units) && last.units[at] == '*' {
			last.units[at] = ' '
		}
	}
	return texts
}

func textsOf(shape ole.Record) (texts []text) {
	for record := range shape.Child(textBox).Records() {
		texts = gather(texts, record)
	}
	return texts
}

// option returns the value of one of a shape's options, and the data that a long one has.
func option(options ole.Record, id int) (value int, data ole.Bytes) {
	const entryBytes, isLong = 6, 0x8000
	rest := options.From(options.Instance * entryBytes)
	for at := 0; at < min(options.Instance*entryBytes, len(options.Bytes)); at += entryBytes {
		name, value := options.U16(at), options.U32(at+2)
		var data ole.Bytes
		if name&isLong != 0 {
			data, rest = rest.Slice(0, value), rest.From(value)
		}
		if name&0x3FFF == id {
			return value, data
		}
	}
	return 0, nil
}

// writePage writes the title, the other placeholders, and then the shapes from back to front.
func (r *reader) writePage(p page) {
	shapes, all := p.Child(drawing), slices.Clone(p.outline)
	for _, s := range shapes.Find(shape) {
		all = append(all, textsOf(s)...)
	}
	for _, t := range all {
		if t.isTitle {
			r.out.Separate(compose.Paragraph)
			r.out.OpenHeading(1)
			r.out.Words(ole.UTF8(t.units))
			r.out.CloseHeading()
		}
	}
	r.writeTexts(p.outline)
	r.writeShapes(shapes, ole.MaxNesting)
}

func (r *reader) writeTexts(texts []text) {
	for _, t := range texts {
		if !t.isTitle {
			r.writeParagraph(ole.UTF8(t.units))
		}
	}
}

func (r *reader) writeParagraph(words []byte) {
	r.out.Separate(compose.Paragraph)
	flow.WriteLines(&r.out, words)
	r.out.Separate(compose.Paragraph)
}

func (r *reader) writeShapes(parent ole.Record, depth int) {
	for record := range parent.Records() {
		switch {
		case record.Type == shape:
			r.writeTexts(textsOf(record))
			_, wordArt := option(record.Child(shapeOptions), wordArtOption)
			r.writeParagraph(wordArt.Wide())
			if number, _ := option(record.Child(shapeOptions), pictureOption); number > 0 && number <= len(r.pictures) {
				r.writeParagraph(r.gallery.Read(r.pictures[number-1]))
				r.pictures[number-1] = nil
			}
		case record.Type == shapeGroup && isTable(record):
			r.writeTable(record)
		case record.IsContainer && depth > 0:
			r.writeShapes(record, depth-1)
		}
	}
}

func isTable(group ole.Record) bool {
	flags, _ := option(group.Child(shape).Child(furtherOptions), tableOption)
	return flags&1 == 1
}

// writeTable finds rows and columns from where the cells lie, which is all that the file says about them.
func (r *reader) writeTable(group ole.Record) {
	rows, lefts := map[int]map[int]string{}, map[int]bool{}
	for _, cell := range group.Find(shape) {
		anchor := cell.Child(anchorInGroup)
		left, top := anchor.I32(0), anchor.I32(4)
		for _, t := range textsOf(cell) {
			if rows[top] == nil {
				rows[top] = map[int]string{}
			}
			lefts[left] = true
			if !t.isTitle {
				rows[top][left] += string(ole.UTF8(t.units)) + "\n"
			}
		}
	}
	r.out.Separate(compose.Paragraph)
	columns := slices.Sorted(maps.Keys(lefts))
	cells := make([]string, len(columns))
	for _, top := range slices.Sorted(maps.Keys(rows)) {
		if r.out.Full() {
			return
		}
		for i, left := range columns {
			cells[i] = strings.ReplaceAll(rows[top][left], "\v", " ")
		}
		r.out.Row(cells)
	}
}
