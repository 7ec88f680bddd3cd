package ingest

import (
	"cmp"
	"context"
	"slices"
	"time"

	"garage/internal/corpus"
	"garage/store"
)

// readJob takes files through the pipeline.
func (t *turn) readJob(ctx context.Context, job []work) error {
	job = slices.DeleteFunc(job, func(w work) bool { return w.known != nil && !t.claim(w.known) })
	if err := t.recogniseByStat(ctx, job); err != nil {
		return err
	}
	for i := range job {
		t.recall(&job[i])
	}
	_, err := t.settleAll(ctx, job)
	return err
}

// settleAll extracts and stores loaded work, and releases it.
// It returns the earliest time at which any of the items wants another look, or the zero time.
func (t *turn) settleAll(ctx context.Context, job []work) (retryAt time.Time, err error) {
	defer func() {
		for i := range job {
			if job[i].release != nil {
				job[i].release()
			}
		}
	}()
	if err := t.recogniseByHash(ctx, job); err != nil {
		return retryAt, err
	}
	var batch store.Batch
	var basis []*corpus.Item
	for i := range job {
		w := &job[i]
		var membersRetryAt time.Time
		if !w.settled() {
			if members := t.open(ctx, w); members != nil {
				t.keepPictures(w)
				membersRetryAt, err = t.unpack(ctx, w, members)
			}
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return retryAt, err
		}
		item := t.itemOf(w)
		item.RetryAt = earlier(item.RetryAt, membersRetryAt)
		if err := t.dropChildren(ctx, &batch, w.known, &item); err != nil {
			return retryAt, err
		}
		if w.text != nil {
			batch.Texts = append(batch.Texts, w.text)
		}
		t.tally(t.put(&batch, item, w.known), false)
		retryAt, basis = earlier(retryAt, item.RetryAt), append(basis, w.parent, w.known)
	}
	return retryAt, t.submit(ctx, &batch, basis...)
}

func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// dropChildren deals with a folder or container whose place a plain file has taken.
func (t *turn) dropChildren(ctx context.Context, batch *store.Batch, was, is *corpus.Item) error {
	if was == nil || is.Container || !was.Container && was.Kind != corpus.Folder {
		return nil
	}
	children, err := t.store.Children(ctx, was.ID)
	batch.Gone = appendLive(batch.Gone, children[was.ID]...)
	return err
}
