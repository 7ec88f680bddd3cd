package apple

import (
	"cmp"
	"context"
	"path"

	"garage/extract/rtf"
	"garage/internal/corpus"
)

// readRTFD reads a bundle's text. Its other files are what was pasted into it.
func readRTFD(ctx context.Context, input corpus.Input) (*corpus.Extraction, error) {
	b, err := openBundle(input.Blob)
	if err != nil {
		return nil, err
	}
	e, body := &corpus.Extraction{}, b.find("TXT.rtf")
	if body == nil {
		b.damaged = true
	} else if data := b.read(body); len(data) > 0 {
		input.Blob = corpus.BlobOf(data)
		if e, err = rtf.Read(ctx, input); err != nil {
			return nil, cmp.Or(b.failure, err)
		}
	}
	for _, file := range b.files {
		if file == body {
			continue
		}
		if data := b.read(file); len(data) > 0 {
			e.Attachments = append(e.Attachments, corpus.Attachment{Name: path.Base(file.Name), Data: data})
		}
	}
	return b.verdict(e)
}
