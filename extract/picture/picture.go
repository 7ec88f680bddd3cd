// Package picture reads picture files by handing them to OCR. It decodes no pixels, so any program can link it.
package picture

import (
	"context"
	"fmt"
	"strings"

	"garage/extract/internal/compose"
	"garage/internal/corpus"
)

// PageBreak parts the pages in the text that OCR returns. One at the very end says that pages were left unread.
const PageBreak = "\f"

// Extractors returns the extractor of picture files.
func Extractors() []corpus.Extractor {
	return []corpus.Extractor{
		{Name: "picture", Version: 1, Read: read, Types: []corpus.MediaType{PNG, JPEG, TIFF, WebP, GIF, BMP, HEIC}},
	}
}

func read(ctx context.Context, input corpus.Input) (*corpus.Extraction, error) {
	head, err := input.Head(signatureBytes)
	if err != nil {
		return nil, err
	}
	extraction := &corpus.Extraction{Date: ReadEXIF(input.Blob, TypeOf(head)).Taken}
	if input.OCR == nil {
		extraction.Pictures = 1
		return extraction, nil
	}
	file, err := input.Head(input.Size())
	if err != nil {
		return nil, err
	}
	text, err := input.OCR(ctx, corpus.Picture{Encoded: file})
	if err != nil {
		return nil, err
	}
	pages := strings.Split(text, PageBreak)
	if len(pages) > corpus.MaxScannedPages {
		extraction.Caveat = fmt.Sprintf("partial: only the first %d pages were read", corpus.MaxScannedPages)
	} else if strings.HasSuffix(text, PageBreak) {
		extraction.Caveat = "partial: some of its pages are damaged or too large"
	}
	var w compose.Writer
	for i, page := range pages {
		if page = strings.TrimSpace(page); page != "" && len(pages) > 1 {
			w.Place(fmt.Sprintf("page %d", i+1))
		}
		w.Verbatim([]byte(page))
	}
	if w.Finish(extraction); len(extraction.Text) == 0 && extraction.Caveat == "" {
		return nil, corpus.Refuse(corpus.NoText, "OCR found no text in the picture")
	}
	return extraction, nil
}
