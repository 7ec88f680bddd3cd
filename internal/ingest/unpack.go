package ingest

import (
	"context"
	"iter"
	"slices"
	"time"

	"garage/internal/corpus"
	"garage/producers"
	"garage/store"
)

var errTooDeep = corpus.Refuse(corpus.Rejected, "containers are nested deeper than the limit of %d", corpus.MaxContainerDepth)

// unpack reconciles a container's members and settles the container. Its row says "waiting" until they are all
// committed, so an interrupted listing is taken up again. It returns when a member next wants another look.
func (t *turn) unpack(ctx context.Context, w *work, listing iter.Seq2[producers.Candidate, error]) (retryAt time.Time, err error) {
	if len(w.at.Members) >= corpus.MaxContainerDepth {
		w.fail(errTooDeep)
		return retryAt, nil
	}
	w.reading.Container = true
	known, err := t.storeAsWaiting(ctx, w)
	if err != nil {
		return retryAt, err
	}

	var job []work
	var jobSize, members int64
	settleJob := func() error {
		due, err := t.settleAll(ctx, job)
		job, jobSize, retryAt = nil, 0, earlier(retryAt, due)
		return err
	}
	var listingErr error
	for candidate, err := range listing {
		if listingErr = err; err != nil {
			break
		}
		member := w.member(candidate, known[candidate.Key])
		if members++; t.isForgotten(member.at) || w.rules.Excludes(member.at, false) {
			continue
		}
		delete(known, candidate.Key)
		if candidate.Stat.Size > *member.room {
			listingErr = producers.ErrBomb
			break
		}
		if t.isUnchanged(&member) {
			t.tally(member.known, true)
			retryAt = earlier(retryAt, member.known.RetryAt)
			continue
		}
		t.recall(&member)
		if job, jobSize = append(job, member), jobSize+member.content.Size(); len(job) >= jobFiles || jobSize >= jobBytes {
			if err := settleJob(); err != nil {
				return retryAt, err
			}
		}
	}
	if err := settleJob(); err != nil {
		return retryAt, err
	}

	switch {
	case listingErr != nil:
		w.fail(listingErr)
		return retryAt, nil
	case w.settled():
	case members == 0:
		w.fail(corpus.Refuse(corpus.NoText, "it holds no files, or only hidden ones"))
	default:
		w.reading.Outcome = corpus.Indexed
	}
	var batch store.Batch
	for _, missing := range known {
		batch.Gone = appendLive(batch.Gone, missing)
	}
	return retryAt, t.submit(ctx, &batch, w.known)
}

// storeAsWaiting stores the container, makes that row w.known, and returns the stored members by key.
func (t *turn) storeAsWaiting(ctx context.Context, w *work) (map[string]*corpus.Item, error) {
	members := map[string]*corpus.Item{}
	if w.known != nil {
		children, err := t.store.Children(ctx, w.known.ID)
		if err != nil {
			return nil, err
		}
		for _, child := range children[w.known.ID] {
			members[child.Key] = child
		}
	}
	unfinished := *w
	unfinished.reading = corpus.Reading{Type: w.reading.Type, Container: true, Outcome: corpus.Waiting, Reason: "its members are being read"}
	waiting := t.itemOf(&unfinished)
	if waiting.RetryAt = time.Now(); w.known != nil {
		waiting.Attempts = w.known.Attempts
	}
	var batch store.Batch
	was := w.known
	w.known = t.put(&batch, waiting, was)
	return members, t.submit(ctx, &batch, w.parent, was)
}

func (p *plan) isForgotten(member corpus.Location) bool {
	uris := p.forgotten[member.Path]
	return uris != nil && slices.Contains(uris, member.URI())
}
