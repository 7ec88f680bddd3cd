package grid_test

import (
	"strings"
	"testing"

	"garage/extract/internal/compose"
	"garage/extract/internal/grid"
	"garage/internal/corpus"
)

func TestCellName(t *testing.T) {
	for column, want := range map[int]string{0: "S!A1", 25: "S!Z1", 26: "S!AA1", 701: "S!ZZ1", 16383: "S!XFD1"} {
		if got := grid.CellName("S", 0, column); got != want {
			t.Errorf("column %d: got %s, want %s", column, got, want)
		}
	}
}

func TestMarginText(t *testing.T) {
	for coded, want := range map[string]string{
		`&Lleft&Cmiddle&R&P`: "left middle", `&"Arial,Bold"&14&KFF0000Bu&Bdget`: "Budget", "R&&D & more&": "R&D & more",
	} {
		if got := grid.MarginText(coded); got != want {
			t.Errorf("%s: got %q, want %q", coded, got, want)
		}
	}
}

func TestAHeaderHasWordsAndRowsToHead(t *testing.T) {
	for rows, want := range map[string]string{
		"Report|,Cost,Sum|a,1,2|b,3,4": "S|Cost\tSum", "Name,Cost": "S", "1,2|3,4": "S",
	} {
		var out compose.Writer
		sheet := grid.NewSheet(&out, "S")
		for row := range strings.SplitSeq(rows, "|") {
			for column, cell := range strings.Split(row, ",") {
				sheet.Set(column, cell)
			}
			sheet.EndRow(1)
		}
		sheet.Finish()
		var headings []string
		for _, heading := range out.Finish(&corpus.Extraction{}).Headings {
			headings = append(headings, strings.TrimSpace(heading.Text))
		}
		if got := strings.Join(headings, "|"); got != want {
			t.Errorf("%s: got %q, want %q", rows, got, want)
		}
	}
}
