package excel

import (
	"cmp"
	"slices"
	"strings"

	"garage/extract/internal/compose"
	"garage/extract/internal/grid"
	"garage/internal/corpus"
)

func (s *sheet) write() {
	if len(s.cells)+len(s.notes) == 0 && strings.Join(s.asides, "") == "" {
		return
	}
	s.out.Place("sheet " + s.name)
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
	rows := grid.NewSheet(&s.out, s.name)
	for i, c := range s.cells {
		rows.Set(int(c.column), c.text)
		if i+1 == len(s.cells) || s.cells[i+1].row != c.row {
			rows.EndRow(1)
		}
	}
	rows.Finish()
}
