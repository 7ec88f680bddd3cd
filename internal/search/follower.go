package search

import (
	"context"
	"encoding/binary"
	"errors"
	"hash/fnv"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"garage/internal/corpus"
	"garage/internal/search/keyword"
	"garage/store"
)

// maxBuilders bounds the memory that analysis takes on a machine with many cores.
const maxBuilders = 6

// CatchUp returns once the index holds everything that was committed before the call.
func (e *Engine) CatchUp(ctx context.Context) error {
	for {
		if more, err := e.followPage(ctx); err != nil || !more {
			return err
		}
	}
}

// followPage applies one page of the feed and reports whether there may be another.
func (e *Engine) followPage(ctx context.Context) (more bool, err error) {
	e.following.Lock()
	defer e.following.Unlock()
	changes, err := e.store.Changes(ctx, store.Cursor(e.index.Cursor()), keyword.BuilderUnits)
	if errors.Is(err, store.ErrLostCursor) {
		return true, e.resynchronise(ctx)
	} else if err != nil {
		return false, err
	}
	more = len(changes) == keyword.BuilderUnits
	e.behind.Store(more)
	for len(changes) > 0 {
		step := e.plan(changes, min(runtime.GOMAXPROCS(0), maxBuilders))
		segments, err := e.build(ctx, step.groups)
		if err != nil {
			return false, err
		}
		e.index.Apply(step.removed, segments, keyword.Cursor(changes[step.changes-1].Cursor))
		changes = changes[step.changes:]
		e.noteApplied()
	}
	return more, nil
}

// resynchronise drops what the store lacks and rewinds. Reading the feed again analyses only what differs.
func (e *Engine) resynchronise(ctx context.Context) error {
	live, err := e.store.LiveItems(ctx)
	if err != nil {
		return err
	}
	e.index.Apply(slices.DeleteFunc(e.index.Items(), func(item corpus.ItemID) bool {
		_, found := slices.BinarySearch(live, item)
		return found
	}), nil, keyword.Cursor{})
	return nil
}

// step is the work for some leading changes: each group becomes one segment.
type step struct {
	changes int
	removed []corpus.ItemID
	groups  [][]keyword.Unit
}

func (e *Engine) plan(changes []store.Change, builders int) step {
	var s step
	room := 0
	for ; s.changes < len(changes); s.changes++ {
		change := &changes[s.changes]
		signature, indexed := e.index.Signature(change.ID)
		if !change.Gone && change.Kind != corpus.Folder {
			unit := unitOf(change)
			if indexed && signature == unit.Signature {
				continue
			}
			if change.TextSize >= room {
				if len(s.groups) == builders {
					break
				}
				s.groups, room = append(s.groups, nil), keyword.BuilderBytes
			}
			last := &s.groups[len(s.groups)-1]
			*last, room = append(*last, unit), room-change.TextSize
		}
		if indexed {
			s.removed = append(s.removed, change.ID)
		}
	}
	return s
}

func (e *Engine) build(ctx context.Context, groups [][]keyword.Unit) ([]*keyword.Segment, error) {
	segments := make([]*keyword.Segment, len(groups))
	var builders errgroup.Group
	for i, units := range groups {
		builders.Go(func() (err error) {
			texts := make([]corpus.TextID, len(units))
			for n := range units {
				texts[n] = units[n].Text
			}
			builder := e.index.NewBuilder()
			if err := e.store.ReadTexts(ctx, texts, func(n int, text []byte) { builder.Add(&units[n], text) }); err != nil {
				builder.Discard()
				return err
			}
			segments[i], err = builder.Finish()
			return err
		})
	}
	err := builders.Wait()
	for _, segment := range segments {
		if err != nil && segment != nil {
			segment.Discard()
		}
	}
	return segments, err
}

func unitOf(change *store.Change) keyword.Unit {
	unit := keyword.Unit{
		Item: change.ID, Copies: uint64(change.ID), Text: change.Text, Date: change.Date.UnixMicro(),
		Profile: keyword.Profile{Source: change.Source, Type: change.Type, Class: change.Class, Trust: change.Trust},
		Folder:  change.Dir(), Name: change.Name(), Title: change.Title, Member: change.Kind == corpus.Member,
	}
	// Files without text are not copies of each other: all empty files have one hash.
	if change.Text != (corpus.TextID{}) {
		unit.Copies = binary.BigEndian.Uint64(change.Hash[:]) | 1<<63
	}
	signed := append([]byte{byte(change.Class), byte(change.Trust), byte(change.Kind)}, unit.Text[:]...)
	for _, number := range []uint64{unit.Copies, uint64(unit.Date), uint64(change.Source)} {
		signed = binary.BigEndian.AppendUint64(signed, number)
	}
	signature := fnv.New64a()
	signature.Write(append(signed, string(change.Type)+"\x00"+unit.Folder+"\x00"+unit.Name...))
	unit.Signature = signature.Sum64()
	return unit
}
