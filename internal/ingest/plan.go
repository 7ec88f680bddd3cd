package ingest

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"garage/internal/config"
	"garage/internal/corpus"
	"garage/producers"
)

// plan is what is to be indexed and how.
type plan struct {
	settings   config.Config
	sources    []corpus.Source
	policy     *producers.Policy
	exclusions []corpus.Exclusion
	// forgotten holds the excluded members of each file, as URIs.
	forgotten map[string][]string
}

// Reasons for which a path is left out whatever source holds it.
const (
	reasonForgotten = "it was forgotten; `garage forget --undo` brings it back"
	reasonOwnData   = "it is Garage's own data"
	reasonExcluded  = "index.exclude names it"
	reasonIsSource  = "it is a source of its own"
)

func (in *Ingester) loadPlan(ctx context.Context) (*plan, error) {
	sources, err := in.store.Sources(ctx)
	if err != nil {
		return nil, err
	}
	exclusions, err := in.store.Exclusions(ctx)
	if err != nil {
		return nil, err
	}
	home, _ := os.UserHomeDir()
	policy := &producers.Policy{Paths: map[string]string{}, Home: Resolve(home)}
	p := &plan{settings: in.options.Settings(), sources: sources, policy: policy, exclusions: exclusions, forgotten: map[string][]string{}}
	for _, source := range sources {
		policy.Paths[source.Path] = reasonIsSource
	}
	for _, exclude := range p.settings.Index.Exclude {
		if strings.HasPrefix(exclude, "~/") {
			exclude = home + exclude[1:]
		}
		if filepath.IsAbs(exclude) {
			exclude = Resolve(exclude)
			policy.Paths[exclude], policy.AbsolutePatterns = reasonExcluded, append(policy.AbsolutePatterns, exclude)
		} else {
			policy.Patterns = append(policy.Patterns, exclude)
		}
	}
	for _, location := range exclusions {
		if len(location.Members) == 0 {
			policy.Paths[location.Path] = reasonForgotten
		} else {
			p.forgotten[location.Path] = append(p.forgotten[location.Path], location.URI())
		}
	}
	for _, path := range in.options.OwnPaths {
		policy.Paths[path] = reasonOwnData
	}
	return p, nil
}

// Resolve follows the links in as much of a clean absolute path as exists.
func Resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	path = filepath.Clean(path)
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(Resolve(dir), filepath.Base(path))
	}
	return path
}

// asIndexed spells a resolved path as its source does, which differs once the source's own path has become a link.
func (p *plan) asIndexed(resolved string) string {
	for _, source := range p.sources {
		if target := Resolve(source.Path); target != source.Path && corpus.Within(resolved, target) {
			return filepath.Join(source.Path, relative(resolved, target))
		}
	}
	return resolved
}

// sourceOf returns the innermost source that holds the path, or nil.
func (p *plan) sourceOf(path string) *corpus.Source {
	var innermost *corpus.Source
	for i, source := range p.sources {
		if corpus.Within(path, source.Path) && (innermost == nil || len(source.Path) > len(innermost.Path)) {
			innermost = &p.sources[i]
		}
	}
	return innermost
}

func (p *plan) source(id corpus.SourceID) *corpus.Source {
	if i := slices.IndexFunc(p.sources, func(s corpus.Source) bool { return s.ID == id }); i >= 0 {
		return &p.sources[i]
	}
	return nil
}

// focus is the part of a folder to look at: the entries named, each with its own focus. Nil is everything.
type focus map[string]focus

// with returns the focus widened to everything below the path, which is relative.
func (f focus) with(path string) focus {
	if path == "" || f == nil {
		return nil
	}
	name, rest, _ := strings.Cut(path, "/")
	inner, known := f[name]
	if !known {
		inner = focus{}
	}
	f[name] = inner.with(rest)
	return f
}

// only is the focus as producers.List takes it.
func (f focus) only() func(string) bool {
	if f == nil {
		return nil
	}
	return func(name string) bool {
		_, named := f[name]
		return named
	}
}

func relative(path, root string) string { return strings.TrimPrefix(path[len(root):], "/") }
