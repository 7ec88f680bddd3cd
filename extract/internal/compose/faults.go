package compose

import (
	"errors"
	"io"

	"garage/internal/corpus"
)

// ErrPassword is the verdict on a document that cannot be read without its password.
var ErrPassword = corpus.Refuse(corpus.Encrypted, "it is protected by a password; save a copy without one")

// Salvage keeps the text of a file despite its fault, and refuses one that gave none. An empty fault changes nothing.
func Salvage(e *corpus.Extraction, fault string) (*corpus.Extraction, error) {
	if fault == "" {
		return e, nil
	}
	if len(e.Text) == 0 {
		return nil, corpus.Refuse(corpus.Failed, "%s", fault)
	}
	AddCaveat(e, "partial: "+fault)
	return e, nil
}

// Watch returns a reader that also hands the errors of the disk to failed,
// since libraries report those and the faults of the content alike.
func Watch(blob corpus.Blob, failed func(error)) *io.SectionReader {
	return io.NewSectionReader(watched{blob.Reader(), failed}, 0, blob.Size())
}

type watched struct {
	source io.ReaderAt
	failed func(error)
}

func (w watched) ReadAt(p []byte, offset int64) (int, error) {
	n, err := w.source.ReadAt(p, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		w.failed(err)
	}
	return n, err
}
