package main

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// unit is the format of a figure.
type unit string

const (
	inSeconds      unit = "%.3f s"
	inMilliseconds unit = "%.2f ms"
	inMegabytes    unit = "%.1f MB"
	asCount        unit = "%.0f"
	asMean         unit = "%.1f"
	asRate         unit = "%.3f"
	asScore        unit = "%.4f"
)

// garageColumn is Garage's place among the contenders, and among a row's figures.
const garageColumn = 0

// unavailable stands for a figure that cannot be measured on this system.
var unavailable = math.NaN()

func (u unit) format(figure float64) string {
	if math.IsNaN(figure) {
		return "unavailable"
	}
	return fmt.Sprintf(string(u), figure)
}

// table sets the contenders' figures side by side.
type table struct {
	// method says what was measured.
	method string
	// peer names the second column, if that is not Recoll.
	peer string
	rows []*row
}

type row struct {
	subject, measure string
	unit             unit
	// figures has Garage's and then, if it was measured, the peer's.
	figures []float64
}

// add gives a row its next figure, so contenders must add in their order. Rows stand as first named.
func (t *table) add(subject, measure string, unit unit, figure float64) {
	for _, r := range t.rows {
		if r.subject == subject && r.measure == measure {
			r.figures = append(r.figures, figure)
			return
		}
	}
	t.rows = append(t.rows, &row{subject, measure, unit, []float64{figure}})
}

func (t *table) markdown(withPeer bool) string {
	peer := cmp.Or(t.peer, "Recoll")
	lines := [][]string{{"", "", "Garage", peer, peer + " / Garage"}, {"---", "---", "---:", "---:", "---:"}}
	for _, r := range t.rows {
		lines = append(lines, r.cells())
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n\n", t.method)
	for _, cells := range lines {
		if !withPeer {
			cells = cells[:3]
		}
		fmt.Fprintf(&out, "| %s |\n", strings.Join(cells, " | "))
	}
	return out.String()
}

func (r *row) cells() []string {
	var peer, ratio string
	if len(r.figures) > 1 {
		peer = r.unit.format(r.figures[1])
		if r.figures[0] > 0 && !math.IsNaN(r.figures[1]) {
			ratio = fmt.Sprintf("%.2f", r.figures[1]/r.figures[0])
		}
	}
	return []string{r.subject, r.measure, r.unit.format(r.figures[0]), peer, ratio}
}
