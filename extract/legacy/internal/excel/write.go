package excel

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"

	"garage/extract/internal/compose"
	"garage/extract/internal/grid"
	"garage/internal/corpus"
)

func (s *sheet) write() {
	if len(s.cells)+len(s.notes) == 0 && strings.Join(s.asides, "") == "" {
		return
	}
	s.out.Place("sheet " + s.name)
	s.out.OpenHeading(1)
	s.out.Words([]byte(s.name))
	s.out.CloseHeading()
	s.writeRows()
	written := map[string]bool{}
	for _, aside := range s.asides {
		if !written[aside] {
			written[aside] = true
			s.out.Aside([]byte(aside), compose.Paragraph)
		}
	}
	for _, n := range s.notes {
		if s.out.Full() {
			return
		}
		anchor := grid.CellName(s.name, int(n.row), int(n.column))
		s.out.Comment(corpus.Comment{Kind: corpus.Remark, Author: n.author, Anchor: anchor}, []byte(n.text))
	}
}

func (s *sheet) writeRows() {
	slices.SortStableFunc(s.cells, func(a, b cell) int { return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column)) })
	var widths []int
	for _, row := range s.rows() {
		// The first cell counts even when it is empty, as it is above a column of row names.
		if widths = append(widths, len(row)+min(int(row[0].column), 1)); len(widths) == grid.SampleRows {
			break
		}
	}
	header := grid.HeaderRow(widths)
	var texts []string
	for i, row := range s.rows() {
		if s.out.Full() {
			return
		}
		texts = append(texts[:0], make([]string, int(row[len(row)-1].column)+1)...)
		for _, c := range row {
			texts[c.column] = c.text
		}
		if i == header && slices.ContainsFunc(texts, func(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }) {
			s.out.OpenHeading(2)
		}
		s.out.Row(texts)
		s.out.CloseHeading()
	}
}

// rows yields the rows of the sorted cells that are not empty.
func (s *sheet) rows() iter.Seq2[int, []cell] {
	return func(yield func(int, []cell) bool) {
		for i, rest := 0, s.cells; len(rest) > 0; i++ {
			n := 1
			for n < len(rest) && rest[n].row == rest[0].row {
				n++
			}
			if !yield(i, rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}
