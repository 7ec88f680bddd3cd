package keyword

import (
	"bytes"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"garage/internal/search/analysis"
)

// clause is one thing to find: a word, or several in a row. Its terms are edges between positions, and it
// matches along any path from the first position to the last, so parseHTTP matches whole or part by part.
type clause struct {
	edges  []edge
	length int
	// weight scales the clause's score. At zero it only selects.
	weight float32
	stop   bool

	// units and idf are set by evaluation.match.
	units *bitset.BitSet
	idf   float32
}

// edge is a term of a clause, in order of from.
type edge struct {
	term     string
	from, to int
	// forms, if set, widens the term to its inflections, and prefix to its completions.
	forms  *analysis.Inflections
	prefix bool
	// lists caches the dictionary's answers by view and field.
	lists [][textFields][]postingList
}

// postingList is one dictionary term that an edge matches.
type postingList struct {
	data  []byte
	exact bool
	// inflected lists do not count in code.
	inflected bool
}

// newClause takes terms from one analysis. Only the last of them may be inflected or completed.
func newClause(terms []analysis.Term, inflect, prefix bool) *clause {
	c := new(clause)
	base := terms[0].Pos
	for i, term := range terms {
		// C++ is not C, though a search for C finds it.
		if i > 0 && terms[i-1].Pos == term.Pos && strings.ContainsAny(terms[i-1].Text, "+#") {
			continue
		}
		c.edges = append(c.edges, edge{term: term.Text, from: term.Pos - base, to: term.Pos - base + term.Span})
		c.length = max(c.length, term.Pos-base+term.Span)
	}
	for i := range c.edges {
		if e := &c.edges[i]; e.to == c.length {
			if e.prefix = prefix; inflect {
				e.forms = analysis.InflectionsOf(e.term)
			}
		}
	}
	return c
}

func (c *clause) sameAs(other *clause) bool {
	return slices.EqualFunc(c.edges, other.edges, func(a, b edge) bool {
		return a.term == b.term && a.from == b.from && a.to == b.to && a.prefix == b.prefix && (a.forms == nil) == (b.forms == nil)
	})
}

// resolve looks the clause's terms up in every segment.
func (c *clause) resolve(s *snapshot) {
	for i := range c.edges {
		e := &c.edges[i]
		e.lists = make([][textFields][]postingList, len(s.views))
		for n, v := range s.views {
			for f := range field(textFields) {
				e.lists[n][f] = e.listsIn(v.Segment, f)
			}
		}
	}
}

func (e *edge) listsIn(segment *Segment, f field) []postingList {
	var lists []postingList
	own := []byte(e.term)
	if e.prefix {
		for term, data := range segment.withPrefix(f, e.term) {
			lists = append(lists, postingList{data: data, exact: len(term) == len(own)})
		}
	} else if data := segment.lookup(keyOf(f, own)); data != nil {
		lists = append(lists, postingList{data: data, exact: true})
	}
	if e.forms == nil {
		return lists
	}
	for _, prefix := range e.forms.Prefixes {
		for term, data := range segment.withPrefix(f, prefix) {
			listed := bytes.HasPrefix(term, own) && (e.prefix || len(term) == len(own))
			if !listed && e.forms.Includes(prefix, term) {
				lists = append(lists, postingList{data: data, inflected: true})
			}
		}
	}
	return lists
}
