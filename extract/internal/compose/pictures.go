package compose

import (
	"context"
	"errors"
	"fmt"

	"garage/internal/corpus"
)

// Pictures hands a document's scanned pages and embedded pictures to OCR, within their budgets.
// Without OCR it only counts them, and loads none.
type Pictures struct {
	ctx             context.Context
	input           corpus.Input
	pages, embedded int
	damaged         int
	err             error
}

// NewPictures starts the budgets of one document.
func NewPictures(ctx context.Context, input corpus.Input) *Pictures {
	return &Pictures{ctx: ctx, input: input}
}

// Page returns the text of a scanned page, or nothing.
func (p *Pictures) Page(load func() (corpus.Picture, error)) []byte {
	p.pages++
	return p.read(p.pages <= corpus.MaxScannedPages, load)
}

// IsIcon reports whether a picture of this size in pixels is an icon, a bullet or a rule.
func IsIcon(width, height int) bool {
	const leastSide, leastPixels = 20, 100 * 100
	return min(width, height) < leastSide || width*height < leastPixels
}

// Embedded returns the text of a picture, or nothing. Leave out those that repeat, and icons.
func (p *Pictures) Embedded(load func() (corpus.Picture, error)) []byte {
	p.embedded++
	return p.read(p.embedded <= corpus.MaxPictures, load)
}

// read lets a picture that cannot be loaded, or that OCR refuses, cost only itself.
func (p *Pictures) read(inBudget bool, load func() (corpus.Picture, error)) []byte {
	if !inBudget || p.input.OCR == nil || p.err != nil {
		return nil
	}
	picture, err := load()
	if err != nil {
		p.damaged++
		return nil
	}
	text, err := p.input.OCR(p.ctx, picture)
	if _, refused := errors.AsType[*corpus.RefusalError](err); refused {
		p.damaged++
	} else {
		p.err = err
	}
	p.input.Alive()
	return []byte(text)
}

// Finish records what is left for OCR, or what OCR left out. It returns the error of an OCR that could not run.
func (p *Pictures) Finish(e *corpus.Extraction) error {
	if p.input.OCR == nil {
		e.ScannedPages, e.Pictures = min(p.pages, corpus.MaxScannedPages), min(p.embedded, corpus.MaxPictures)
		return nil
	}
	if p.pages > corpus.MaxScannedPages {
		AddCaveat(e, fmt.Sprintf("partial: only the first %d of %d scanned pages were read", corpus.MaxScannedPages, p.pages))
	}
	if p.embedded > corpus.MaxPictures {
		AddCaveat(e, fmt.Sprintf("partial: only the first %d of %d pictures were read", corpus.MaxPictures, p.embedded))
	}
	if p.damaged > 0 {
		AddCaveat(e, fmt.Sprintf("partial: %d of its pictures could not be read", p.damaged))
	}
	return p.err
}
