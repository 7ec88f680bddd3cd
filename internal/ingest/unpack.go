package ingest

import (
	"context"
	"slices"
	"time"

	"garage/internal/corpus"
	"garage/producers"
	"garage/store"
)

// unpacking is shared by everything inside one file.
type unpacking struct {
	// room is how many more bytes may be unpacked.
	room int64
}

var (
	errTooDeep = corpus.Refuse(corpus.Rejected, "containers are nested deeper than the limit of %d", corpus.MaxContainerDepth)
	errBomb    = corpus.Refuse(corpus.Rejected, "its archive unpacks to over the limit of %d times its size", corpus.MaxUnpackRatio)
)

// unpack reconciles a container's members and settles the container. Its row says "waiting" until they are all
// committed, so an interrupted listing is taken up again. It returns when a member next wants another look.
func (t *turn) unpack(ctx context.Context, w *work, within *unpacking) (retryAt time.Time, err error) {
	if len(w.at.Members) >= corpus.MaxContainerDepth {
		w.fail(errTooDeep)
		return retryAt, nil
	}
	if within == nil {
		within = &unpacking{room: w.Stat.Size * corpus.MaxUnpackRatio}
	}
	known, err := t.openContainer(ctx, w)
	if err != nil {
		return retryAt, err
	}

	var job []work
	var jobSize, members int64
	settleJob := func() error {
		due, err := t.settleAll(ctx, job, within)
		job, jobSize, retryAt = nil, 0, earlier(retryAt, due)
		return err
	}
	container, _ := producers.ContainerFor(w.format.Type)
	var listingErr error
	for candidate, err := range container.Members(w.content) {
		if listingErr = err; err != nil {
			break
		}
		member := work{Candidate: candidate, source: w.source, parent: w.known, at: w.at.Inside(candidate.Key), known: known[candidate.Key]}
		if members++; t.isForgotten(member.at) {
			continue
		}
		delete(known, candidate.Key)
		if candidate.Stat.Size > within.room {
			member.Refusal = errBomb
		} else {
			within.room -= candidate.Stat.Size
		}
		if t.isUnchanged(&member) {
			t.tally(member.known, true)
			retryAt = earlier(retryAt, member.known.RetryAt)
			continue
		}
		t.load(&member)
		if job, jobSize = append(job, member), jobSize+member.Stat.Size; len(job) >= jobFiles || jobSize >= jobBytes {
			if err := settleJob(); err != nil {
				return retryAt, err
			}
		}
	}
	if err := settleJob(); err != nil {
		return retryAt, err
	}

	w.reading.Outcome, w.reading.Reason = corpus.Indexed, ""
	if listingErr != nil {
		w.fail(listingErr)
		return retryAt, nil
	} else if members == 0 {
		w.fail(corpus.Refuse(corpus.NoText, "it holds no files, or only hidden ones"))
	}
	var batch store.Batch
	for _, missing := range known {
		batch.Gone = appendLive(batch.Gone, missing)
	}
	return retryAt, t.submit(ctx, &batch)
}

// openContainer stores the container as waiting, makes that row w.known, and returns the stored members by key.
func (t *turn) openContainer(ctx context.Context, w *work) (map[string]*corpus.Item, error) {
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
	w.reading.Container, w.reading.Outcome, w.reading.Reason = true, corpus.Waiting, "its members are being read"
	waiting := t.itemOf(w)
	waiting.Reading, waiting.RetryAt = w.reading, time.Now()
	if w.known != nil {
		waiting.Attempts = w.known.Attempts
	}
	var batch store.Batch
	w.known = t.put(&batch, waiting, w.known)
	return members, t.submit(ctx, &batch)
}

func (p *plan) isForgotten(member corpus.Location) bool {
	uris := p.forgotten[member.Path]
	return uris != nil && slices.Contains(uris, member.URI())
}
