package service

import (
	"context"

	"garage/internal/api"
	"garage/internal/corpus"
	"garage/internal/search"
	"garage/internal/search/query"
)

var facetFields = map[query.Field]api.FacetField{
	query.Type: api.FacetField_FACET_FIELD_TYPE, query.Source: api.FacetField_FACET_FIELD_SOURCE,
	query.Class: api.FacetField_FACET_FIELD_CLASS, query.Trust: api.FacetField_FACET_FIELD_TRUST,
}

// Search answers every mode from keywords, and says so where meaning alone was asked for.
func (s *Service) Search(ctx context.Context, request *api.SearchRequest) (*api.SearchResponse, error) {
	c, scope, err := s.reading(ctx)
	if err != nil {
		return nil, err
	}
	result, err := c.engine.Search(ctx, scope, search.Request{
		Query: request.GetQuery(), Offset: int(request.GetOffset()), Limit: int(request.GetLimit()),
		ByDate: request.GetOrder() == api.SearchOrder_SEARCH_ORDER_DATE, Typing: request.GetTyping(), Facets: request.GetWithFacets(),
	})
	if err != nil {
		return nil, err
	}
	response := &api.SearchResponse{
		Total: int32(result.Total), More: result.More, Suggestion: result.Suggestion, Notices: result.Notices,
		PartialMatches: result.PartialMatches, Mode: api.SearchMode_SEARCH_MODE_KEYWORD,
	}
	if request.GetMode() == api.SearchMode_SEARCH_MODE_SEMANTIC {
		response.Notices = append(response.Notices, "There are no vectors to search by meaning, so these are keyword results.")
	}
	if response.WaitingForOcr, err = c.waitingForOCR(ctx, scope, backlogAge); err != nil {
		return nil, err
	}
	for i := range result.Hits {
		response.Hits = append(response.Hits, hitOf(&result.Hits[i]))
	}
	for _, facet := range result.Facets {
		converted := &api.Facet{Field: facetFields[facet.Field]}
		for _, v := range facet.Values {
			converted.Values = append(converted.Values, &api.FacetValue{Value: v.Value, Count: int32(v.Count), Filter: query.FilterText(facet.Field, v.Value)})
		}
		response.Facets = append(response.Facets, converted)
	}
	return response, nil
}

func hitOf(hit *search.Hit) *api.Hit {
	converted := &api.Hit{
		Uri: hit.URI(), Path: corpus.Printable(hit.Path), Member: memberOf(hit.Location), Title: titleOf(hit.Title, &hit.Item),
		Snippet: hit.Snippet.Text, Context: hit.Snippet.Context, Place: hit.Snippet.Place,
		MediaType: string(hit.Type), Score: hit.Score, Date: timestamp(hit.Date), Offline: hit.Unreachable,
		Outcome: api.Outcome(hit.Outcome), Reason: hit.Reason, CorpusClass: api.CorpusClass(hit.Class), TrustTier: api.TrustTier(hit.Trust),
	}
	for _, h := range hit.Snippet.Highlights {
		converted.Highlights = append(converted.Highlights, &api.Highlight{Start: int32(h.Start), End: int32(h.End)})
	}
	for _, other := range hit.Copies {
		converted.AlsoAt = append(converted.AlsoAt, corpus.Printable(other.Path))
	}
	return converted
}
