package ingest

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"garage/internal/corpus"
	"garage/producers"
)

// State is what Garage knows of a location.
type State uint8

// The states.
const (
	// Stored has an item with an outcome, or is a folder that was listed.
	Stored State = iota + 1
	// Offline is, or lies below, something that cannot be reached.
	Offline
	Skipped
	Gone
	NotScanned
	NoSource
	Missing
)

// Explanation answers "why is this not found?".
type Explanation struct {
	State State
	// Detail is one sentence for the user. It is empty for Stored, where the item's outcome says it.
	Detail   string
	Location corpus.Location
	// Source and Item are nil if there is none.
	Source *corpus.Source
	Item   *corpus.Item
}

// canonical resolves links as the walker sees them: above a source's root, and not in the last name below one.
func (p *plan) canonical(location corpus.Location) corpus.Location {
	dir, name := filepath.Split(location.Path)
	resolved := p.asIndexed(Resolve(location.Path))
	if location.Path = p.asIndexed(filepath.Join(Resolve(dir), name)); p.sourceOf(location.Path) == nil || p.policy.Paths[resolved] == reasonIsSource {
		location.Path = resolved
	}
	if source := p.sourceOf(location.Path); source != nil {
		inner := location.Members
		location = producers.InBundle(source.Path, location.Path)
		location.Members = append(location.Members, inner...)
	}
	return location
}

// chain returns the stored items from the source's root down to the location, as far as there are any,
// and whether it got there.
func (in *Ingester) chain(ctx context.Context, source *corpus.Source, location corpus.Location) ([]*corpus.Item, bool, error) {
	keys := strings.FieldsFunc(relative(location.Path, source.Path), func(r rune) bool { return r == '/' })
	keys = append(keys, location.Members...)
	var chain []*corpus.Item
	item, err := in.store.Root(ctx, source.ID)
	for item != nil {
		if chain = append(chain, item); len(chain) > len(keys) {
			return chain, true, nil
		}
		item, err = in.store.Child(ctx, item.ID, keys[len(chain)-1])
	}
	return chain, false, err
}

// Explain says what became of a location, or why nothing has.
func (in *Ingester) Explain(ctx context.Context, location corpus.Location) (*Explanation, error) {
	p, err := in.loadPlan(ctx)
	if err != nil {
		return nil, err
	}
	location = p.canonical(location)
	e := &Explanation{Location: location, Source: p.sourceOf(location.Path)}
	info, _ := os.Lstat(location.Path)
	exists := info != nil
	if e.Source == nil {
		if !exists {
			return e.is(Missing, "there is no such file, and no source covers its path"), nil
		}
		return e.is(NoSource, "no source covers it; add one with `garage source add`"), nil
	}
	chain, found, err := in.chain(ctx, e.Source, location)
	if err != nil {
		return nil, err
	}
	if found {
		e.Item = chain[len(chain)-1]
	}
	if i := slices.IndexFunc(chain, func(item *corpus.Item) bool { return item.Offline && !item.Gone }); i >= 0 && (!found || !e.Item.Gone) {
		return e.is(Offline, chain[i].Path+" is offline: "+chain[i].Reason), nil
	}
	if found && !e.Item.Gone {
		return e.is(Stored, ""), nil
	}
	at, reason := p.policy.SkipReason(e.Source.Path, location.Path)
	switch {
	case reason != "" && at != location.Path:
		return e.is(Skipped, at+" is left out: "+reason), nil
	case reason != "":
		return e.is(Skipped, reason), nil
	case p.isForgotten(location):
		return e.is(Skipped, reasonForgotten), nil
	case exists && len(location.Members) == 0:
		return e.is(NotScanned, "no scan has reached it yet; `garage index` scans now"), nil
	case found:
		return e.is(Gone, "it was deleted or moved; its history is kept for a while in case it comes back"), nil
	case exists:
		return e.is(Missing, "it is no item of its own: its container lacks it, skips it, or reads it as part of its own text"), nil
	}
	return e.is(Missing, "there is no such file"), nil
}

func (e *Explanation) is(state State, detail string) *Explanation {
	e.State, e.Detail = state, corpus.Printable(detail)
	return e
}
