package layout

import "garage/extract/internal/grid"

// Sheet lays out a section that starts with the sheet's name and rows. Whatever else read adds follows the rows.
func (l *Layout) Sheet(name string, read func(*grid.Sheet)) {
	l.Section("sheet "+name, func() {
		sheet := grid.NewSheet(&l.out, name)
		read(sheet)
		l.hasText = sheet.Finish() || l.hasText
	})
}
