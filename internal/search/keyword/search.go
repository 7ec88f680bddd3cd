package keyword

import (
	"context"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"garage/internal/corpus"
	"garage/internal/search/query"
)

// Request is one search.
type Request struct {
	Query query.Query
	Scope corpus.Scope
	// Select gives the test for each filter in Query.
	Select func(query.Filter) Selector
	// Typing is the Offset of a word that also matches its completions, or -1.
	Typing int
	// ByDate puts the newest first. A query without text is always ordered so.
	ByDate        bool
	Offset, Limit int
	// Facets name the value that each wanted facet has for a profile.
	Facets []func(Profile) string
}

// Result is one page of hits.
type Result struct {
	Hits []Hit
	// Total and Facets count the hits that have all the words, or every hit if none has.
	Total  int
	Facets []map[string]int
	// More is set if there is another page, and PartialMatches if there are hits beyond Total.
	More, PartialMatches bool
	// Corrections replace the words that occur nowhere in scope, in the order of the query.
	Corrections []Correction
}

// Hit is the best of a set of identical units.
type Hit struct {
	Item  corpus.ItemID
	Text  corpus.TextID
	Score float32
	// Copies are up to MaxCopies of the other identical units in scope.
	Copies  []corpus.ItemID
	Passage Passage
}

// MaxCopies bounds Hit.Copies.
const MaxCopies = 100

// Search fails only if ctx ends.
func (x *Index) Search(ctx context.Context, request *Request) (*Result, error) {
	s := x.acquire()
	defer s.release()
	e := newEvaluation(ctx, s, request)
	defer e.close()

	matching, complete := e.run()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	counted := complete
	if complete.None() {
		counted = matching
	}
	wanted := request.Offset + request.Limit + 1
	var ranked []candidate
	if request.ByDate || e.ceiling == 0 {
		ranked = e.best(counted, wanted, func(u ref) float64 { return float64(u.row().date) })
	} else {
		ranked = e.mostRelevant(matching, complete, wanted)
	}

	result := &Result{More: len(ranked) >= wanted, Corrections: e.corrections()}
	result.Total, result.Facets = e.count(counted)
	result.PartialMatches = !request.ByDate && !counted.Equal(matching)
	page := ranked[min(request.Offset, len(ranked)):min(wanted-1, len(ranked))]
	e.locate(page)
	for _, c := range page {
		r := c.row()
		result.Hits = append(result.Hits, Hit{
			Item: r.item, Text: r.text, Score: e.scores[c.number], Copies: e.copiesOf(c.ref), Passage: e.passage(c),
		})
	}
	return result, nil
}

// mostRelevant ranks in tiers, each a ceiling above the next: the query is the unit's whole name or title;
// the unit has all the words of a short query; the rest.
func (e *evaluation) mostRelevant(matching, complete *bitset.BitSet, wanted int) []candidate {
	tier := e.ceiling * (1 + nearWeight)
	if e.short && !complete.Equal(matching) {
		for number := range complete.EachSet() {
			e.scores[number] += tier
		}
	}
	if label := e.label(); label != "" {
		for n := range e.views {
			for unit := range e.views[n].liveWith(keyOf(labelField, label)) {
				if number := e.views[n].base + uint(unit); complete.Test(number) {
					e.scores[number] += tier
				}
			}
		}
	}
	ranked := e.best(matching, max(wanted, nearDepth), func(u ref) float64 { return float64(e.scores[u.number]) })
	e.rewardNearness(ranked[:min(nearDepth, len(ranked))])
	return ranked
}

// label is the query's plain words as they would be in labelField.
func (e *evaluation) label() string {
	var words strings.Builder
	for _, w := range e.request.Query.Words {
		words.WriteString(w.Text)
	}
	return labelOf(words.String())
}

func (e *evaluation) copiesOf(u ref) []corpus.ItemID {
	var items []corpus.ItemID
	key := keyOf(copiesField, numberTerm(u.row().copies))
	for n := range e.views {
		v := &e.views[n]
		for unit := range v.liveWith(key) {
			if number := v.base + uint(unit); number != u.number && e.visible.Test(number) {
				items = append(items, v.rows[unit].item)
			}
		}
	}
	slices.Sort(items)
	return items[:min(len(items), MaxCopies)]
}
