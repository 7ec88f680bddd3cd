// Package extract identifies files and reads their text, through one table of formats and one registry of extractors.
package extract

import (
	"bytes"
	"cmp"
	"context"
	"errors"

	"garage/internal/corpus"
)

// Options are the settings of a source that bear on extraction.
type Options struct {
	// Encoding is the encoding of text that is not UTF-8 and declares none. It may be empty.
	Encoding string
	// OCR and Alive are those of corpus.Input. Either may be nil.
	OCR   func(context.Context, corpus.Picture) (string, error)
	Alive func()
}

// Extract reads a blob as the given format. The result keeps the contract of corpus.Extraction and holds no
// private key. Its text is nil only if it has pictures or attachments.
// A verdict on the content is a *corpus.RefusalError; any other error comes from the blob or ctx.
func Extract(ctx context.Context, format Format, blob corpus.Blob, options Options) (*corpus.Extraction, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	reader, readable := extractorFor(format.Type)
	switch {
	case format.storage == secret:
		return nil, refuseSecret(format.Label)
	case blob.Size() == 0 && format.needsOpening():
		return nil, corpus.Refuse(corpus.NoText, "the file is empty")
	case format.Type == Binary:
		return nil, corpus.Refuse(corpus.Unsupported, "binary data of no known format")
	case !readable:
		return nil, refuseUnread(format)
	}
	extraction, err := run(ctx, reader, blob, options)
	if refusal, ok := errors.AsType[*corpus.RefusalError](err); ok {
		return nil, &corpus.RefusalError{Outcome: refusal.Outcome, Reason: cleanLine(refusal.Reason, maxReasonBytes)}
	}
	return extraction, err
}

func run(ctx context.Context, e corpus.Extractor, blob corpus.Blob, options Options) (extraction *corpus.Extraction, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			extraction, err = nil, corpus.Refuse(corpus.Failed, "the %s extractor crashed on this file: %v", e.Name, cause)
		}
	}()
	if e.Parse != nil {
		extraction, err = parseText(e.Parse, blob, options)
	} else {
		input := corpus.Input{Blob: blob, Decode: options.decodeEmbedded, OCR: options.OCR, Alive: options.Alive}
		if input.Alive == nil {
			input.Alive = func() {}
		}
		extraction, err = e.Read(ctx, input)
	}
	if err != nil {
		return nil, err
	}
	enforceText(extraction)
	if err := withholdSecrets(extraction); err != nil {
		return nil, err
	}
	enforceMetadata(extraction)
	if isBlank(extraction.Text) {
		if extraction.ScannedPages+extraction.Pictures+len(extraction.Attachments) == 0 {
			return nil, corpus.Refuse(corpus.NoText, "%s", cmp.Or(extraction.Caveat, "the file holds no text"))
		}
		extraction.Text = nil
	}
	return extraction, nil
}

func isBlank(text []byte) bool { return len(bytes.TrimSpace(text)) == 0 }
