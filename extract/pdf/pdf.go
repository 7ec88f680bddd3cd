// Package pdf reads PDF files through PDFium.
package pdf

import (
	"context"
	"errors"

	"garage/extract/internal/compose"
	"garage/extract/internal/media"
	"garage/extract/pdf/internal/pdfium"
	"garage/internal/corpus"
)

// Extractors returns the extractor of PDF.
func Extractors() []corpus.Extractor {
	return []corpus.Extractor{{Name: "pdf", Version: 1, Types: []corpus.MediaType{media.PDF}, Read: read}}
}

func read(ctx context.Context, input corpus.Input) (*corpus.Extraction, error) {
	damage, err := describeDamage(input.Blob)
	if err != nil {
		return nil, err
	}
	document, err := pdfium.Open(input.Reader())
	isBroken := errors.Is(err, pdfium.ErrFormat)
	if isBroken {
		document, err = salvage(input.Blob)
	}
	switch {
	case errors.Is(err, pdfium.ErrPassword):
		return nil, compose.ErrPassword
	case errors.Is(err, pdfium.ErrSecurity):
		return nil, corpus.Refuse(corpus.Encrypted, "the PDF is locked by a certificate or by rights management")
	case errors.Is(err, pdfium.ErrFormat), errors.Is(err, pdfium.ErrTrap):
		return nil, corpus.Refuse(corpus.Failed, "the PDF is %s: %v", damage, err)
	case err != nil:
		return nil, err
	}
	defer document.Close()
	isBroken = isBroken || damage == truncated && document.WasRebuilt()

	r := newReader(ctx, input, document)
	e, err := r.readAll(ctx)
	if err != nil {
		return nil, err
	}
	isEmpty := len(e.Text)+e.ScannedPages+e.Pictures+len(e.Attachments) == 0
	switch {
	case isEmpty && r.traps > 0:
		return nil, corpus.Refuse(corpus.Failed, "the PDF is %s or too complex: %v", damage, pdfium.ErrTrap)
	case isEmpty && (isBroken || r.pagesRead == 0):
		return nil, corpus.Refuse(corpus.Failed, "the PDF is %s: none of its pages can be read", damage)
	case isBroken:
		compose.AddCaveat(e, "partial: the file is "+string(damage))
	}
	return e, nil
}
