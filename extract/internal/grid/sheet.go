package grid

import (
	"slices"

	"garage/extract/internal/compose"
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
	out   *compose.Writer
	cells []string
	bytes int
	// top holds the first rows back until the header among them is known.
	top                [][]string
	isPastTop, hasRows bool
}

// NewSheet writes a sheet's name as a heading. Nothing else may be written until Finish.
func NewSheet(out *compose.Writer, name string) *Sheet {
	out.OpenHeading(1)
	out.Words([]byte(name))
	out.CloseHeading()
	return &Sheet{out: out}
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
	for ; times > 0 && len(s.cells) > 0 && !s.out.Full(); times-- {
		s.hasRows = true
		if s.isPastTop {
			s.out.Row(s.cells)
		} else if s.top = append(s.top, slices.Clone(s.cells)); len(s.top) == SampleRows || s.bytes > topBytes {
			s.writeTop()
		}
	}
	s.cells, s.bytes = s.cells[:0], 0
}

// Finish writes the rows that were held back, and reports whether the sheet had any.
func (s *Sheet) Finish() (hasRows bool) {
	s.writeTop()
	return s.hasRows
}

// writeTop makes the header a heading, if it has words and rows to head.
func (s *Sheet) writeTop() {
	var widths []int
	for _, row := range s.top {
		widths = append(widths, Filled(row))
	}
	header := HeaderRow(widths)
	for i, row := range s.top {
		if i == header && len(s.top) > 1 && HasWords(row) {
			s.out.OpenHeading(2)
		}
		s.out.Row(row)
		s.out.CloseHeading()
	}
	s.top, s.isPastTop = nil, true
}
