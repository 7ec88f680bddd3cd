package service

import (
	"context"
	"errors"

	"garage/internal/api"
	"garage/internal/corpus"
	"garage/internal/ingest"
	"garage/watcher"
)

func sourceSettings(settings *api.SourceSettings) ingest.SourceSettings {
	if settings == nil {
		return ingest.SourceSettings{}
	}
	return ingest.SourceSettings{Name: settings.Name, Encoding: settings.Encoding, QualityGate: settings.QualityGate}
}

func (c *core) findSource(ctx context.Context, ref *api.SourceRef) (corpus.Source, error) {
	sources, err := c.store.Sources(ctx)
	var path string
	if err == nil && ref.GetLocation() != "" {
		path, err = parsePath(ref.GetLocation())
	}
	if err != nil {
		return corpus.Source{}, err
	}
	return ingest.FindSource(sources, ref.GetName(), path)
}

// addSources adds none unless it can add all.
func (c *core) addSources(ctx context.Context, locations []string) (err error) {
	paths := make([]string, len(locations))
	for i, location := range locations {
		if paths[i], err = parsePath(location); err != nil {
			return err
		}
	}
	if err := c.ingester.CheckSources(ctx, paths); err != nil {
		return err
	}
	for _, path := range paths {
		if _, _, err := c.ingester.AddSource(ctx, path, ingest.SourceSettings{}); err != nil {
			return err
		}
	}
	return nil
}

// ListSources lists the sources, oldest first.
func (s *Service) ListSources(ctx context.Context, _ *api.ListSourcesRequest) (*api.ListSourcesResponse, error) {
	c, err := s.managing(ctx)
	if err != nil {
		return nil, err
	}
	sources, err := c.describeAll(ctx)
	return &api.ListSourcesResponse{Sources: sources}, err
}

// AddSource makes no second source for a path that one already covers.
func (s *Service) AddSource(ctx context.Context, request *api.AddSourceRequest) (*api.AddSourceResponse, error) {
	c, err := s.managing(ctx)
	if err != nil {
		return nil, err
	}
	path, err := parsePath(request.GetLocation())
	if err != nil {
		return nil, err
	}
	source, added, err := c.ingester.AddSource(ctx, path, sourceSettings(request.GetSettings()))
	if err != nil {
		return nil, err
	}
	changed := added || request.GetSettings() != nil
	if changed {
		c.wanted.add(source.Path)
	}
	return &api.AddSourceResponse{Source: sourceOf(source), Added: added, Scanning: changed && s.isDaemon()}, nil
}

// UpdateSource has a daemon apply the new settings at once.
func (s *Service) UpdateSource(ctx context.Context, request *api.UpdateSourceRequest) (*api.UpdateSourceResponse, error) {
	c, err := s.managing(ctx)
	if err != nil {
		return nil, err
	}
	source, err := c.findSource(ctx, request.GetSource())
	if err == nil {
		source, err = c.ingester.UpdateSource(ctx, source, sourceSettings(request.GetSettings()))
	}
	if err != nil {
		return nil, err
	}
	c.wanted.add(source.Path)
	return &api.UpdateSourceResponse{Source: sourceOf(source), Scanning: s.isDaemon()}, nil
}

// RemoveSource returns once the source's items are out of every read.
func (s *Service) RemoveSource(ctx context.Context, request *api.RemoveSourceRequest) (*api.RemoveSourceResponse, error) {
	c, err := s.managing(ctx)
	if err != nil {
		return nil, err
	}
	source, err := c.findSource(ctx, request.GetSource())
	if err != nil {
		return nil, err
	}
	described, err := c.describe(ctx, source)
	versions, countErr := c.store.EarlierVersions(ctx, source.ID)
	if err = errors.Join(err, countErr); err != nil {
		return nil, err
	}
	response := &api.RemoveSourceResponse{Source: described[0], EarlierVersions: int32(versions)}
	if request.GetDryRun() {
		return response, nil
	}
	if err := c.ingester.RemoveSource(ctx, source.ID); err != nil {
		return nil, err
	}
	if c.watcher != nil {
		// Sources around or inside it need some of its watches back.
		c.watcher.Drop(source.Path)
		c.wanted.add(watcher.Everything)
	}
	return response, c.engine.CatchUp(ctx)
}
