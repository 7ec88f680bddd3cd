// Package rtf reads Rich Text Format.
package rtf

import (
	"bytes"
	"context"

	"garage/extract/internal/codepage"
	"garage/extract/internal/compose"
	"garage/extract/internal/flow"
	"garage/internal/corpus"
)

// Extractors returns the extractor of RTF.
func Extractors() []corpus.Extractor {
	return []corpus.Extractor{{Name: "rtf", Version: 1, Types: []corpus.MediaType{"text/rtf"}, Read: Read}}
}

// Read reads one RTF file, as corpus.Extractor.Read does.
func Read(ctx context.Context, input corpus.Input) (*corpus.Extraction, error) {
	data, err := input.Head(input.Size())
	if err != nil {
		return nil, err
	}
	const signature = `{\rtf`
	data = bytes.TrimLeft(data, "\uFEFF \t\r\n")
	if !bytes.EqualFold(data[:min(len(data), len(signature))], []byte(signature)) {
		return nil, corpus.Refuse(corpus.Failed, "damaged: it does not start as an RTF file does")
	}
	p := &parser{
		scanner: scanner{rest: data[1:]}, input: input, document: flow.New(), gallery: flow.NewGallery(ctx, input),
		fontPages: map[int]codepage.Page{}, styleLevels: map[int]uint8{},
		annotations: annotations{ranges: map[string]markedRange{}},
	}
	p.group = group{story: p.document.Body, host: p.document.Body, fallbackLength: 1, character: character{font: defaultFont}}
	if err := p.run(ctx); err != nil {
		return nil, err
	}
	e := p.document.Finish(&p.result)
	if p.fault != "" {
		if len(e.Text) == 0 {
			return nil, corpus.Refuse(corpus.Failed, "%s", p.fault)
		}
		compose.AddCaveat(e, "partial: "+p.fault)
	}
	return e, p.gallery.Finish(e)
}
