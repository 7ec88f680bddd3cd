package keyword

import (
	"cmp"
	"slices"
)

const (
	// PassagePositions is the length of a passage.
	PassagePositions = 36
	// PassageLead is how many positions before the first match a passage may start.
	PassageLead = 12
	// maxPassageBytes bounds what is read for a passage whose words lie far apart.
	maxPassageBytes = 8 << 10
)

// Passage is where a hit matches best. To show it, scan the body's bytes from From to To: positions here count
// from the first word of that scan.
type Passage struct {
	From, To int
	// Focus is the position of the first match that has to be shown.
	Focus int
	// Matches are in order and may overlap. There are none if only the name or title matched.
	Matches []Match
}

// Match covers positions from Start to just before End.
type Match struct{ Start, End int }

type clauseSpan struct {
	span
	clause int
}

func (e *evaluation) passage(c candidate) Passage {
	var all []clauseSpan
	for i, matches := range c.matches {
		for _, match := range matches {
			all = append(all, clauseSpan{match, i})
		}
	}
	slices.SortFunc(all, func(a, b clauseSpan) int { return cmp.Or(cmp.Compare(a.start, b.start), a.clause-b.clause) })
	var first uint32
	if len(all) > 0 {
		first = all[e.bestWindow(all)].start
	}

	_, marks := c.view.record(c.row())
	from, to := bracket(marks, first)
	passage := Passage{From: int(from.offset), To: to, Focus: int(first - from.pos)}
	for _, match := range all {
		if match.start >= first+PassagePositions {
			break
		}
		if match.start >= from.pos {
			passage.Matches = append(passage.Matches, Match{int(match.start - from.pos), int(match.end - from.pos)})
		}
	}
	return passage
}

// bestWindow returns the index of the first match of the passage with the most telling clauses.
// Matches that repeat a clause only settle ties.
func (e *evaluation) bestWindow(matches []clauseSpan) int {
	inWindow := make([]int, len(e.clauses))
	var distinct, bestScore float64
	best, end := 0, 0
	change := func(clause, by int) {
		if inWindow[clause] += by; inWindow[clause] == max(by, 0) {
			distinct += float64(by) * float64(e.clauses[clause].idf*e.clauses[clause].weight)
		}
	}
	for start, match := range matches {
		for ; end < len(matches) && matches[end].start < match.start+PassagePositions-PassageLead; end++ {
			change(matches[end].clause, 1)
		}
		const step = 1e-4
		// A window does not start with a match that it repeats on the way to another clause.
		tight := inWindow[match.clause] == 1 || inWindow[match.clause] == end-start
		if score := distinct + 10*step*float64(min(end-start, 6)); tight && score > bestScore+step {
			best, bestScore = start, score
		}
		change(match.clause, -1)
	}
	return best
}

// bracket returns the mark to scan from, and the offset to scan to, for a passage whose first match is at pos.
func bracket(marks []byte, pos uint32) (from mark, to int) {
	var current mark
	for len(marks) > 0 {
		current, marks = readMark(marks, current)
		switch {
		case current.pos+PassageLead <= pos, current.pos <= pos && current.offset-from.offset > maxPassageBytes/2:
			from = current
		case current.pos > pos+PassagePositions:
			return from, int(min(current.offset, from.offset+maxPassageBytes))
		}
	}
	return from, int(from.offset) + min(int(current.offset-from.offset)+2*markBytes, maxPassageBytes)
}
