package service

import (
	"context"

	"garage/internal/api"
	"garage/internal/corpus"
)

func (s *Service) managingAt(ctx context.Context, text string) (*core, corpus.Location, error) {
	c, err := s.managing(ctx)
	if err != nil {
		return nil, corpus.Location{}, err
	}
	location, err := parseLocation(text)
	return c, location, err
}

// Forget returns once the location is out of every read.
func (s *Service) Forget(ctx context.Context, request *api.ForgetRequest) (*api.ForgetResponse, error) {
	c, location, err := s.managingAt(ctx, request.GetLocation())
	if err != nil {
		return nil, err
	}
	purged, err := c.ingester.Forget(ctx, location)
	if err != nil {
		return nil, err
	}
	return &api.ForgetResponse{Purged: int32(purged)}, c.engine.CatchUp(ctx)
}

// Unforget returns once the location is searchable again.
func (s *Service) Unforget(ctx context.Context, request *api.UnforgetRequest) (*api.UnforgetResponse, error) {
	c, location, err := s.managingAt(ctx, request.GetLocation())
	if err != nil {
		return nil, err
	}
	paths, err := c.ingester.Unforget(ctx, location)
	if err != nil {
		return nil, err
	}
	return new(api.UnforgetResponse), c.applyNow(ctx, paths...)
}

// ListForgotten lists what Forget keeps out.
func (s *Service) ListForgotten(ctx context.Context, _ *api.ListForgottenRequest) (*api.ListForgottenResponse, error) {
	c, err := s.managing(ctx)
	if err != nil {
		return nil, err
	}
	locations, err := c.store.Exclusions(ctx)
	response := new(api.ListForgottenResponse)
	for _, location := range locations {
		response.Forgotten = append(response.Forgotten, &api.Forgotten{Uri: location.URI(), Path: corpus.Printable(location.Path), Member: memberOf(location.Location)})
	}
	return response, err
}
