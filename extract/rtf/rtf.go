// Package rtf reads Rich Text Format.
package rtf

import (
	"bytes"
	"context"

	"garage/extract/internal/codepage"
	"garage/extract/internal/compose"
	"garage/extract/internal/flow"
	"garage/extract/internal/media"
	"garage/internal/corpus"
)

// Extractors returns the extractor of RTF.
func Extractors() []corpus.Extractor {
	return []corpus.Extractor{{Name: "rtf", Version: 1, Types: []corpus.MediaType{media.RTF}, Read: Read}}
}

const leadingSpace = "\uFEFF \t\r\n"

// Starts reports whether data begins as an RTF file does.
func Starts(data []byte) bool {
	const signature = `{\rtf`
	data = bytes.TrimLeft(data, leadingSpace)
	return bytes.EqualFold(data[:min(len(data), len(signature))], []byte(signature))
}

// Read reads one RTF file, as corpus.Extractor.Read does.
func Read(ctx context.Context, input corpus.Input) (*corpus.Extraction, error) {
	data, err := input.Head(input.Size())
	if err != nil {
		return nil, err
	}
	if !Starts(data) {
		return nil, corpus.Refuse(corpus.Failed, "damaged: it does not start as an RTF file does")
	}
	p := &parser{
		scanner: scanner{rest: bytes.TrimLeft(data, leadingSpace)[1:]}, input: input, document: flow.New(), gallery: flow.NewGallery(ctx, input),
		fontPages: map[int]codepage.Page{}, styleLevels: map[int]uint8{},
		annotations: annotations{ranges: map[string]markedRange{}},
	}
	p.group = group{story: p.document.Body, host: p.document.Body, fallbackLength: 1, character: character{font: defaultFont}}
	if err := p.run(ctx); err != nil {
		return nil, err
	}
	e, err := compose.Salvage(p.document.Finish(&p.result), p.fault)
	if err != nil {
		return nil, err
	}
	return e, p.gallery.Finish(e)
}
