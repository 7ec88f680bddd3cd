package keyword

import (
	"iter"
	"sync/atomic"

	"github.com/bits-and-blooms/bitset"

	"garage/internal/corpus"
)

// view is a segment less the units that were deleted from it. It is immutable once it is in a snapshot.
type view struct {
	*Segment
	deleted *bitset.BitSet
	live    int
	// lengths and filled are, for each field, the live units' positions and how many of them have any.
	lengths, filled [textFields]int64
	// base is the number of the first unit within the snapshot.
	base uint
}

func newView(segment *Segment, deleted *bitset.BitSet) view {
	v := view{Segment: segment, deleted: deleted}
	for unit := range segment.rows {
		if !deleted.Test(uint(unit)) {
			v.count(&segment.rows[unit], 1)
		}
	}
	return v
}

func (v *view) count(r *row, sign int) {
	v.live += sign
	for f, length := range r.lengths {
		v.lengths[f] += int64(sign) * int64(length)
		v.filled[f] += int64(sign) * int64(min(length, 1))
	}
}

// delete needs a deleted set that no snapshot shares.
func (v *view) delete(unit uint32) {
	v.deleted.Set(uint(unit))
	v.count(&v.rows[unit], -1)
}

// liveWith yields the live units that have the key.
func (v *view) liveWith(key []byte) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for r := (postingReader{rest: v.lookup(key)}); r.next(); {
			if !v.deleted.Test(uint(r.unit)) && !yield(r.unit) {
				return
			}
		}
	}
}

func (v *view) find(item corpus.ItemID) (uint32, bool) {
	if v.firstItem <= item && item <= v.lastItem {
		for unit := range v.liveWith(keyOf(itemField, numberTerm(uint64(item)))) {
			return unit, true
		}
	}
	return 0, false
}

// snapshot is the index at one moment. Its statistics count live units only, so scores do not depend on
// how the units happen to be spread over segments.
type snapshot struct {
	views []view
	// size is the number of units, deleted ones included.
	size          uint
	live          int
	averageLength [textFields]float32
	users         atomic.Int32
}

// newSnapshot has one user, the caller.
func newSnapshot(views []view) *snapshot {
	s := &snapshot{views: views}
	s.users.Store(1)
	var lengths, filled [textFields]int64
	for i := range views {
		v := &views[i]
		v.users.Add(1)
		v.base, s.size, s.live = s.size, s.size+uint(len(v.rows)), s.live+v.live
		for f := range textFields {
			lengths[f], filled[f] = lengths[f]+v.lengths[f], filled[f]+v.filled[f]
		}
	}
	for f := range textFields {
		s.averageLength[f] = float32(float64(max(lengths[f], 1)) / float64(max(filled[f], 1)))
	}
	return s
}

func (s *snapshot) release() {
	if s.users.Add(-1) > 0 {
		return
	}
	for _, v := range s.views {
		if v.users.Add(-1) == 0 {
			v.unmap()
		}
	}
}

// ref is a unit in a snapshot.
type ref struct {
	view *view
	// number counts across the snapshot.
	number uint
}

func (u ref) row() *row        { return &u.view.rows[u.number-u.view.base] }
func (u ref) profile() Profile { return u.view.profiles[u.row().profile] }

// each yields the units of a set in order.
func (s *snapshot) each(set *bitset.BitSet) iter.Seq[ref] {
	return func(yield func(ref) bool) {
		views := s.views
		for number := range set.EachSet() {
			for number >= views[0].base+uint(len(views[0].rows)) {
				views = views[1:]
			}
			if !yield(ref{&views[0], number}) {
				return
			}
		}
	}
}
