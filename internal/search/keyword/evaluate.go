package keyword

import (
	"context"
	"slices"
	"sync"

	"github.com/bits-and-blooms/bitset"

	"garage/internal/search/analysis"
	"garage/internal/search/query"
)

// Selector is a filter as a test on one column. Exactly one field is set.
type Selector struct {
	Profile func(Profile) bool
	// Folder and Name get bytes that are valid only during the call. The name is folded.
	Folder, Name func([]byte) bool
	// Date gets microseconds since 1970.
	Date func(int64) bool
}

// evaluation is one query on one snapshot. It turns filters, strict operators and the scope into sets of units,
// and scores the units on the way.
type evaluation struct {
	*snapshot
	ctx     context.Context
	request *Request
	// visible are the live units in scope.
	visible *bitset.BitSet
	clauses []*clause
	// words are the plain words, and strict the other wanted words and phrases.
	words, strict []word
	short         bool
	// ceiling is more than any unit scores through its clauses.
	ceiling float32
	*accumulators
}

// accumulators are indexed by unit, and reused between searches.
type accumulators struct{ scores, frequencies []float32 }

var accumulatorPool = sync.Pool{New: func() any { return new(accumulators) }}

func newEvaluation(ctx context.Context, s *snapshot, request *Request) *evaluation {
	e := &evaluation{snapshot: s, ctx: ctx, request: request, accumulators: accumulatorPool.Get().(*accumulators)}
	for _, values := range []*[]float32{&e.scores, &e.frequencies} {
		*values = slices.Grow((*values)[:0], int(s.size))[:s.size]
		clear(*values)
	}
	e.visible = bitset.New(s.size).FlipRange(0, s.size)
	for _, v := range s.views {
		for unit := range v.deleted.EachSet() {
			e.visible.Clear(v.base + unit)
		}
	}
	if !request.Scope.Communications {
		e.visible = e.selected(Selector{Profile: func(p Profile) bool { return request.Scope.Allows(p.Class) }})
	}
	return e
}

func (e *evaluation) close() { accumulatorPool.Put(e.accumulators) }

// add matches a clause, or returns the same one if the query has already had it.
func (e *evaluation) add(c *clause, weight float32) *clause {
	for _, known := range e.clauses {
		if known.sameAs(c) && known.stop == c.stop && (known.weight > 0) == (weight > 0) {
			return known
		}
	}
	if c.weight = weight; e.ctx.Err() != nil {
		c.units = bitset.New(e.size)
		return c
	}
	e.match(c)
	e.clauses = append(e.clauses, c)
	return c
}

// run returns the units that match, and those among them that have every plain word.
func (e *evaluation) run() (matching, complete *bitset.BitSet) {
	matching = e.holding(query.And(e.request.Query.Strict), 1)
	wordsAreOptional := slices.ContainsFunc(e.request.Query.Strict, requiresText)
	e.words = e.planWords(e.request.Query.Words, e.request.Typing)

	complete, some := matching.Clone(), bitset.New(e.size)
	for _, w := range e.words {
		if w.whole.stop {
			continue
		}
		complete.InPlaceIntersection(w.whole.units)
		some.InPlaceUnion(w.whole.units)
		for _, piece := range w.pieces {
			if !piece.stop {
				some.InPlaceUnion(piece.units)
			}
		}
	}
	if len(e.words) > 0 && !wordsAreOptional {
		matching.InPlaceIntersection(some)
	}
	return matching, complete
}

// requiresText reports whether only units with some wanted text satisfy the node.
func requiresText(node query.Node) bool {
	switch node := node.(type) {
	case query.Text:
		return true
	case query.And:
		return slices.ContainsFunc(node, requiresText)
	case query.Or:
		return !slices.ContainsFunc(node, func(n query.Node) bool { return !requiresText(n) })
	default:
		return false
	}
}

// holding returns a new set of the visible units for which the node holds.
func (e *evaluation) holding(node query.Node, weight float32) *bitset.BitSet {
	switch node := node.(type) {
	case query.Text:
		open := node.Offset == e.request.Typing && node.Match == query.Word
		terms := analysis.Terms(node.Text)
		c := newClause(terms, node.Match == query.Word, node.Match == query.Prefix || open && weight > 0 && canComplete(terms))
		if c = e.add(c, weight); weight > 0 && node.Match != query.Prefix {
			e.strict = append(e.strict, word{text: node, whole: c})
		}
		return e.visible.Intersection(c.units)
	case query.Filter:
		return e.selected(e.request.Select(node))
	case query.Not:
		return e.visible.Difference(e.holding(node.Operand, 0))
	case query.And:
		all := e.visible.Clone()
		for _, operand := range node {
			all.InPlaceIntersection(e.holding(operand, weight))
		}
		return all
	default:
		some := bitset.New(e.size)
		for _, operand := range node.(query.Or) {
			some.InPlaceUnion(e.holding(operand, weight))
		}
		return some
	}
}

// selected returns a new set of the visible units that pass the test.
func (e *evaluation) selected(selector Selector) *bitset.BitSet {
	set := bitset.New(e.size)
	for n := range e.views {
		v := &e.views[n]
		passes := selector.forRows(v.Segment)
		for unit := range v.rows {
			if passes(&v.rows[unit]) {
				set.Set(v.base + uint(unit))
			}
		}
	}
	set.InPlaceIntersection(e.visible)
	return set
}

func (s Selector) forRows(segment *Segment) func(*row) bool {
	switch {
	case s.Profile != nil:
		passes := make([]bool, len(segment.profiles))
		for i, profile := range segment.profiles {
			passes[i] = s.Profile(profile)
		}
		return func(r *row) bool { return passes[r.profile] }
	case s.Folder != nil:
		last, passes := ^uint64(0), false
		return func(r *row) bool {
			if r.folder != last {
				last, passes = r.folder, s.Folder(segment.folder(r))
			}
			return passes
		}
	case s.Name != nil:
		return func(r *row) bool {
			name, _ := segment.record(r)
			return s.Name(name)
		}
	default:
		return func(r *row) bool { return s.Date(r.date) }
	}
}
