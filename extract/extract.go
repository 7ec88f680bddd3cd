// Package extract identifies files and reads their text, through one table of formats and one registry of extractors.
package extract

import (
	"bytes"
	"context"
	"errors"

	"garage/internal/corpus"
)

// Options are the settings of a source that bear on extraction.
type Options struct {
	// Encoding is the encoding of text that is not UTF-8 and has no byte-order mark. It may be empty.
	Encoding string
}

// Extract reads a blob as the given format. The result keeps the contract of corpus.Extraction and holds no
// private key. A verdict on the content is a *corpus.RefusalError; any other error comes from the blob or ctx.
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
		return nil, corpus.Refuse(corpus.Unsupported, "Garage does not read this format (%s)", format.Label)
	}
	extraction, err := reader.run(ctx, blob, options)
	if refusal, ok := errors.AsType[*corpus.RefusalError](err); ok {
		return nil, &corpus.RefusalError{Outcome: refusal.Outcome, Reason: cleanLine(refusal.Reason, maxReasonBytes)}
	}
	return extraction, err
}

func (e extractor) run(ctx context.Context, blob corpus.Blob, options Options) (extraction *corpus.Extraction, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			extraction, err = nil, corpus.Refuse(corpus.Failed, "the %s extractor crashed on this file: %v", e.name, cause)
		}
	}()
	if extraction, err = e.read(ctx, blob, options); err != nil {
		return nil, err
	}
	enforceText(extraction)
	if err := withholdSecrets(extraction); err != nil {
		return nil, err
	}
	enforceMetadata(extraction)
	if isBlank(extraction.Text) {
		return nil, corpus.Refuse(corpus.NoText, "the file holds no text")
	}
	return extraction, nil
}

func isBlank(text []byte) bool { return len(bytes.TrimSpace(text)) == 0 }
