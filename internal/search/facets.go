package search

import (
	"cmp"
	"slices"

	"garage/extract"
	"garage/internal/corpus"
	"garage/internal/search/keyword"
	"garage/internal/search/query"
)

// Facet counts the hits for each value of a filter, most first.
type Facet struct {
	Field  query.Field
	Values []FacetValue
}

// FacetValue is a value that the facet's filter accepts.
type FacetValue struct {
	Value string
	Count int
}

// facetFields are in the order of facetValues.
var facetFields = []query.Field{query.Type, query.Source, query.Class, query.Trust}

func (f *filters) facetValues() []func(keyword.Profile) string {
	names := map[corpus.SourceID]string{}
	for _, source := range f.sources() {
		names[source.ID] = source.Name
	}
	return []func(keyword.Profile) string{
		func(p keyword.Profile) string { return extract.FormatOf(p.Type).Family.String() },
		func(p keyword.Profile) string { return names[p.Source] },
		func(p keyword.Profile) string { return p.Class.String() },
		func(p keyword.Profile) string { return p.Trust.String() },
	}
}

func sortFacets(counts []map[string]int) []Facet {
	facets := make([]Facet, len(counts))
	for i, byValue := range counts {
		facets[i].Field = facetFields[i]
		for value, count := range byValue {
			facets[i].Values = append(facets[i].Values, FacetValue{value, count})
		}
		slices.SortFunc(facets[i].Values, func(a, b FacetValue) int {
			return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Value, b.Value))
		})
	}
	return facets
}
