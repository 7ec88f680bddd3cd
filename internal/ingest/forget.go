package ingest

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"garage/internal/corpus"
	"garage/producers"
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
		} else if len(location.Members) > 0 {
			return corpus.Errorf(corpus.NotFound, "no such member of %s is stored; name one member, or the whole file", location.Path)
		} else if _, err := os.Lstat(location.Path); err != nil {
			return corpus.Errorf(corpus.NotFound, "%s: no such file, and nothing of it is stored", location.Path)
		}
		purged, err = s.Forget(ctx, exclusionAt(location, location.URI()), doomed)
		return err
	})
	return purged, err
}

func exclusionAt(location corpus.Location, origin string) corpus.Exclusion {
	return corpus.Exclusion{
		Location: location, Origin: origin,
		Own: producers.IdentityOf(location.Path), Parent: producers.IdentityOf(filepath.Dir(location.Path)),
	}
}

// Unforget lifts an exclusion wherever it has moved, and returns the paths that a scan must look at.
func (in *Ingester) Unforget(ctx context.Context, location corpus.Location) (paths []string, err error) {
	err = in.during(ctx, func(s *session) error {
		location = s.canonical(location)
		named := s.exclusionOf(location)
		if named == nil {
			return corpus.Errorf(corpus.NotFound, "%s was not forgotten; `garage forget --list` shows what was", location.URI())
		}
		for _, exclusion := range s.exclusions {
			if exclusion.Origin == named.Origin {
				paths = append(paths, exclusion.Path)
			}
		}
		return in.store.RemoveExclusions(ctx, named.Origin)
	})
	return paths, err
}

func (p *plan) exclusionOf(location corpus.Location) *corpus.Exclusion {
	if i := slices.IndexFunc(p.exclusions, func(e corpus.Exclusion) bool { return e.Equal(location) }); i >= 0 {
		return &p.exclusions[i]
	}
	return nil
}

// followExclusions also excludes the new place of anything forgotten that turns up in a listing, renamed itself
// or in a renamed folder. If it reports true, the plan is out of date and the turn must end.
func (t *turn) followExclusions(ctx context.Context, k *task) (followed bool, err error) {
	if k.listing == nil {
		return false, nil
	}
	folder := corpus.Identity{Volume: k.listing.Stat.Volume, Inode: k.listing.Stat.Inode, Born: k.listing.Stat.Ctime}
	for _, exclusion := range t.exclusions {
		var paths []string
		if exclusion.Own == folder && folder.Born != 0 && k.parent != nil {
			paths = append(paths, k.path)
		} else if exclusion.Parent == folder {
			paths = append(paths, producers.Join(k.path, filepath.Base(exclusion.Path)))
		}
		for i := range k.listing.Entries {
			if entry := &k.listing.Entries[i]; entry.Stat.Inode == exclusion.Own.Inode && entry.Stat.Inode != 0 {
				if path := producers.Join(k.path, entry.Key); producers.IdentityOf(path) == exclusion.Own {
					paths = append(paths, path)
				}
			}
		}
		for _, path := range paths {
			if moved := (corpus.Location{Path: path, Members: exclusion.Members}); t.exclusionOf(moved) == nil && err == nil {
				followed, err = true, t.store.AddExclusion(ctx, exclusionAt(moved, exclusion.Origin))
			}
		}
	}
	return followed, err
}
