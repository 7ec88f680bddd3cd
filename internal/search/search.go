package search

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"garage/internal/corpus"
	"garage/internal/search/keyword"
	"garage/internal/search/query"
	"garage/store"
)

// Limits on paging.
const (
	DefaultLimit = 10
	MaxLimit     = 10_000
	MaxOffset    = 1_000_000
)

// Request is one search.
type Request struct {
	Query string
	// Limit is DefaultLimit if zero.
	Offset, Limit int
	ByDate        bool
	// Typing lets the last word match its completions, unless something follows it.
	Typing bool
	Facets bool
}

// Result is one page of hits.
type Result struct {
	Hits []Hit
	// Total and Facets count the hits that have all the words, or every hit if none has.
	Total  int
	Facets []Facet
	// More is set if there is another page, and PartialMatches if there are hits beyond Total.
	More, PartialMatches bool
	// Suggestion is the query with its unknown words corrected, or empty.
	Suggestion string
	Notices    []string
}

// Hit is one document, which may lie in several places.
type Hit struct {
	store.Hit
	Score   float32
	Snippet Snippet
	// Copies are the other places, in order.
	Copies []corpus.Location
}

// Search answers from the index, and shows only what the store confirms to be live and in scope.
func (e *Engine) Search(ctx context.Context, scope corpus.Scope, request Request) (*Result, error) {
	if request.Limit < 0 || request.Limit > MaxLimit || request.Offset < 0 || request.Offset > MaxOffset {
		return nil, corpus.Errorf(corpus.Invalid, "the limit must be from 1 to %d, and the offset from 0 to %d", MaxLimit, MaxOffset)
	}
	if request.Limit == 0 {
		request.Limit = DefaultLimit
	}
	parsed, err := query.Parse(request.Query)
	if err != nil {
		return nil, corpus.Errorf(corpus.Invalid, "%v", err)
	}
	if len(parsed.Words)+len(parsed.Strict) == 0 && strings.TrimSpace(request.Query) != "" {
		return &Result{Notices: []string{"The query has no letters or digits to search for."}}, nil
	}
	filters := newFilters(ctx, e.store, scope)
	wanted := &keyword.Request{
		Query: parsed, Scope: scope, Select: filters.selector, Typing: -1,
		ByDate: request.ByDate, Offset: request.Offset, Limit: request.Limit,
	}
	if request.Typing {
		wanted.Typing = unfinishedWord(request.Query)
	}
	if request.Facets {
		wanted.Facets = filters.facetValues()
	}
	found, err := e.index.Search(ctx, wanted)
	if err != nil {
		return nil, err
	}
	if filters.err != nil {
		return nil, filters.err
	}
	result := &Result{
		Total: found.Total, Facets: sortFacets(found.Facets), More: found.More, PartialMatches: found.PartialMatches,
		Suggestion: corrected(request.Query, found.Corrections), Notices: append(parsed.Notices, filters.explanations()...),
	}
	if e.behind.Load() {
		result.Notices = append(result.Notices, "The keyword index is catching up, so results may be missing.")
	}
	result.Hits, err = e.confirm(ctx, scope, found.Hits)
	return result, err
}

// unfinishedWord returns the offset of the word that the query ends in, or -1.
func unfinishedWord(text string) int {
	if last, _ := utf8.DecodeLastRuneInString(text); !unicode.In(last, unicode.L, unicode.N, unicode.M) && last != '_' {
		return -1
	}
	return len(strings.TrimRightFunc(text, func(r rune) bool { return !unicode.IsSpace(r) }))
}

func corrected(text string, corrections []keyword.Correction) string {
	if len(corrections) == 0 {
		return ""
	}
	for _, c := range slices.Backward(corrections) {
		text = text[:c.Start] + c.Word + text[c.End:]
	}
	return text
}

func (e *Engine) confirm(ctx context.Context, scope corpus.Scope, found []keyword.Hit) ([]Hit, error) {
	if len(found) == 0 {
		return nil, nil
	}
	var ids []corpus.ItemID
	spans := make([]store.Span, len(found))
	for i, hit := range found {
		ids = append(append(ids, hit.Item), hit.Copies...)
		spans[i] = store.Span{Text: hit.Text, From: hit.Passage.From, To: hit.Passage.To}
	}
	live, passages, err := e.store.Hits(ctx, scope, ids, spans)
	if err != nil {
		return nil, err
	}
	hits := make([]Hit, 0, len(found))
	for i, candidate := range found {
		item, isLive := live[candidate.Item]
		if !isLive {
			continue
		}
		hit := Hit{Hit: item, Score: candidate.Score, Snippet: snippetOf(candidate.Passage, passages[i])}
		for _, id := range candidate.Copies {
			if other, isLive := live[id]; isLive {
				hit.Copies = append(hit.Copies, other.Location)
			}
		}
		slices.SortFunc(hit.Copies, func(a, b corpus.Location) int { return strings.Compare(a.URI(), b.URI()) })
		hits = append(hits, hit)
	}
	return hits, nil
}
