package keyword

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// candidate is a unit that may be shown.
type candidate struct {
	ref
	key float64
	// matches are those of each of the evaluation's clauses in the body, once located.
	matches [][]span
}

// compareCandidates puts the better first. Ties go by what the unit is, not by when it was indexed.
func compareCandidates(a, b candidate) int {
	if a.key != b.key {
		return cmp.Compare(b.key, a.key)
	}
	left, right := a.row(), b.row()
	if left.member != right.member {
		if left.member {
			return 1
		}
		return -1
	}
	if order := cmp.Or(cmp.Compare(right.date, left.date), bytes.Compare(a.view.folder(left), b.view.folder(right))); order != 0 {
		return order
	}
	leftName, _ := a.view.record(left)
	rightName, _ := b.view.record(right)
	return cmp.Or(bytes.Compare(leftName, rightName), cmp.Compare(left.item, right.item))
}

// best returns up to wanted units of the set, highest key first, with one unit for each set of copies.
func (e *evaluation) best(set *bitset.BitSet, wanted int, key func(ref) float64) []candidate {
	var kept []candidate
	seen := map[uint64]bool{}
	full := false
	prune := func() {
		slices.SortFunc(kept, compareCandidates)
		clear(seen)
		kept = slices.DeleteFunc(kept, func(c candidate) bool {
			copies := c.row().copies
			repeated := seen[copies]
			seen[copies] = true
			return repeated
		})
		kept, full = kept[:min(len(kept), wanted)], len(kept) >= wanted
	}
	for u := range e.each(set) {
		c := candidate{ref: u, key: key(u)}
		if full && (c.key < kept[wanted-1].key || compareCandidates(c, kept[wanted-1]) > 0) {
			continue
		}
		if kept = append(kept, c); len(kept) >= 2*wanted {
			prune()
		}
	}
	prune()
	return kept
}
