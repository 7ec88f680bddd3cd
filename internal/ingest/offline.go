package ingest

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"syscall"
	"time"

	"garage/internal/corpus"
	"garage/producers"
	"garage/store"
)

const folderType corpus.MediaType = "inode/directory"

const acceptRemedy = "; if that is as it should be, run `garage index --accept-volumes`"

// settleFolder decides what a listing says about the folder itself. It returns the folder's item if its entries
// are to be compared, and nil if it is offline, skipped or no longer there.
func (t *turn) settleFolder(batch *store.Batch, k *task) *corpus.Item {
	known := k.known
	folder := corpus.Item{
		Source: k.source, Kind: corpus.Folder, Key: k.key, Location: corpus.Location{Path: k.path},
		Reading: corpus.Reading{Type: folderType}, Class: corpus.Document, Trust: corpus.Reference,
	}
	if k.parent != nil {
		folder.Parent = k.parent.ID
	}
	if k.parent != nil && (errors.Is(k.err, fs.ErrNotExist) || errors.Is(k.err, syscall.ENOTDIR) || errors.Is(k.err, syscall.ELOOP)) {
		return nil // It went after its parent was listed, and only a listing of the parent may say that it is gone.
	}
	if reason := t.offlineReason(k); reason != "" {
		if known != nil && (known.Kind == corpus.Folder || k.parent == nil) {
			folder = *known
		}
		t.markOffline(batch, folder, known, reason)
		return nil
	}
	if k.listing.Skipped != "" {
		batch.Gone = appendLive(batch.Gone, known)
		return nil
	}
	folder.Stat = k.listing.Stat
	if known != nil && known.Kind == corpus.Folder && known.Stat == folder.Stat && !known.Gone && !known.Offline {
		return known
	}
	if k.focus != nil {
		// A folder that is new, or another one now, may differ anywhere.
		whole := *k
		whole.focus, whole.listed, t.pending = nil, listed{}, append(t.pending, &whole)
		return nil
	}
	return t.put(batch, folder, known)
}

// offlineReason tells a folder that cannot be seen from one that has been emptied.
func (t *turn) offlineReason(k *task) string {
	switch known := k.known; {
	case errors.Is(k.err, fs.ErrNotExist):
		return "it is missing; is its drive plugged in?"
	case k.err != nil:
		return "it cannot be listed: " + plainError(k.err)
	case known == nil || known.Kind != corpus.Folder || known.Gone || t.request.AcceptVolumes || k.focus != nil:
		return ""
	case !slices.ContainsFunc(k.children, func(child *corpus.Item) bool { return !child.Gone }):
		return ""
	case known.Volume != k.listing.Stat.Volume:
		return "the drive that was indexed is not mounted here" + acceptRemedy
	case k.parent == nil && k.listing.Empty && known.Stat != k.listing.Stat:
		return "it is empty, and not the folder that was indexed" + acceptRemedy
	}
	return ""
}

// markOffline leaves the item due for another look at all times, and rewrites it only if the reason
// or the exclusions are new.
func (t *turn) markOffline(batch *store.Batch, item corpus.Item, known *corpus.Item, reason string) {
	item.Offline, item.Outcome, item.Reason, item.RetryAt = true, corpus.Failed, reason, time.Now()
	item.Revision = digest(t.settings.Index.Exclude)
	if known == nil || known.Gone || !known.Offline || known.Reason != corpus.Printable(reason) || known.Revision != item.Revision {
		t.put(batch, item, known)
	}
	t.tally(&item, false)
}

// excludeOffline applies index.exclude to what is stored below the folders that the batch marks offline.
func (t *turn) excludeOffline(ctx context.Context, batch *store.Batch, k *task) error {
	var folders []corpus.ItemID
	for _, item := range batch.Updated {
		if item.Offline && len(t.settings.Index.Exclude) > 0 {
			folders = append(folders, item.ID)
		}
	}
	if folders == nil {
		return nil
	}
	rules := t.policy.Rules(t.source(k.source).Path)
	for len(folders) > 0 {
		n := min(len(folders), roundFolders)
		children, err := t.store.Children(ctx, folders[:n]...)
		if err != nil {
			return err
		}
		folders = folders[n:]
		for _, child := range appendLive(nil, slices.Concat(slices.Collect(maps.Values(children))...)...) {
			if rules.Excludes(child.Location, child.Kind == corpus.Folder) {
				batch.Gone = append(batch.Gone, child)
			} else if child.Kind == corpus.Folder || child.Container {
				folders = append(folders, child.ID)
			}
		}
	}
	return nil
}

// settleMissing deals with a stored child that a complete listing lacks.
func (t *turn) settleMissing(batch *store.Batch, folder, child *corpus.Item) {
	// Desktops remove a drive's mount point when it is unplugged.
	wasMountPoint := child.Kind == corpus.Folder && !child.Gone && child.Volume != 0 && child.Volume != folder.Volume
	if wasMountPoint && !t.request.AcceptVolumes && producers.HasLeft(child.Path, folder.Volume) {
		t.markOffline(batch, *child, child, "its drive is not mounted"+acceptRemedy)
	} else {
		batch.Gone = appendLive(batch.Gone, child)
	}
}

func appendLive(list []*corpus.Item, items ...*corpus.Item) []*corpus.Item {
	for _, item := range items {
		if item != nil && !item.Gone {
			list = append(list, item)
		}
	}
	return list
}
