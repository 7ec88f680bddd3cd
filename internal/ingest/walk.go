package ingest

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"garage/internal/corpus"
	"garage/producers"
	"garage/store"
)

// roundFolders are listed at once and share one query.
const roundFolders = 32

// task is a folder, or a source's root of either kind, that is still to be listed.
type task struct {
	source corpus.SourceID
	path   string
	focus  focus
	// parent, key and rules are zero for a root.
	parent *corpus.Item
	key    string
	rules  *producers.Rules
	// known is the stored item, if any, as it was during the scan's turn of this number.
	known *corpus.Item
	turn  int
	// after is the last key that an earlier turn dealt with.
	after string

	listed
}

// listed is what a task found, on disk and in the store.
type listed struct {
	listing *producers.Listing
	// file is set instead for a root that is a file.
	file     *producers.Candidate
	err      error
	children []*corpus.Item
}

func (t *turn) walk(ctx context.Context) error {
	defer close(t.jobs)
	for len(t.pending) > 0 {
		round, err := t.nextRound(ctx)
		if err == nil {
			err = t.list(ctx, round)
		}
		for err == nil && len(round) > 0 {
			var finished bool
			if finished, err = t.reconcile(ctx, round[0]); !finished {
				break
			}
			round[0].listed, round = listed{}, round[1:]
		}
		if err != nil {
			return err
		}
		for _, unfinished := range slices.Backward(round) {
			unfinished.listed, t.pending = listed{}, append(t.pending, unfinished)
		}
		if t.shouldGiveWay() || len(round) > 0 {
			break
		}
	}
	return t.dispatch(ctx)
}

func (t *turn) nextRound(ctx context.Context) ([]*task, error) {
	var round []*task
	for len(t.pending) > 0 && len(round) < roundFolders {
		next := t.pending[len(t.pending)-1]
		t.pending = t.pending[:len(t.pending)-1]
		if next.turn != t.turns {
			if wanted, err := t.refresh(ctx, next); err != nil {
				return nil, err
			} else if !wanted {
				continue
			}
		}
		round = append(round, next)
	}
	return round, nil
}

// refresh brings a task up to date with what others did between turns, and reports whether it is still wanted.
func (t *turn) refresh(ctx context.Context, k *task) (wanted bool, err error) {
	if k.turn = t.turns; t.source(k.source) == nil {
		return false, nil
	}
	if k.parent == nil {
		k.rules = t.policy.Rules(k.path)
		k.known, err = t.store.Root(ctx, k.source)
		return true, err
	}
	if k.parent, err = t.store.Item(ctx, k.parent.ID); k.parent == nil || k.parent.Gone || k.parent.Kind != corpus.Folder {
		return false, err
	}
	var cached bool
	if k.rules, cached = t.rules[k.parent.Path]; !cached {
		k.rules = t.policy.RulesIn(t.source(k.source).Path, k.parent.Path)
		t.rules[k.parent.Path] = k.rules
	}
	k.known, err = t.store.Child(ctx, k.parent.ID, k.key)
	return k.rules != nil && k.rules.Skips(k.path, fs.ModeDir) == "", err
}

// list reads the round's folders from disk and from the store at the same time.
func (t *turn) list(ctx context.Context, round []*task) error {
	var group errgroup.Group
	group.SetLimit(1 + runtime.GOMAXPROCS(0))
	group.Go(func() error { return t.loadChildren(ctx, round) })
	for _, k := range round {
		group.Go(func() error {
			t.listFolder(k)
			return nil
		})
	}
	return group.Wait()
}

func (t *turn) listFolder(k *task) {
	if k.parent == nil {
		// The folder above tells when the root itself comes, goes or is saved by rename.
		t.watch(filepath.Dir(k.path))
		var root producers.Candidate
		if root, k.err = producers.Root(k.path); k.err != nil {
			return
		} else if root.Kind == corpus.File {
			k.file = &root
			return
		}
	}
	t.watch(k.path)
	k.listing, k.err = producers.List(k.path, k.rules, k.focus.only())
	if k.err == nil && k.listing.Remote && t.options.Remote != nil {
		t.options.Remote(k.path)
	}
}

func (t *turn) watch(folder string) {
	if t.options.Watch != nil {
		t.options.Watch(folder)
	}
}

func (t *turn) loadChildren(ctx context.Context, round []*task) error {
	var whole []corpus.ItemID
	for _, k := range round {
		if k.known != nil && k.focus == nil {
			whole = append(whole, k.known.ID)
		} else if k.known != nil {
			named, err := t.store.ChildrenWithKeys(ctx, k.known.ID, slices.Collect(maps.Keys(k.focus)))
			if err != nil {
				return err
			}
			for i := range named {
				k.children = append(k.children, &named[i])
			}
		}
	}
	if len(whole) == 0 {
		return nil
	}
	children, err := t.store.Children(ctx, whole...)
	for _, k := range round {
		if k.known != nil && k.focus == nil {
			k.children = children[k.known.ID]
		}
	}
	return err
}

// reconcile compares one listing with the store. It returns false if the turn is over before it is done.
func (t *turn) reconcile(ctx context.Context, k *task) (finished bool, err error) {
	var batch store.Batch
	if k.file != nil {
		return true, t.consider(ctx, work{source: t.source(k.source), rules: k.rules, Candidate: *k.file, at: corpus.Location{Path: k.path}, known: k.known})
	}
	if followed, err := t.followExclusions(ctx, k); followed || err != nil {
		return false, err
	}
	folder := t.settleFolder(&batch, k)
	if err := t.excludeOffline(ctx, &batch, k); err != nil {
		return true, err
	}
	if err := t.submit(ctx, &batch); err != nil || folder == nil {
		return true, err
	}
	k.known = folder

	known := make(map[string]*corpus.Item, len(k.children))
	for _, child := range k.children {
		known[child.Key] = child
	}
	var subfolders []*task
	source := t.source(k.source)
	for _, entry := range k.listing.Entries {
		path, child := producers.Join(k.path, entry.Key), known[entry.Key]
		delete(known, entry.Key)
		if entry.Kind == corpus.Folder {
			subfolders = append(subfolders, &task{
				source: k.source, path: path, focus: k.focus[entry.Key],
				parent: folder, key: entry.Key, rules: k.listing.Rules, known: child, turn: t.turns,
			})
		} else if entry.Key > k.after {
			if len(t.job) == 0 && t.dispatched && t.shouldGiveWay() {
				return false, nil
			}
			if err := t.consider(ctx, work{source: source, parent: folder, rules: k.listing.Rules, Candidate: entry, at: corpus.Location{Path: path}, known: child}); err != nil {
				return false, err
			}
			k.after = entry.Key
		}
	}
	slices.Reverse(subfolders)
	t.pending = append(t.pending, subfolders...)
	for _, child := range k.children {
		if known[child.Key] != nil {
			t.settleMissing(&batch, folder, child)
		}
	}
	return true, cmp.Or(t.excludeOffline(ctx, &batch, k), t.submit(ctx, &batch))
}

// consider skips a file whose stat shows no change, and has any other read.
func (t *turn) consider(ctx context.Context, w work) error {
	for _, folder := range w.Folders {
		t.watch(folder)
	}
	if _, busy := t.busy.Load(w.at.Path); busy || t.isUnchanged(&w) {
		t.tally(&corpus.Item{Source: w.source.ID, Kind: w.Kind}, true)
		return nil
	}
	return t.enqueue(ctx, w)
}
