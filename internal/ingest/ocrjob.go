package ingest

import (
	"context"
	"slices"
	"sync/atomic"

	"garage/internal/corpus"
	"garage/producers"
	"garage/store"
)

// ocrJob reads one file's pictures outside any turn, since that takes long, and takes a short turn for each result.
type ocrJob struct {
	*OCRQueue
	plan *plan
	*reader
	path string
	stop context.CancelFunc
	// current is the item whose pictures are being read, if any.
	current atomic.Pointer[corpus.Item]
	err     error
}

// readFile reads what waits in one file, in one pass over its containers. What it does not get to is passed over.
func (j *ocrJob) readFile(ctx context.Context, first corpus.Item) (err error) {
	waiting := []corpus.Item{first}
	if first.Kind == corpus.Member || first.Container {
		if waiting, err = j.ingester.store.WaitingForOCRIn(ctx, first.Path); err != nil {
			return err
		}
	}
	// wanted holds the items by URI, and nil for the containers on the way to them.
	wanted, unread := map[string]*corpus.Item{}, map[corpus.ItemID]bool{}
	for i := range waiting {
		item := &waiting[i]
		for depth := range item.Members {
			uri := corpus.Location{Path: item.Path, Members: item.Members[:depth]}.URI() + "!"
			wanted[uri] = nil
		}
		wanted[item.URI()], unread[item.ID] = item, true
	}
	defer func() {
		for item := range unread {
			j.passOver(item)
		}
	}()
	if file, err := producers.Root(first.Path); err == nil && file.Kind == corpus.File && j.plan.source(first.Source) != nil {
		file.Key = first.Key
		w := work{Candidate: file, source: j.plan.source(first.Source), at: corpus.Location{Path: first.Path}}
		return j.visit(ctx, &w, wanted, unread)
	}
	return nil
}

func (j *ocrJob) visit(ctx context.Context, w *work, wanted map[string]*corpus.Item, unread map[corpus.ItemID]bool) error {
	item := wanted[w.at.URI()]
	_, leadsOn := wanted[w.at.URI()+"!"]
	if item == nil && !leadsOn {
		return nil
	}
	j.load(w)
	defer w.release()
	if item != nil {
		own := *w
		if done, err := j.readPictures(ctx, &own, item); err != nil {
			return err
		} else if done {
			delete(unread, item.ID)
		}
	}
	if !leadsOn || w.settled() {
		return nil
	}
	members := j.open(ctx, w)
	if members == nil {
		return nil
	}
	for candidate, err := range members {
		if err != nil || len(unread) == 0 {
			break
		}
		if err := j.visit(ctx, new(w.member(candidate, nil)), wanted, unread); err != nil {
			return err
		}
	}
	return nil
}

// readPictures reports false if the item has changed since it was scanned, or cannot be read just now.
func (j *ocrJob) readPictures(ctx context.Context, w *work, item *corpus.Item) (bool, error) {
	if w.Stat.Size != item.Size || w.Stat.Mtime != item.Mtime || w.Stat.Ctime != item.Ctime {
		return false, nil
	}
	if !w.settled() {
		twins, err := j.ingester.store.ItemsWithHashes(ctx, [][]byte{w.reading.Hash[:]})
		if err != nil {
			return false, err
		}
		if i := slices.IndexFunc(twins, func(twin corpus.Item) bool { return !twin.OCR.Waits() && j.canShare(w, &twin) }); i >= 0 {
			w.reading = twins[i].Reading
		} else {
			j.current.Store(item)
			j.extract(ctx, w, j.pool)
			j.current.Store(nil)
		}
	}
	if ctx.Err() != nil || w.transient {
		return false, ctx.Err()
	}
	return true, j.ingester.during(ctx, func(s *session) error {
		current, err := j.stillWaiting(ctx, item)
		if current == nil {
			return err
		}
		batch := store.Batch{Updated: []*corpus.Item{j.withPictures(w, *current)}, KeepVersions: s.settings.Index.KeepVersions}
		if w.text != nil {
			batch.Texts = append(batch.Texts, w.text)
		}
		if _, err := s.Commit(ctx, &batch); err != nil {
			return err
		}
		return s.tidy(ctx)
	})
}

// withPictures returns the item after OCR. A failure never costs a document the text that is its own.
func (j *ocrJob) withPictures(w *work, item corpus.Item) *corpus.Item {
	read, container, revision := w.reading, item.Container, item.Revision
	switch {
	case read.Outcome == corpus.Indexed:
		item.Reading = read
	case item.Outcome == corpus.Indexed:
		item.Reason = "partial: its pictures were not read: " + read.Reason
	case container && (read.Outcome == corpus.NoText || !w.settled()):
		item.Reading = corpus.Reading{Type: read.Type, Hash: read.Hash, Outcome: corpus.Indexed}
	case read.Outcome.KeepsLastText():
		item.Outcome, item.Reason = read.Outcome, read.Reason
	default:
		item.Reading = read
	}
	item.Container, item.OCR = container, corpus.PicturesSettled
	item.Revision, item.Date = revision, dateOf(&item)
	return &item
}
