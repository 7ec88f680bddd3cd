package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"garage/extract"
	"garage/extract/internal/compose"
	"garage/internal/corpus"
)

// Asked reports whether this process was started as a worker, and so must call Serve and nothing else.
func Asked() bool { return len(os.Args) > 1 && os.Args[1] == Argument }

// Extractor is extract.Extract, or something built on it.
type Extractor func(context.Context, extract.Format, corpus.Blob, extract.Options) (*corpus.Extraction, error)

// server is the worker's side of the conversation.
type server struct {
	requests chan request

	mu        sync.Mutex
	replies   *gob.Encoder
	lastAlive time.Time
}

// Serve reads files until its parent goes away, and then ends the process. If problem is not nil, it only
// tells the parent why it cannot.
func Serve(read Extractor, problem error) {
	s := &server{requests: make(chan request), replies: gob.NewEncoder(os.NewFile(repliesFD, "replies"))}
	if problem != nil {
		s.send(reply{Kind: ready, Problem: problem.Error()})
		os.Exit(1)
	}
	debug.SetMemoryLimit(DefaultLimits.Memory * 3 / 4)
	go s.listen()
	s.send(reply{Kind: ready, Revision: extract.RegistryRevision()})
	for r := range s.requests {
		blob := corpus.BlobOf(r.Block)
		if r.Job.Size > int64(len(r.Block)) {
			blob = corpus.BlobAt(&remoteFile{server: s, size: r.Job.Size, blocks: []block{{0, r.Block}}}, r.Job.Size)
		}
		s.send(resultOf(read(context.Background(), extract.FormatOf(r.Job.Type), blob, extract.Options{Encoding: r.Job.Encoding, Alive: s.alive})))
	}
}

// listen also ends a worker that is busy when its parent dies.
func (s *server) listen() {
	decoder := gob.NewDecoder(os.NewFile(requestsFD, "requests"))
	for {
		var r request
		if decoder.Decode(&r) != nil {
			os.Exit(0)
		}
		s.requests <- r
	}
}

func (s *server) send(r reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.replies.Encode(r) != nil {
		os.Exit(1) //nolint:gocritic // Nothing is left to unlock for.
	}
}

func (s *server) alive() {
	if time.Since(s.lastAlive) > 100*time.Millisecond {
		s.lastAlive = time.Now()
		s.send(reply{Kind: alive})
	}
}

func resultOf(extraction *corpus.Extraction, err error) reply {
	if refusal, ok := errors.AsType[*corpus.RefusalError](err); ok {
		return reply{Kind: done, Refusal: refusal}
	} else if err != nil {
		return reply{Kind: done, Problem: err.Error()}
	}
	total := 0
	for i, attachment := range extraction.Attachments {
		if total += len(attachment.Data); total > maxAttachmentBytes {
			extraction.Attachments = extraction.Attachments[:i]
			compose.AddCaveat(extraction, fmt.Sprintf("partial: its embedded files pass the limit of %d MiB", maxAttachmentBytes>>20))
			break
		}
	}
	return reply{Kind: done, Extraction: extraction}
}
