package keyword

import (
	"crypto/rand"
	"path/filepath"
	"slices"
	"sync"

	"github.com/bits-and-blooms/bitset"

	"garage/internal/corpus"
)

// Cursor is how far the index has followed its feed. It is saved together with the segments that it describes.
type Cursor struct {
	Seq   int64
	Batch [16]byte
}

// Index is safe for concurrent use. Searches see each Apply whole, and never wait for it.
type Index struct {
	dir string

	// changing serialises the changes to current, and mu guards the fields themselves.
	changing sync.Mutex
	mu       sync.Mutex
	current  *snapshot
	cursor   Cursor
	// retired are files that only the saved manifest may still name.
	retired []string

	saving sync.Mutex
	saved  savedState
}

func (x *Index) newSegmentPath() string { return filepath.Join(x.dir, rand.Text()[:16]+segmentSuffix) }

// acquire returns the current snapshot, which the caller releases.
func (x *Index) acquire() *snapshot {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.current.users.Add(1)
	return x.current
}

// Cursor returns what the last Apply was given, or what was saved.
func (x *Index) Cursor() Cursor {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.cursor
}

// Signature returns that of the item's unit, if it has one.
func (x *Index) Signature(item corpus.ItemID) (uint64, bool) {
	s := x.acquire()
	defer s.release()
	for i := range s.views {
		if unit, found := s.views[i].find(item); found {
			return s.views[i].rows[unit].signature, true
		}
	}
	return 0, false
}

// Items lists the items that have a unit.
func (x *Index) Items() []corpus.ItemID {
	s := x.acquire()
	defer s.release()
	items := make([]corpus.ItemID, 0, s.live)
	for _, v := range s.views {
		for unit := range v.rows {
			if !v.deleted.Test(uint(unit)) {
				items = append(items, v.rows[unit].item)
			}
		}
	}
	return items
}

// Apply removes the units of some items, adds segments and moves the cursor, all at once.
// An item that is added again must also be removed. The change is durable after the next Save.
func (x *Index) Apply(removed []corpus.ItemID, added []*Segment, cursor Cursor) {
	x.changing.Lock()
	defer x.changing.Unlock()
	views := slices.Clone(x.current.views)
	for i := range views {
		v, shared := &views[i], true
		for _, item := range removed {
			if unit, found := v.find(item); found {
				if shared {
					v.deleted, shared = v.deleted.Clone(), false
				}
				v.delete(unit)
			}
		}
	}
	for _, segment := range added {
		views = append(views, newView(segment, new(bitset.BitSet)))
	}
	x.publish(views, cursor)
}

// publish makes the views current, retiring those with no live unit. The caller holds x.changing.
func (x *Index) publish(views []view, cursor Cursor) {
	var retired []string
	views = slices.DeleteFunc(views, func(v view) bool {
		if v.live == 0 {
			retired = append(retired, v.path)
			if v.users.Load() == 0 {
				v.unmap()
			}
		}
		return v.live == 0
	})
	next, previous := newSnapshot(views), x.current
	x.mu.Lock()
	x.current, x.cursor, x.retired = next, cursor, append(x.retired, retired...)
	x.mu.Unlock()
	previous.release()
}

// Close saves the index. Searches that are under way finish, but no other call may follow or be running.
func (x *Index) Close() error {
	err := x.Save()
	x.changing.Lock()
	defer x.changing.Unlock()
	x.publish(nil, Cursor{})
	return err
}
