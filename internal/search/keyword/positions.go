package keyword

import (
	"cmp"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"garage/internal/corpus"
)

// accepts reports whether a posting of the list counts for the unit.
func (l postingList) accepts(v *view, unit uint32) bool {
	return !l.inflected || v.profiles[v.rows[unit].profile].Class != corpus.Code
}

// candidates returns the units of view n, by their numbers in it, that have every term along some path of the clause.
func (c *clause) candidates(v *view, n int, f field) *bitset.BitSet {
	reached := make([]*bitset.BitSet, c.length+1)
	for _, e := range c.edges {
		from, lists := reached[e.from], e.lists[n][f]
		if len(lists) == 0 || e.from > 0 && (from == nil || from.None()) {
			continue
		}
		if reached[e.to] == nil {
			reached[e.to] = bitset.New(uint(len(v.rows)))
		}
		for _, list := range lists {
			for r := (postingReader{rest: list.data}); r.next(); {
				if e.from == 0 || from.Test(uint(r.unit)) {
					reached[e.to].Set(uint(r.unit))
				}
			}
		}
	}
	return reached[c.length]
}

type listedPosting struct {
	posting
	exact bool
}

// postingsOf returns the postings of the wanted units, in order of unit.
func postingsOf(v *view, lists []postingList, wanted *bitset.BitSet) []listedPosting {
	var postings []listedPosting
	last, _ := wanted.PreviousSet(wanted.Len() - 1)
	for _, list := range lists {
		for r := (postingReader{rest: list.data}); r.next() && uint(r.unit) <= last; {
			if wanted.Test(uint(r.unit)) && list.accepts(v, r.unit) {
				postings = append(postings, listedPosting{r.posting, list.exact})
			}
		}
	}
	if len(lists) > 1 {
		slices.SortFunc(postings, func(a, b listedPosting) int { return cmp.Compare(a.unit, b.unit) })
	}
	return postings
}

// eachMatch calls found for each wanted unit of view n in which the clause occurs, with its matches in order
// and how many of them are the clause's whole word as written. The matches are valid only during the call.
func (c *clause) eachMatch(v *view, n int, f field, wanted *bitset.BitSet, found func(unit uint32, matches []span, whole int)) {
	if wanted == nil || wanted.None() {
		return
	}
	postings := make([][]listedPosting, len(c.edges))
	for i, e := range c.edges {
		postings[i] = postingsOf(v, e.lists[n][f], wanted)
	}
	// reached[p] holds the stretches of the unit that match the clause up to its position p.
	reached := make([][]span, c.length+1)
	var spans []span
	for unit := range wanted.EachSet() {
		for p := range reached {
			reached[p] = reached[p][:0]
		}
		whole := 0
		for i, e := range c.edges {
			spans = spans[:0]
			for ; len(postings[i]) > 0 && postings[i][0].unit == uint32(unit); postings[i] = postings[i][1:] {
				if p := &postings[i][0]; e.from == 0 || len(reached[e.from]) > 0 {
					spans = appendSpans(spans, p.positions)
					if i == 0 && p.exact && e.to == c.length {
						whole += int(p.count)
					}
				}
			}
			if e.from == 0 {
				reached[e.to] = append(reached[e.to], spans...)
			} else {
				reached[e.to] = appendJoined(reached[e.to], reached[e.from], spans)
			}
		}
		if matches := ordered(reached[c.length]); len(matches) > 0 {
			found(uint32(unit), slices.CompactFunc(matches, func(a, b span) bool { return a.start == b.start }), whole)
		}
	}
}

// ordered sorts by start, longest first.
func ordered(spans []span) []span {
	return sortedBy(spans, func(a, b span) int { return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.end, a.end)) })
}

// sortedBy spares the sort in the usual case of spans from one list.
func sortedBy(spans []span, compare func(a, b span) int) []span {
	if !slices.IsSortedFunc(spans, compare) {
		slices.SortFunc(spans, compare)
	}
	return spans
}

// appendJoined appends each left span extended by a right one that starts where it ends. It reorders both.
func appendJoined(joined, left, right []span) []span {
	if len(right) == 0 {
		return joined
	}
	sortedBy(left, func(a, b span) int { return cmp.Or(cmp.Compare(a.end, b.end), cmp.Compare(a.start, b.start)) })
	ordered(right)
	for i, l := range left {
		if i > 0 && l == left[i-1] {
			continue
		}
		for len(right) > 0 && right[0].start < l.end {
			right = right[1:]
		}
		for j := 0; j < len(right) && right[j].start == l.end; j++ {
			joined = append(joined, span{l.start, right[j].end})
		}
	}
	return joined
}
