package search

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"garage/extract"
	"garage/internal/corpus"
	"garage/internal/search/analysis"
	"garage/internal/search/keyword"
	"garage/internal/search/query"
	"garage/store"
)

// filters gives one query's filters their meaning. It reads the sources only if they are needed.
type filters struct {
	sources func() []corpus.Source
	err     error
	notices []string
}

func newFilters(ctx context.Context, st *store.Store) *filters {
	f := new(filters)
	f.sources = sync.OnceValue(func() (sources []corpus.Source) {
		sources, f.err = st.Sources(ctx)
		return sources
	})
	return f
}

func (f *filters) selector(filter query.Filter) keyword.Selector {
	profile := func(test func(keyword.Profile) bool) keyword.Selector { return keyword.Selector{Profile: test} }
	switch filter.Field {
	case query.Type:
		wanted := extract.TypesFor(filter.Value)
		return profile(func(p keyword.Profile) bool { return wanted(p.Type) })
	case query.Source:
		source := f.sourceNamed(filter.Value)
		return profile(func(p keyword.Profile) bool { return p.Source == source })
	case query.Class:
		return profile(func(p keyword.Profile) bool { return p.Class == filter.Class })
	case query.Trust:
		return profile(func(p keyword.Profile) bool { return p.Trust == filter.Trust })
	case query.In:
		return keyword.Selector{Folder: inFolder(filter.Value)}
	case query.Name:
		return keyword.Selector{Name: named(filter.Value)}
	default:
		start, after := filter.Time.UnixMicro(), filter.Field == query.After
		return keyword.Selector{Date: func(date int64) bool { return (date >= start) == after }}
	}
}

func (f *filters) sourceNamed(name string) corpus.SourceID {
	sources := f.sources()
	if i := slices.IndexFunc(sources, func(s corpus.Source) bool { return strings.EqualFold(s.Name, name) }); i >= 0 {
		return sources[i].ID
	}
	f.notices = append(f.notices, fmt.Sprintf("No source is named %q; `garage source list` shows the names.", name))
	return 0
}

// inFolder takes an absolute path, one that starts with ~, or folder names that may stand anywhere in the path.
func inFolder(folder string) func([]byte) bool {
	if home, err := os.UserHomeDir(); err == nil && corpus.Within(folder, "~") {
		folder = home + folder[1:]
	}
	if folder = path.Clean(folder); path.IsAbs(folder) {
		if resolved, err := filepath.EvalSymlinks(folder); err == nil {
			folder = resolved
		}
		return func(dir []byte) bool { return corpus.Within(string(dir), folder) }
	}
	names := "/" + analysis.Fold(folder) + "/"
	return func(dir []byte) bool { return strings.Contains(analysis.Fold(string(dir))+"/", names) }
}

// named takes a piece of a name, or a pattern for all of it with * and ?.
func named(pattern string) func([]byte) bool {
	pattern = analysis.Fold(pattern)
	if piece := []byte(pattern); !strings.ContainsAny(pattern, "*?") {
		return func(name []byte) bool { return bytes.Contains(name, piece) }
	}
	pattern = strings.NewReplacer(`[`, `\[`, `\`, `\\`).Replace(pattern)
	return func(name []byte) bool {
		matched, _ := path.Match(pattern, string(name))
		return matched
	}
}
