package layout

import (
	"slices"
	"strings"
	"unicode"

	"garage/extract/internal/grid"
	"garage/internal/corpus"
)

const (
	// MaxColumns is the width of a sheet in Excel and LibreOffice.
	MaxColumns = 16384
	// topBytes is the size of a row that ends the search for the header.
	topBytes = 1 << 20
)

// Sheet streams the rows of one sheet.
type Sheet struct {
	layout *Layout
	cells  []string
	bytes  int
	// top holds the first rows back until the header among them is known.
	top       [][]string
	isPastTop bool
}

// Sheet lays out a section that starts with the sheet's name and rows. Whatever else read adds follows the rows.
func (l *Layout) Sheet(name string, read func(*Sheet)) {
	l.Section("sheet "+name, func() {
		l.out.OpenHeading(1)
		l.out.Words([]byte(name))
		l.out.CloseHeading()
		sheet := &Sheet{layout: l}
		read(sheet)
		sheet.writeTop()
	})
}

// Set fills a cell of the current row. Columns count from zero.
func (s *Sheet) Set(column int, text string) {
	if text == "" || column >= MaxColumns || s.bytes > corpus.MaxTextBytes {
		return
	}
	for len(s.cells) <= column {
		s.cells = append(s.cells, "")
	}
	s.cells[column] = text
	s.bytes += len(text)
}

// EndRow writes the current row a number of times, unless it is empty.
func (s *Sheet) EndRow(times int) {
	for ; times > 0 && len(s.cells) > 0 && !s.layout.Full(); times-- {
		if s.isPastTop {
			s.layout.out.Row(s.cells)
		} else if s.top = append(s.top, slices.Clone(s.cells)); len(s.top) == grid.SampleRows || s.bytes > topBytes {
			s.writeTop()
		}
	}
	s.cells, s.bytes = s.cells[:0], 0
}

// writeTop makes the header a heading, if it has words and rows to head.
func (s *Sheet) writeTop() {
	var widths []int
	for _, row := range s.top {
		widths = append(widths, filled(row))
	}
	header := grid.HeaderRow(widths)
	for i, row := range s.top {
		if i == header && len(s.top) > 1 && slices.ContainsFunc(row, hasLetter) {
			s.layout.out.OpenHeading(2)
		}
		s.layout.out.Row(row)
		s.layout.out.CloseHeading()
	}
	s.layout.hasText = s.layout.hasText || len(s.top) > 0
	s.top, s.isPastTop = nil, true
}

// filled counts the first cell even when it is empty, as it is above a column of row names.
func filled(row []string) int {
	count := 1
	for _, cell := range row[1:] {
		if cell != "" {
			count++
		}
	}
	return count
}

func hasLetter(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLetter) }
