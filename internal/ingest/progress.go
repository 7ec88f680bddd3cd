package ingest

import (
	"context"
	"sync/atomic"
	"time"

	"garage/internal/corpus"
	"garage/producers"
)

// estimateAfter spares a short scan the second walk that counting takes.
const estimateAfter = time.Second

// Progress may be read while a scan writes it.
type Progress struct {
	files, bytes, total, opened atomic.Int64
}

// Files is how many files have been dealt with.
func (p *Progress) Files() int64 { return p.files.Load() }

// Opened is how many files and members had to be opened.
func (p *Progress) Opened() int64 { return p.opened.Load() }

// Bytes is how much has been read.
func (p *Progress) Bytes() int64 { return p.bytes.Load() }

// Total is about how many files there are, or zero until they have been counted.
func (p *Progress) Total() int64 {
	if total := p.total.Load(); total > 0 {
		return max(total, p.Files())
	}
	return 0
}

// estimate counts the files below the roots, but only while a scan is reading: one that is not will soon be done.
func (p *Progress) estimate(ctx context.Context, policy *producers.Policy, roots []string) {
	for p.Opened()*10 <= p.Files() {
		select {
		case <-ctx.Done():
			return
		case <-time.After(estimateAfter):
		}
	}
	var total int64
	var count func(path string, rules *producers.Rules)
	count = func(path string, rules *producers.Rules) {
		listing, err := producers.List(path, rules, nil)
		if err != nil || ctx.Err() != nil {
			return
		}
		for _, entry := range listing.Entries {
			if entry.Kind == corpus.Folder {
				count(producers.Join(path, entry.Key), listing.Rules)
			} else {
				total++
			}
		}
	}
	for _, root := range roots {
		count(root, policy.Rules(root))
	}
	p.total.Store(total)
}
