package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"garage/extract"
	"garage/internal/corpus"
	"garage/producers"
)

// SourceSettings changes the fields that are not nil.
type SourceSettings struct {
	Name, Encoding *string
	QualityGate    *bool
}

func (s SourceSettings) applyTo(source *corpus.Source) error {
	if s.Name != nil {
		if source.Name = strings.TrimSpace(corpus.Printable(*s.Name)); source.Name == "" || len(source.Name) > 255 {
			return corpus.Errorf(corpus.Invalid, "a source's name must have 1 to 255 characters")
		}
	}
	if s.Encoding != nil {
		if err := extract.CheckEncoding(*s.Encoding); err != nil {
			return corpus.Errorf(corpus.Invalid, "%v", err)
		}
		source.Encoding = *s.Encoding
	}
	if s.QualityGate != nil {
		source.QualityGate = *s.QualityGate
	}
	return nil
}

// AddSource returns the source that covers an absolute path, and whether it had to be made. The settings apply
// to a source at exactly that path. Sources below it stay as they are.
func (in *Ingester) AddSource(ctx context.Context, path string, settings SourceSettings) (source corpus.Source, added bool, err error) {
	err = in.during(ctx, func(s *session) error {
		path := s.asIndexed(Resolve(path))
		outer := s.sourceOf(path)
		if outer != nil && outer.Path == path {
			source = *outer
			return in.updateSource(ctx, &source, settings)
		}
		if err := s.checkNewRoot(path); err != nil {
			return err
		}
		if outer != nil {
			if _, reason := s.policy.SkipReason(outer.Path, path); reason == "" {
				if source = *outer; settings != (SourceSettings{}) {
					return corpus.Errorf(corpus.Invalid, "%s is part of the source %q; change its settings with `garage source set`", path, outer.Name)
				}
				return nil
			}
		}
		source, added = corpus.Source{Name: s.freeName(path), Path: path, QualityGate: true}, true
		if err := settings.applyTo(&source); err != nil {
			return err
		}
		return in.store.AddSource(ctx, &source)
	})
	return source, added, err
}

// CheckSources returns the first reason for which AddSource would refuse one of the paths.
func (in *Ingester) CheckSources(ctx context.Context, paths []string) error {
	p, err := in.loadPlan(ctx)
	for i := 0; i < len(paths) && err == nil; i++ {
		path := p.asIndexed(Resolve(paths[i]))
		if source := p.sourceOf(path); source == nil || source.Path != path {
			err = p.checkNewRoot(path)
		}
	}
	return err
}

func (p *plan) checkNewRoot(path string) error {
	root, err := producers.Root(path)
	if err == nil && root.Kind == corpus.Folder {
		_, err = producers.List(path, p.policy.Rules(path), func(string) bool { return false })
	}
	if errors.Is(err, fs.ErrNotExist) {
		return corpus.Errorf(corpus.NotFound, "%s: no such folder or file", path)
	} else if err != nil {
		return corpus.Errorf(corpus.Invalid, "%s: %v", path, err)
	}
	for skipped, reason := range p.policy.Paths {
		if reason == reasonForgotten && corpus.Within(path, skipped) || reason == reasonOwnData && path == skipped {
			return corpus.Errorf(corpus.Invalid, "%s cannot be a source: %s", path, reason)
		}
	}
	return nil
}

func (p *plan) freeName(path string) string {
	base := corpus.Printable(filepath.Base(path))
	name := base
	for n := 2; slices.ContainsFunc(p.sources, func(s corpus.Source) bool { return strings.EqualFold(s.Name, name) }); n++ {
		name = fmt.Sprintf("%s-%d", base, n)
	}
	return name
}

func (in *Ingester) updateSource(ctx context.Context, source *corpus.Source, settings SourceSettings) error {
	if err := settings.applyTo(source); err != nil || settings == (SourceSettings{}) {
		return err
	}
	return in.store.UpdateSource(ctx, *source)
}

// FindSource returns the source with the given name or, failing that, absolute path.
func FindSource(sources []corpus.Source, name, path string) (corpus.Source, error) {
	i := slices.IndexFunc(sources, func(s corpus.Source) bool { return strings.EqualFold(s.Name, name) })
	if i < 0 && path != "" {
		i = slices.IndexFunc(sources, func(s corpus.Source) bool { return s.Path == path || s.Path == Resolve(path) })
	}
	if i < 0 {
		return corpus.Source{}, corpus.Errorf(corpus.NotFound, "%q is not a source; `garage source list` shows them", cmp.Or(name, path))
	}
	return sources[i], nil
}

// UpdateSource changes a source's settings. The next scan applies them.
func (in *Ingester) UpdateSource(ctx context.Context, source corpus.Source, settings SourceSettings) (corpus.Source, error) {
	err := in.during(ctx, func(*session) error { return in.updateSource(ctx, &source, settings) })
	return source, err
}

// RemoveSource purges a source and everything that was indexed from it.
func (in *Ingester) RemoveSource(ctx context.Context, source corpus.SourceID) error {
	return in.during(ctx, func(s *session) error { return s.RemoveSource(ctx, source) })
}
