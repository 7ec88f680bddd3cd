package search

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"garage/extract"
	"garage/internal/corpus"
	"garage/internal/ingest"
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
	scope   corpus.Scope
	// absentTypes are the values of type: that no item has had so far.
	absentTypes []string
}

func newFilters(ctx context.Context, st *store.Store, scope corpus.Scope) *filters {
	f := &filters{scope: scope}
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
		f.absentTypes = append(f.absentTypes, filter.Value)
		return profile(func(p keyword.Profile) bool {
			if wanted(p.Type) && f.scope.Allows(p.Class) {
				f.absentTypes = slices.DeleteFunc(f.absentTypes, func(word string) bool { return word == filter.Value })
			}
			return wanted(p.Type)
		})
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

// explanations says why a filter can have kept nothing.
func (f *filters) explanations() []string {
	for _, word := range f.absentTypes {
		f.notices = append(f.notices, fmt.Sprintf("No indexed file is of the type %q.", word))
	}
	return f.notices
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
		resolved := ingest.Resolve(folder)
		return func(dir []byte) bool {
			return corpus.Within(string(dir), folder) || corpus.Within(string(dir), resolved)
		}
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
