package grid_test

import (
	"testing"

	"garage/extract/internal/grid"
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
