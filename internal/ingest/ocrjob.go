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
	// unread holds the items that wait, and onTheWay the containers around them, both by URI.
	unread   map[string]*corpus.Item
	onTheWay map[string]bool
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
	j.unread, j.onTheWay = map[string]*corpus.Item{}, map[string]bool{}
	for i := range waiting {
		item := &waiting[i]
		for depth := range item.Members {
			j.onTheWay[corpus.Location{Path: item.Path, Members: item.Members[:depth]}.URI()] = true
		}
		j.unread[item.URI()] = item
	}
	defer func() {
		for _, item := range j.unread {
			j.passOver(item.ID)
		}
	}()
	if file, err := producers.Root(first.Path); err == nil && file.Kind == corpus.File && j.plan.source(first.Source) != nil {
		file.Key = first.Key
		w := work{Candidate: file, source: j.plan.source(first.Source), at: corpus.Location{Path: first.Path}}
		return j.visit(ctx, &w)
	}
	return nil
}

func (j *ocrJob) visit(ctx context.Context, w *work) error {
	uri := w.at.URI()
	item, leadsOn := j.unread[uri], j.onTheWay[uri]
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
			delete(j.unread, uri)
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
		if err != nil || len(j.unread) == 0 {
			break
		}
		if err := j.visit(ctx, new(w.member(candidate, nil))); err != nil {
			return err
		}
	}
	return nil
}

// readPictures reports false if the item has changed since it was scanned, or cannot be read just now.
func (j *ocrJob) readPictures(ctx context.Context, w *work, item *corpus.Item) (bool, error) {
	if !item.SameAs(w.Stat) {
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
		batch := store.Batch{Updated: []*corpus.Item{j.withPictures(w, *current)}}
		if w.text != nil {
			batch.Texts = append(batch.Texts, w.text)
		}
		if _, err := s.commit(ctx, &batch); err != nil {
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
