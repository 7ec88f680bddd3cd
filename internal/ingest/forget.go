package ingest

import (
	"context"
	"os"

	"garage/internal/corpus"
)

// Forget purges a location with all below it, and keeps it out until Unforget. It returns how many items went.
func (in *Ingester) Forget(ctx context.Context, location corpus.Location) (purged int64, err error) {
	err = in.during(ctx, func(s *session) error {
		location = s.canonical(location)
		for _, source := range s.sources {
			if len(location.Members) == 0 && corpus.Within(source.Path, location.Path) {
				return corpus.Errorf(corpus.Invalid, "%s is or holds the source %q; use `garage source remove`", location.Path, source.Name)
			}
		}
		source := s.sourceOf(location.Path)
		if source == nil {
			return corpus.Errorf(corpus.NotFound, "no source covers %s, so nothing of it is stored", location.Path)
		}
		chain, found, err := in.chain(ctx, source, location)
		if err != nil {
			return err
		}
		var doomed corpus.ItemID
		if found {
			doomed = chain[len(chain)-1].ID
		} else if _, err := os.Lstat(location.Path); err != nil {
			return corpus.Errorf(corpus.NotFound, "%s: no such file, and nothing of it is stored", location.Path)
		}
		purged, err = s.Forget(ctx, location, doomed)
		return err
	})
	return purged, err
}

// Unforget lifts an exclusion, and returns the path that a scan must look at.
func (in *Ingester) Unforget(ctx context.Context, location corpus.Location) (path string, err error) {
	err = in.during(ctx, func(s *session) error {
		location = s.canonical(location)
		lifted, err := in.store.RemoveExclusion(ctx, location)
		if err == nil && !lifted {
			return corpus.Errorf(corpus.NotFound, "%s was not forgotten; `garage forget --list` shows what was", location.URI())
		}
		return err
	})
	return location.Path, err
}
