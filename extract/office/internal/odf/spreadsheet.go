package odf

import (
	"cmp"

	"garage/extract/internal/grid"
	"garage/internal/corpus"
)

// maxRowRepeats bounds the copies of one row, since a few bytes can ask for a million and they add no words.
const maxRowRepeats = 100

func (r *reader) readSpreadsheet(s *scanner) {
	r.out.Extraction.Layout = corpus.Table
	for element := range s.Children() {
		if element == "table" {
			r.Alive()
			name, master := s.Attr("name"), r.masterOf[s.Attr("style-name")]
			r.out.Sheet(name, func(sheet *grid.Sheet) {
				r.readRows(s, name, sheet)
				r.showMaster(master)
			})
		}
	}
}

func (r *reader) readRows(s *scanner, name string, sheet *grid.Sheet) {
	row, column := 0, 0
	r.place = func() string { return grid.CellName(name, row, column) }
	for element := range s.Descendants() {
		switch element {
		case "shapes":
			r.blocks(s)
		case "table-row":
			rows := s.Int("number-rows-repeated", 1)
			column = 0
			for range s.Children() {
				end := min(column+s.Int("number-columns-repeated", 1), grid.MaxColumns)
				for shown := r.readCell(s); shown != "" && column < end; column++ {
					sheet.Set(column, shown)
				}
				column = end
			}
			sheet.EndRow(min(rows, maxRowRepeats))
			row += rows
		}
	}
}

// readCell returns a cell as it is shown, or its value if the program that wrote it did not say.
func (r *reader) readCell(s *scanner) string {
	var value string
	switch kind := string(s.AttrBytes("value-type")); kind {
	case "":
	case "float", "percentage", "currency":
		value = s.Attr("value")
	default:
		value = s.Attr(kind + "-value")
	}
	return cmp.Or(r.out.Plain(func() {
		for name := range s.Children() {
			if name == "p" || name == "h" || name == "annotation" {
				r.block(s, name)
			} else {
				r.out.Inset(func() { r.blocks(s) })
			}
		}
	}), value)
}
