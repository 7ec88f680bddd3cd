//go:build cgo

// Command garage-ocr is the worker that reads pictures, and the only program linked to Tesseract.
// The daemon starts it with the languages as arguments.
package main

import (
	"context"
	"fmt"
	"os"

	"garage/extract"
	"garage/extract/ocr"
	"garage/extract/worker"
	"garage/internal/corpus"
)

func main() {
	if !worker.Asked() {
		fmt.Fprintln(os.Stderr, "garage-ocr is started by garage; keep it in the same folder")
		os.Exit(2)
	}
	engine, err := ocr.New(os.Args[2:])
	worker.Serve(func(ctx context.Context, format extract.Format, blob corpus.Blob, options extract.Options) (*corpus.Extraction, error) {
		options.OCR, engine.Alive = engine.Read, options.Alive
		return extract.Extract(ctx, format, blob, options)
	}, err)
}
