package keyword

import (
	"math/bits"

	"github.com/bits-and-blooms/bitset"
)

// count returns how many hits the set makes once copies collapse, and how many each facet value would leave.
func (e *evaluation) count(set *bitset.BitSet) (int, []map[string]int) {
	// Profiles are numbered across the snapshot.
	var profiles []Profile
	firstProfile := make(map[*view]uint32, len(e.views))
	for n := range e.views {
		firstProfile[&e.views[n]] = uint32(len(profiles))
		profiles = append(profiles, e.views[n].profiles...)
	}
	hitsByProfile := make([]int, len(profiles))
	facets := make([]map[string]int, len(e.request.Facets))
	for i := range facets {
		facets[i] = map[string]int{}
	}

	type valueOfCopies struct {
		copies uint64
		facet  int
		value  string
	}
	countedAgain := map[valueOfCopies]bool{}
	firsts := newFirstProfiles(set.Count())
	var current *view
	var base uint32
	total := 0
	for u := range e.each(set) {
		if u.view != current {
			current, base = u.view, firstProfile[u.view]
		}
		r := u.row()
		first, isFirst := firsts.note(r.copies, base+r.profile)
		if isFirst {
			total++
			hitsByProfile[first]++
			continue
		}
		// A copy in another source, say, is also a hit there.
		for i, valueOf := range e.request.Facets {
			if again := (valueOfCopies{r.copies, i, valueOf(u.profile())}); again.value != valueOf(profiles[first]) && !countedAgain[again] {
				countedAgain[again] = true
				facets[i][again.value]++
			}
		}
	}
	for profile, hits := range hitsByProfile {
		for i, valueOf := range e.request.Facets {
			if hits > 0 {
				facets[i][valueOf(profiles[profile])] += hits
			}
		}
	}
	return total, facets
}

// firstProfiles remembers the profile of the first unit in each set of copies. It is a fixed hash table,
// since every match of a search passes through it.
type firstProfiles []struct {
	copies uint64
	// profile is one more than its number, and zero in an empty slot.
	profile uint32
}

func newFirstProfiles(units uint) firstProfiles { return make(firstProfiles, units+units/2+1) }

func (t firstProfiles) note(copies uint64, profile uint32) (first uint32, isFirst bool) {
	i, _ := bits.Mul64(copies*0x9e3779b97f4a7c15, uint64(len(t)))
	for t[i].profile != 0 {
		if t[i].copies == copies {
			return t[i].profile - 1, false
		}
		if i++; i == uint64(len(t)) {
			i = 0
		}
	}
	t[i].copies, t[i].profile = copies, profile+1
	return profile, true
}
