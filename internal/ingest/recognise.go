package ingest

import (
	"context"

	"garage/extract"
	"garage/internal/corpus"
	"garage/producers"
)

func (t *turn) claim(item *corpus.Item) bool {
	_, taken := t.claimed.LoadOrStore(item.ID, struct{}{})
	return !taken
}

// adopt makes new work the continuation of a stored file that has left its place. If that is still there,
// the work is a copy. So is the backup that an editor makes while it saves: the document stays under its name.
func (t *turn) adopt(w *work, earlier *corpus.Item) {
	if w.known == nil && w.Kind == corpus.File && earlier.Kind == corpus.File && earlier.Parent != 0 &&
		extract.Original(w.at.Path) != earlier.Path && producers.HasLeft(earlier.Path, earlier.Volume) && t.claim(earlier) {
		w.known = earlier
	}
}

// recogniseByStat finds the files that were renamed.
func (t *turn) recogniseByStat(ctx context.Context, job []work) error {
	var inodes []int64
	for i := range job {
		if job[i].known == nil {
			inodes = append(inodes, int64(job[i].Stat.Inode))
		}
	}
	var stored []corpus.Item
	if len(inodes) > 0 {
		var err error
		if stored, err = t.store.FilesWithInodes(ctx, inodes); err != nil {
			return err
		}
	}
	for i := range job {
		w := &job[i]
		for n := range stored {
			if s := &stored[n]; s.Inode == w.Stat.Inode && s.Volume == w.Stat.Volume && s.Size == w.Stat.Size && s.Mtime == w.Stat.Mtime {
				t.adopt(w, s)
			}
		}
	}
	return nil
}

// recall settles work whose stat is as it was, as after the rename of a folder or a return from being gone,
// and loads any other.
func (t *turn) recall(w *work) {
	if known := w.known; known != nil && !known.Container && known.RetryAt.IsZero() && t.stillHolds(w, known) {
		w.reading = known.Reading
	} else {
		t.load(w)
	}
}

// keepPictures spares a document with members, which is extracted again to list them, a second OCR of the same bytes.
func (t *turn) keepPictures(w *work) {
	if known := w.known; known != nil && known.OCR == corpus.PicturesSettled && known.Outcome == corpus.Indexed &&
		known.Hash == w.reading.Hash && known.Revision == t.revisions.of(w, &known.Reading) {
		w.reading, w.text = known.Reading, nil
	}
}

// canShare reports whether an item with the same bytes says what extracting the work would give.
func (r *reader) canShare(w *work, twin *corpus.Item) bool {
	return !twin.Outcome.KeepsLastText() && !twin.Container && twin.Type == w.format.Type && twin.Revision == r.revisions.of(w, &twin.Reading)
}

// recogniseByHash settles the work whose bytes have been extracted before, in any source, and finds the files
// that were moved by copying.
func (t *turn) recogniseByHash(ctx context.Context, job []work) error {
	var hashes [][]byte
	for i := range job {
		if w := &job[i]; !w.settled() && w.reading.Hash != (corpus.Hash{}) && w.Stat.Size > 0 {
			hashes = append(hashes, w.reading.Hash[:])
		}
	}
	if len(hashes) == 0 {
		return nil
	}
	stored, err := t.store.ItemsWithHashes(ctx, hashes)
	for i := range job {
		w := &job[i]
		for n := range stored {
			twin := &stored[n]
			if twin.Hash != w.reading.Hash {
				continue
			}
			t.adopt(w, twin)
			if !w.settled() && t.canShare(w, twin) {
				w.reading = twin.Reading
			}
		}
	}
	return err
}
