// Package table reads CSV and TSV as spreadsheets and people save them.
package table

import (
	"bytes"
	"slices"

	"garage/extract/internal/compose"
	"garage/extract/internal/grid"
	"garage/internal/corpus"
)

const (
	// delimiters are in order of preference: a comma also occurs inside the cells of the first two.
	delimiters = "\t;,|"
	// The delimiter and the header are judged on this much.
	sampleBytes = 256 << 10
)

// Read takes a table in clean UTF-8 and writes one row a line, with a tab between cells and without empty rows.
// The header row is a heading, and a lone cell on top of it is the title.
func Read(text []byte) *corpus.Extraction {
	delimiter, text := chooseDelimiter(text)
	header := grid.HeaderRow(rowWidths(text, delimiter, grid.Filled))
	e := &corpus.Extraction{Layout: corpus.Table}
	var out compose.Writer
	row := 0
	for cells := range records(text, delimiter) {
		if row == 0 && header > 0 && len(cells) == 1 && !isComment(cells[0]) {
			e.Title = string(cells[0])
		}
		if row == header && grid.HasWords(cells) {
			out.OpenHeading(1)
		}
		for i, cell := range cells {
			if i > 0 {
				out.Verbatim([]byte("\t"))
			}
			out.Words(cell)
		}
		out.CloseHeading()
		out.Separate(compose.Line)
		row++
	}
	return out.Finish(e)
}

func isComment(cell []byte) bool { return cell[0] == '#' || cell[0] == '`' }

// chooseDelimiter obeys a "sep=;" line, which it removes. Else it takes what splits the most rows, and most evenly.
func chooseDelimiter(text []byte) (delimiter byte, table []byte) {
	first, rest, _ := bytes.Cut(text, []byte("\n"))
	if first = bytes.Trim(first, `" `); len(first) == len("sep=;") && bytes.EqualFold(first[:4], []byte("sep=")) {
		return first[4], rest
	}
	delimiter, best := ',', 0
	for _, candidate := range []byte(delimiters) {
		split := slices.DeleteFunc(rowWidths(text, candidate, allCells), func(width int) bool { return width == 1 })
		if _, even := grid.Commonest(split); len(split)+even > best {
			delimiter, best = candidate, len(split)+even
		}
	}
	return delimiter, text
}

func rowWidths(text []byte, delimiter byte, width func([][]byte) int) []int {
	var widths []int
	for cells := range records(text[:min(len(text), sampleBytes)], delimiter) {
		if widths = append(widths, width(cells)); len(widths) == grid.SampleRows {
			break
		}
	}
	return widths
}

func allCells(cells [][]byte) int { return len(cells) }
