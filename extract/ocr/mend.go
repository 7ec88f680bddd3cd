//go:build cgo

package ocr

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// cellGlyphs is the longest garbled line that is read again on a page. A longer one is a formula, and no better alone.
const cellGlyphs = 16

// mend reads, one by one, the lines that the rows leave out or garble: signs, cells of a table, and text of another
// shade or size. A better reading takes the place of a garbled one, and new lines follow from top to bottom.
func (r *reading) mend(ctx context.Context, turn angle, rows []textRow) ([]textRow, error) {
	laidOut, misses := len(rows), 0
	// On a page of print, what the layout left is mostly formulas and rules, and none of it is upside down.
	isPage := laidOut >= pageLines
	if isPage {
		misses = maxMisses / 2
	}
	for _, l := range r.lines {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if misses >= maxMisses+len(rows)-laidOut {
			break
		}
		onLine := func(w word) bool { return l.holds(w.centre) }
		at := slices.IndexFunc(rows, func(row textRow) bool { return row.frame.holds(l.centre) })
		var old textRow
		if at >= 0 {
			old.words = slices.DeleteFunc(slices.Clone(rows[at].words), func(w word) bool { return !onLine(w) })
			if at >= laidOut || l.turn.crosses(turn) || len(old.words) == 0 || old.confidence() >= 60 || isPage && l.glyphs > cellGlyphs {
				continue
			}
		}
		var row textRow
		var err error
		if isPage && !l.turn.crosses(turn) {
			row, err = r.readLine(l.facing(turn))
		} else {
			row, err = r.readEitherWay(l, turn)
		}
		switch {
		case err != nil:
			return nil, err
		case !row.convinces() || row.evidence() <= old.evidence():
			misses++
		case at < 0:
			rows = append(rows, row)
		default:
			first := slices.IndexFunc(rows[at].words, onLine)
			rows[at].words = slices.Insert(slices.DeleteFunc(rows[at].words, onLine), first, row.words...)
		}
	}
	slices.SortStableFunc(rows[laidOut:], func(a, b textRow) int {
		p, q := a.frame.centre.turned(-turn), b.frame.centre.turned(-turn)
		if math.Abs(p.y-q.y) < min(a.frame.height, b.frame.height)/2 {
			return cmp.Compare(p.x, q.x)
		}
		return cmp.Compare(p.y, q.y)
	})
	return rows, nil
}
