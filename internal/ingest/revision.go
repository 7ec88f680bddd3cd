package ingest

import (
	"fmt"
	"hash/fnv"
	"sync"

	"garage/extract"
	"garage/internal/corpus"
	"garage/internal/ingest/chunk"
	"garage/internal/ingest/gate"
	"garage/producers"
)

// revisions names, for a type in a source, everything but the bytes that decides an outcome.
type revisions struct {
	plan  *plan
	mu    sync.Mutex
	known map[revisionKey]string
}

type revisionKey struct {
	source              corpus.SourceID
	actual, claimed     corpus.MediaType
	container, pictures bool
}

func newRevisions(p *plan) *revisions { return &revisions{plan: p, known: map[revisionKey]string{}} }

// of needs no I/O, so that a stat is enough to skip a file.
func (r *revisions) of(w *work, reading *corpus.Reading) string {
	claimed, _ := extract.ByName(w.at.Name())
	key := revisionKey{w.source.ID, reading.Type, claimed.Type, reading.Container, reading.OCR != corpus.NoPictures}
	r.mu.Lock()
	defer r.mu.Unlock()
	revision, known := r.known[key]
	if !known {
		revision = r.describe(w.source, key)
		r.known[key] = revision
	}
	if reading.Container {
		revision += " " + digest(r.plan.forgotten[w.at.Path], w.rules.OwnPatterns())
	}
	return revision
}

func (r *revisions) describe(source *corpus.Source, key revisionKey) string {
	revision := extract.Revision(key.actual)
	if container, ok := producers.ContainerFor(key.actual); ok {
		revision = container.Revision
	}
	// Members are looked at again only when their container is, so it stands for all that decides about them.
	if key.container {
		revision += " " + extract.RegistryRevision()
	}
	if ocr := r.plan.settings.OCR; key.pictures || key.container {
		revision += " ocr:" + digest(ocr.Enabled, ocr.Languages)
	}
	chunks := r.plan.settings.Chunks
	return revision + " " + digest(key.claimed, chunk.Version, chunks.Size, chunks.Overlap, gate.Version, source.QualityGate, source.Encoding)
}

func digest(values ...any) string {
	hash := fnv.New32a()
	fmt.Fprintln(hash, values...)
	return fmt.Sprintf("%08x", hash.Sum32())
}

func isContainer(mediaType corpus.MediaType) bool {
	_, ok := producers.ContainerFor(mediaType)
	return ok
}
