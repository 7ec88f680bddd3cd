package ingest

import (
	"cmp"
	"errors"
	"io/fs"
	"time"

	"garage/extract"
	"garage/internal/corpus"
	"garage/producers"
	"garage/store"
)

// work is a file or member on its way through the pipeline.
type work struct {
	producers.Candidate
	source *corpus.Source
	// parent is nil for a source that is one file.
	parent *corpus.Item
	at     corpus.Location
	// rules are those of the file's folder.
	rules *producers.Rules
	// known is the stored item that this one continues, if any.
	known *corpus.Item

	format extract.Format
	// content is valid until release is called.
	content corpus.Blob
	release func()
	// reading is final once its Outcome is set.
	reading     corpus.Reading
	text        *store.Text
	attachments []corpus.Attachment
	// room is how many more bytes may be unpacked. Everything inside one file shares it.
	room *int64
	// transient marks a failure of the surroundings, and racy a file that was read too soon after a write.
	transient, racy bool
}

func (w *work) settled() bool { return w.reading.Outcome != 0 }

// member returns the work for something inside w. A time that the container does not give is its own,
// so a member without a checksum is read again whenever the container changes.
func (w *work) member(candidate producers.Candidate, known *corpus.Item) work {
	if w.room == nil {
		w.room = new(w.content.Size() * corpus.MaxUnpackRatio)
	}
	candidate.Stat.Mtime, candidate.Stat.Ctime = cmp.Or(candidate.Stat.Mtime, w.Stat.Mtime), cmp.Or(candidate.Stat.Ctime, w.Stat.Ctime)
	return work{Candidate: candidate, source: w.source, parent: w.known, rules: w.rules, at: w.at.Inside(candidate.Key), known: known, room: w.room}
}

// Retries start at firstRetry and double up to lastRetry.
const (
	firstRetry = 30 * time.Second
	lastRetry  = 24 * time.Hour
)

// fail settles the work with a verdict on its content, or with any other error, which is retried.
func (w *work) fail(err error) {
	w.reading.Outcome, w.reading.Reason, w.transient = corpus.Failed, "it could not be read: "+plainError(err), true
	w.text, w.reading.Text, w.reading.OCR = nil, corpus.TextID{}, corpus.NoPictures
	if refusal, ok := errors.AsType[*corpus.RefusalError](err); ok {
		w.reading.Outcome, w.reading.Reason, w.transient = refusal.Outcome, refusal.Reason, false
	} else if errors.Is(err, fs.ErrNotExist) {
		w.reading.Reason = "it vanished before it could be read"
	}
}

// plainError leaves out the path, which is shown beside every reason.
func plainError(err error) string {
	if pathErr, ok := err.(*fs.PathError); ok { //nolint:errorlint // A wrapped one is about another path.
		err = pathErr.Err
	}
	return err.Error()
}

// stillHolds reports whether what was learnt from an item is what reading the work would give.
func (t *turn) stillHolds(w *work, item *corpus.Item) bool {
	return item.Kind == w.Kind && item.SameAs(w.Stat) &&
		!item.Offline && (item.Outcome != corpus.Placeholder || w.Refusal != nil) &&
		(item.RetryAt.IsZero() || item.RetryAt.After(time.Now()) && time.Until(item.RetryAt) <= lastRetry) &&
		item.Revision == t.revisions.of(w, &item.Reading)
}

func (t *turn) isUnchanged(w *work) bool {
	known := w.known
	return known != nil && !known.Gone && known.Source == w.source.ID && known.Equal(w.at) && t.stillHolds(w, known)
}

// itemOf returns the row for settled work.
func (r *reader) itemOf(w *work) corpus.Item {
	item := corpus.Item{
		Source: w.source.ID, Kind: w.Kind, Key: w.Key, Location: w.at, Stat: w.Stat,
		Reading: w.reading, Trust: corpus.Reference,
	}
	known := w.known
	if item.Outcome.KeepsLastText() && known != nil && known.Kind != corpus.Folder && (known.Container || known.Text != corpus.TextID{}) {
		item.Type, item.Hash, item.Text, item.ContentDate = known.Type, known.Hash, known.Text, known.ContentDate
		item.Container = item.Container || known.Container
	}
	item.Revision = r.revisions.of(w, &item.Reading)
	item.Class, item.Date = extract.FormatOf(item.Type).Class, dateOf(&item)
	if w.parent != nil {
		if item.Parent = w.parent.ID; w.parent.Class == corpus.Communication {
			item.Class = corpus.Communication
		}
	}
	switch {
	case w.transient:
		if item.Attempts = 1; known != nil {
			item.Attempts += known.Attempts
		}
		item.RetryAt = time.Now().Add(min(firstRetry<<min(item.Attempts-1, 16), lastRetry))
	case w.racy:
		item.RetryAt = time.Now()
	}
	return item
}
