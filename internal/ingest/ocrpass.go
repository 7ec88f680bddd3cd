package ingest

import (
	"context"
	"slices"

	"garage/internal/corpus"
	"garage/producers"
	"garage/store"
)

// ocrPass reads pictures outside any turn, since that takes long, and takes a short turn for each result.
type ocrPass struct {
	*OCRQueue
	plan *plan
	*reader
}

// readFile reads what waits in one file, in one pass over its containers. What it does not get to is passed over.
func (p ocrPass) readFile(ctx context.Context, first corpus.Item) (err error) {
	waiting := []corpus.Item{first}
	if first.Kind == corpus.Member || first.Container {
		if waiting, err = p.ingester.store.WaitingForOCRIn(ctx, first.Path); err != nil {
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
	if file, err := producers.Root(first.Path); err == nil && file.Kind == corpus.File && p.plan.source(first.Source) != nil {
		file.Key = first.Key
		w := work{Candidate: file, source: p.plan.source(first.Source), at: corpus.Location{Path: first.Path}}
		if err := p.visit(ctx, &w, wanted, unread); err != nil {
			return err
		}
	}
	for item := range unread {
		p.passOver(item)
	}
	return nil
}

func (p ocrPass) visit(ctx context.Context, w *work, wanted map[string]*corpus.Item, unread map[corpus.ItemID]bool) error {
	item := wanted[w.at.URI()]
	_, leadsOn := wanted[w.at.URI()+"!"]
	if item == nil && !leadsOn {
		return nil
	}
	p.load(w)
	defer w.release()
	if item != nil {
		own := *w
		if done, err := p.readPictures(ctx, &own, item); err != nil {
			return err
		} else if done {
			delete(unread, item.ID)
		}
	}
	if !leadsOn || w.settled() {
		return nil
	}
	members := p.open(ctx, w)
	if members == nil {
		return nil
	}
	for candidate, err := range members {
		if err != nil || len(unread) == 0 {
			break
		}
		if err := p.visit(ctx, new(w.member(candidate, nil)), wanted, unread); err != nil {
			return err
		}
	}
	return nil
}

// readPictures reports false if the item has changed since it was scanned, or cannot be read just now.
func (p ocrPass) readPictures(ctx context.Context, w *work, item *corpus.Item) (bool, error) {
	if w.Stat.Size != item.Size || w.Stat.Mtime != item.Mtime || w.Stat.Ctime != item.Ctime {
		return false, nil
	}
	if !w.settled() {
		twins, err := p.ingester.store.ItemsWithHashes(ctx, [][]byte{w.reading.Hash[:]})
		if err != nil {
			return false, err
		}
		if i := slices.IndexFunc(twins, func(twin corpus.Item) bool { return !twin.OCR.Waits() && p.canShare(w, &twin) }); i >= 0 {
			w.reading = twins[i].Reading
		} else {
			p.extract(ctx, w, p.pool)
		}
	}
	if ctx.Err() != nil || w.transient {
		return false, ctx.Err()
	}
	return true, p.ingester.during(ctx, func(s *session) error {
		current, err := p.ingester.store.Item(ctx, item.ID)
		if current == nil || current.Gone || current.Stat != item.Stat || current.Revision != item.Revision || !current.OCR.Waits() {
			return err
		}
		batch := store.Batch{Updated: []*corpus.Item{p.withPictures(w, *current)}, KeepVersions: s.settings.Index.KeepVersions}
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
func (p ocrPass) withPictures(w *work, item corpus.Item) *corpus.Item {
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
