package keyword

import (
	"slices"

	"github.com/bits-and-blooms/bitset"
)

const (
	// nearDepth is how many of the best hits are ranked again by nearness. It is fixed, so that pages agree.
	nearDepth = 30
	// nearWeight is the most that nearness adds, as a share of what the words themselves can score.
	nearWeight = 0.3
	// nearWindow is the most positions between two words that still count as near.
	nearWindow = 4
)

// locate fills in where each clause that scores occurs in the candidates' bodies.
func (e *evaluation) locate(candidates []candidate) {
	for n := range e.views {
		v := &e.views[n]
		byUnit, wanted := map[uint32]*candidate{}, new(bitset.BitSet)
		for i := range candidates {
			if c := &candidates[i]; c.view == v && c.matches == nil {
				c.matches = make([][]span, len(e.clauses))
				byUnit[uint32(c.number-v.base)] = c
				wanted.Set(c.number - v.base)
			}
		}
		for i, c := range e.clauses {
			if c.weight > 0 && !c.stop {
				c.eachMatch(v, n, bodyField, wanted, func(unit uint32, matches []span, _ int) {
					byUnit[unit].matches[i] = slices.Clone(matches)
				})
			}
		}
	}
}

// rewardNearness ranks the candidates again, adding for each two neighbouring words of the query that are also
// near each other in the body.
func (e *evaluation) rewardNearness(candidates []candidate) {
	var sequence []int
	for _, w := range e.words {
		if !w.whole.stop {
			sequence = append(sequence, slices.Index(e.clauses, w.whole))
		}
	}
	if sequence = slices.Compact(sequence); len(sequence) < 2 {
		return
	}
	e.locate(candidates)
	for i := range candidates {
		c := &candidates[i]
		counted := map[int]bool{}
		for n, second := range sequence[1:] {
			first := sequence[n]
			if near := nearness(c.matches[first], c.matches[second]); near > 0 && !counted[second] {
				counted[second] = true
				weight := min(e.clauses[first].idf, e.clauses[second].idf*e.clauses[second].weight)
				e.scores[c.number] += nearWeight * weight * saturate(e.frequency(bodyField, c.row(), near))
			}
		}
		c.key = float64(e.scores[c.number])
	}
	slices.SortFunc(candidates, compareCandidates)
}

// nearness counts the pairs: one for two words side by side in the query's order, less for others in the window.
func nearness(first, second []span) float32 {
	var sum float32
	for len(first) > 0 && len(second) > 0 {
		a, b := first[0], second[0]
		if a.start < b.start {
			if first = first[1:]; a.end <= b.start && b.start-a.end <= nearWindow {
				sum += 1 / float32(1+b.start-a.end)
			}
		} else if second = second[1:]; b.end <= a.start && a.start-b.end <= nearWindow {
			sum += 1 / float32(2+a.start-b.end)
		}
	}
	return sum
}
