package service

import (
	"context"
	"fmt"
	"time"

	"garage/extract"
	"garage/internal/api"
	"garage/internal/corpus"
	"garage/internal/ingest"
	"garage/store"
)

func (c *core) explain(ctx context.Context, text string) (*ingest.Explanation, error) {
	location, err := parseLocation(text)
	if err != nil {
		return nil, err
	}
	return c.ingester.Explain(ctx, location)
}

// GetDocument tells a caller with a narrow scope nothing about what it may not see, not even that it exists.
func (s *Service) GetDocument(ctx context.Context, request *api.GetDocumentRequest) (*api.GetDocumentResponse, error) {
	c, scope, err := s.reading(ctx)
	if err != nil {
		return nil, err
	}
	found, err := c.explain(ctx, request.GetLocation())
	if err != nil {
		return nil, err
	}
	item := found.Item
	if item == nil || item.Gone || item.Kind == corpus.Folder || !scope.Allows(item.Class) {
		if !scope.Manage {
			return nil, corpus.Errorf(corpus.NotFound, "there is no such document")
		}
		return nil, corpus.Errorf(corpus.NotFound, "%s is not a document: %s", api.Where(found.Location.Path, memberOf(found.Location)), explanationOf(found))
	}
	stored, err := c.store.Document(ctx, item)
	if err != nil {
		return nil, err
	}
	document := &api.Document{
		Uri: item.URI(), Path: corpus.Printable(item.Path), Member: memberOf(item.Location), Title: titleOf(stored.Title, item),
		Text: stored.Text, MediaType: string(item.Type), CorpusClass: api.CorpusClass(item.Class), TrustTier: api.TrustTier(item.Trust),
		Date: timestamp(item.Date), Outcome: api.Outcome(item.Outcome), Reason: item.Reason, Offline: found.State == ingest.Offline,
	}
	for _, name := range stored.Authors {
		document.Authors = append(document.Authors, &api.Author{Name: name})
	}
	for i, c := range stored.Comments {
		document.Comments = append(document.Comments, &api.Comment{
			Number: int32(i + 1), Kind: api.CommentKind(c.Kind), Text: corpus.Printable(stored.Text[c.Start:c.End]), Author: c.Author,
			Time: timestamp(c.Time), Anchor: c.Anchor, Parent: int32(c.Parent), Resolved: c.Resolved,
		})
	}
	for _, v := range stored.Versions {
		document.Versions = append(document.Versions, &api.Version{Number: int32(v.Number), Size: v.Size, Modified: timestamp(time.Unix(0, v.Mtime))})
	}
	return &api.GetDocumentResponse{Document: document}, nil
}

// Explain says what became of a location.
func (s *Service) Explain(ctx context.Context, request *api.ExplainRequest) (*api.ExplainResponse, error) {
	c, err := s.managing(ctx)
	if err != nil {
		return nil, err
	}
	found, err := c.explain(ctx, request.GetLocation())
	if err != nil {
		return nil, err
	}
	response := &api.ExplainResponse{State: api.LocationState(found.State), Explanation: explanationOf(found)}
	if found.Source != nil {
		response.Source = found.Source.Name
	}
	if found.Item != nil && !found.Item.Gone {
		response.Item = outcomeOf(found.Item)
	}
	return response, nil
}

func explanationOf(found *ingest.Explanation) string {
	item := found.Item
	switch {
	case found.State != ingest.Stored:
		return found.Detail
	case item.Kind == corpus.Folder:
		return "it is a folder, and each file in it has its own outcome"
	case item.Outcome == corpus.Indexed && item.OCR.Waits():
		return "its own text is searchable, and its pictures wait for OCR"
	case item.Outcome == corpus.Indexed && item.Text == corpus.TextID{}:
		return "it is a container, and each file in it has its own outcome"
	case item.Outcome == corpus.Indexed && item.Reason == "":
		return fmt.Sprintf("its text is searchable (%s)", extract.FormatOf(item.Type).Label)
	case item.Outcome != corpus.Indexed && item.Text != corpus.TextID{}:
		return item.Reason + "; the text that it had before is still searchable"
	}
	return item.Reason
}

// ListOutcomes lists live items in order of path.
func (s *Service) ListOutcomes(ctx context.Context, request *api.ListOutcomesRequest) (*api.ListOutcomesResponse, error) {
	c, err := s.managing(ctx)
	if err != nil {
		return nil, err
	}
	if _, known := api.Outcome_name[int32(request.GetOutcome())]; !known || request.GetLimit() < 0 || request.GetOffset() < 0 {
		return nil, corpus.Errorf(corpus.Invalid, "the outcome must be a known one, and the limit and offset not negative")
	}
	filter := store.OutcomeFilter{Outcome: corpus.Outcome(request.GetOutcome()), Offset: int(request.GetOffset()), Limit: int(request.GetLimit())}
	if request.GetSource() != "" {
		source, err := c.findSource(ctx, &api.SourceRef{Name: request.GetSource()})
		if err != nil {
			return nil, err
		}
		filter.Source = source.ID
	}
	items, err := c.store.Outcomes(ctx, filter)
	if err != nil {
		return nil, err
	}
	counts, err := c.store.OutcomeCounts(ctx)
	response := &api.ListOutcomesResponse{Outcomes: outcomesOf(items)}
	for _, count := range counts {
		if (filter.Source == 0 || filter.Source == count.Source) && (filter.Outcome == 0 || filter.Outcome == count.Outcome) {
			response.Total += int32(count.Count)
		}
	}
	return response, err
}
