package keyword

import (
	"bytes"
	"context"
	"math"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

const (
	// mergeFactor segments of about one size become one, so a unit is rewritten once for each such factor of growth.
	mergeFactor       = 12
	smallestTierBytes = 128 << 10
	// A segment is rewritten alone once this share of it is deleted.
	maxDeletedShare = 0.3

	dropped = math.MaxUint32
)

// pickMerge returns the smallest merge that is due, or nil.
func pickMerge(views []view) []view {
	bySize := slices.SortedFunc(slices.Values(views), func(a, b view) int { return len(a.data) - len(b.data) })
	for i := 0; i+mergeFactor <= len(bySize); i++ {
		group := bySize[i : i+mergeFactor]
		if len(group[mergeFactor-1].data) <= max(len(group[0].data), smallestTierBytes)*mergeFactor/2 {
			return group
		}
	}
	for i, v := range bySize {
		if float64(v.live) < (1-maxDeletedShare)*float64(len(v.rows)) {
			return bySize[i : i+1]
		}
	}
	return nil
}

// Merge does one merge, if any is due, and reports whether it did. Only one may run at a time.
func (x *Index) Merge(ctx context.Context) (bool, error) {
	s := x.acquire()
	defer s.release()
	inputs := pickMerge(s.views)
	if inputs == nil {
		return false, nil
	}
	slices.SortFunc(inputs, func(a, b view) int { return int(a.base) - int(b.base) })
	w := newSegmentWriter(x.newSegmentPath())
	renumbered := mergeUnits(w, inputs)
	if err := mergeTerms(ctx, w, inputs, renumbered); err != nil {
		w.discard()
		return false, err
	}
	merged, err := w.finish()
	if err != nil {
		return false, err
	}
	x.replace(inputs, renumbered, merged)
	return true, nil
}

// mergeUnits copies the live units and returns their new numbers.
func mergeUnits(w *segmentWriter, inputs []view) [][]uint32 {
	renumbered := make([][]uint32, len(inputs))
	for i, v := range inputs {
		renumbered[i] = make([]uint32, len(v.rows))
		for unit := range v.rows {
			renumbered[i][unit] = dropped
			if r := &v.rows[unit]; !v.deleted.Test(uint(unit)) {
				renumbered[i][unit] = uint32(len(w.rows))
				name, marks := v.record(r)
				w.addUnit(*r, v.profiles[r.profile], v.folder(r), name, marks)
			}
		}
	}
	return renumbered
}

type mergeCursor struct {
	termCursor
	input int
}

func (c *mergeCursor) compare(other *mergeCursor) int {
	if order := bytes.Compare(c.term, other.term); order != 0 {
		return order
	}
	return c.input - other.input
}

func mergeTerms(ctx context.Context, w *segmentWriter, inputs []view, renumbered [][]uint32) error {
	// queue is kept sorted, so each term's postings come in order of input and so of unit.
	var queue []*mergeCursor
	for i, v := range inputs {
		if c := (&mergeCursor{termCursor{segment: v.Segment}, i}); c.next() {
			queue = append(queue, c)
		}
	}
	slices.SortFunc(queue, (*mergeCursor).compare)
	var term []byte
	for step := 0; len(queue) > 0; step++ {
		if step%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		c := queue[0]
		if !bytes.Equal(c.term, term) {
			w.endTerm(term)
			term = append(term[:0], c.term...)
		}
		for r := (postingReader{rest: c.postings}); r.next(); {
			if unit := renumbered[c.input][r.unit]; unit != dropped {
				w.addPosting(posting{unit, r.count, r.positions})
			}
		}
		if !c.next() {
			queue = queue[1:]
			continue
		}
		at, _ := slices.BinarySearchFunc(queue[1:], c, (*mergeCursor).compare)
		copy(queue, queue[1:at+1])
		queue[at] = c
	}
	w.endTerm(term)
	return nil
}

// replace swaps the inputs for their merge, carrying over what was deleted from them meanwhile.
func (x *Index) replace(inputs []view, renumbered [][]uint32, merged *Segment) {
	x.changing.Lock()
	defer x.changing.Unlock()
	views := slices.Clone(x.current.views)
	deleted := new(bitset.BitSet)
	for i, input := range inputs {
		at := slices.IndexFunc(views, func(v view) bool { return v.Segment == input.Segment })
		for unit, number := range renumbered[i] {
			if number != dropped && (at < 0 || views[at].deleted.Test(uint(unit))) {
				deleted.Set(uint(number))
			}
		}
		if at >= 0 {
			views[at].live = 0
		}
	}
	x.publish(append(views, newView(merged, deleted)), x.cursor)
}
