package ingest

import (
	"context"
	"iter"
	"sync"

	"garage/extract"
	"garage/extract/worker"
	"garage/internal/config"
	"garage/internal/corpus"
	"garage/internal/ingest/chunk"
	"garage/internal/ingest/gate"
	"garage/producers"
	"garage/store"
)

const (
	reasonWaitsForOCR = "it waits for OCR"
	reasonOCRIsOff    = "it holds only pictures, and ocr.enabled is false"
)

// reader takes work from bytes to text, without the store. It is safe for concurrent use.
type reader struct {
	chunks config.Chunks
	// ocrIsOn is the setting, and forOCR is set for the queue's own reader.
	ocrIsOn, forOCR bool
	revisions       *revisions
	parsers         *worker.Pool
	spoolDir        string
	meter           *Progress
	// large lets one goroutine at a time hold a large text file in memory.
	large sync.Mutex
}

func newReader(options Options, p *plan, meter *Progress) *reader {
	return &reader{
		chunks: p.settings.Chunks, ocrIsOn: p.settings.OCR.Enabled, revisions: newRevisions(p),
		parsers: options.Parsers, spoolDir: options.SpoolDir, meter: meter,
	}
}

// open extracts loaded work, and returns its members if it has any. Work that has only members stays unsettled.
func (r *reader) open(ctx context.Context, w *work) iter.Seq2[producers.Candidate, error] {
	if container, ok := producers.ContainerFor(w.format.Type); ok {
		return container.Members(w.content, w.at.Name())
	}
	if r.extract(ctx, w, r.parsers); len(w.attachments) > 0 {
		return producers.Attachments(w.attachments)
	}
	return nil
}

func (r *reader) extract(ctx context.Context, w *work, parsers *worker.Pool) {
	var extraction *corpus.Extraction
	var err error
	if extract.NeedsWorker(w.format.Type) && w.content.Size() > 0 {
		extraction, err = parsers.Extract(ctx, w.format, w.content, w.source.Encoding)
	} else {
		if w.content.Size() > smallBytes {
			r.large.Lock()
			defer r.large.Unlock()
		}
		extraction, err = extract.Extract(ctx, w.format, w.content, extract.Options{Encoding: w.source.Encoding})
	}
	if err == nil && w.source.QualityGate {
		err = gate.Check(w.format, extraction)
	}
	if err != nil {
		w.fail(err)
	} else {
		r.settle(w, extraction)
	}
}

// settle gives the work its text, and its place in the queue for OCR.
func (r *reader) settle(w *work, extraction *corpus.Extraction) {
	reading := &w.reading
	if w.attachments, reading.OCR = extraction.Attachments, r.ocrStateOf(w, extraction); isPlausible(extraction.Date) {
		reading.ContentDate = extraction.Date
	}
	switch {
	case extraction.Text != nil:
		w.text = store.EncodeText(extraction, chunk.Split(extraction, chunk.Options{Size: r.chunks.Size, Overlap: r.chunks.Overlap}))
		reading.Outcome, reading.Reason, reading.Text = corpus.Indexed, extraction.Caveat, w.text.ID
	case reading.OCR.Waits():
		reading.Outcome, reading.Reason = corpus.Waiting, reasonWaitsForOCR
	case len(w.attachments) == 0:
		reading.Outcome, reading.Reason = corpus.NoText, reasonOCRIsOff
	}
}

func (r *reader) ocrStateOf(w *work, extraction *corpus.Extraction) corpus.OCRState {
	switch {
	case extraction.ScannedPages+extraction.Pictures == 0:
		return corpus.NoPictures
	case !r.ocrIsOn:
		return corpus.PicturesSettled
	case extraction.ScannedPages > 0:
		return corpus.PagesWait
	case w.format.Family == extract.Image:
		return corpus.PictureWaits
	}
	return corpus.EmbeddedWait
}
