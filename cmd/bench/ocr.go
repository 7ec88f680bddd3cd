package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"garage/internal/api"
)

const ocrMethod = "%d pages of as many files in `pdf`, chosen with a fixed seed, are rendered as grey PNG, half at 200 DPI and half at 300. " +
	"They are read in turn by `garage index` into an empty store, and by one call of `tesseract` with its defaults and OMP_THREAD_LIMIT=1; " +
	"median of %d. CPU time is user and system time of the whole process tree, for Garage less that of indexing an empty folder. " +
	"Recall is the share of the words that `pdftotext` gives for a page, whatever their case and order."

// reading is what a program made of the pages.
type reading struct {
	texts []string
	cpu   time.Duration
}

// ocrReader reads pages that are alone in their folder.
type ocrReader struct {
	name string
	read func(context.Context, []page) (reading, error)
}

func (b *bench) ocr(ctx context.Context) (*table, error) {
	if b.pdfs == "" {
		return nil, needsCorpus
	}
	progress("rendering %d pages", b.ocrPages)
	pages, err := renderPages(ctx, b.pdfs, filepath.Join(b.scratch, "pages"), b.ocrPages)
	if err != nil {
		return nil, err
	}
	readers := []ocrReader{{"Garage", b.readWithGarage}}
	if b.peers {
		readers = append(readers, ocrReader{tesseract, b.readWithTesseract})
	}
	times, recalls := make([]timings, len(readers)), make([]float64, len(readers))
	for run := range b.runs {
		for i, reader := range readers {
			progress("reading pages with %s, run %d of %d", reader.name, run+1, b.runs)
			got, err := reader.read(ctx, pages)
			if err != nil {
				return nil, err
			}
			times[i], recalls[i] = append(times[i], got.cpu), recall(pages, got.texts)
		}
	}
	name, results := fmt.Sprintf("%d pages", len(pages)), &table{method: fmt.Sprintf(ocrMethod, len(pages), b.runs), peer: tesseract}
	for i := range readers {
		seconds := times[i].median().Seconds()
		results.add(name, "CPU time", inSeconds, seconds)
		results.add(name, "pages per CPU second", asRate, float64(len(pages))/seconds)
		results.add(name, "word recall", asScore, recalls[i])
	}
	return results, nil
}

func (b *bench) readWithGarage(ctx context.Context, pages []page) (got reading, err error) {
	nothing, err := os.MkdirTemp(b.scratch, "empty-")
	if err != nil {
		return got, err
	}
	_, idle, err := b.indexWithOCR(ctx, nothing)
	if err != nil {
		return got, err
	}
	indexed, busy, err := b.indexWithOCR(ctx, filepath.Dir(pages[0].path))
	if err != nil {
		return got, err
	}
	for _, p := range pages {
		shown := new(api.GetDocumentResponse)
		if err := indexed.ask(ctx, shown, "show", p.path); err != nil {
			return got, err
		}
		got.texts = append(got.texts, shown.GetDocument().GetText())
	}
	got.cpu = busy - idle
	return got, nil
}

// indexWithOCR returns the CPU time that it took to fill an empty store. Pages left unread must not pass for speed.
func (b *bench) indexWithOCR(ctx context.Context, folder string) (garage, time.Duration, error) {
	made, err := b.emptyStore(ctx, b.contenders()[garageColumn], folder)
	if err != nil {
		return garage{}, 0, err
	}
	g, response := garage{b.garageBinary, made.home, folder}, new(api.IndexResponse)
	output, ended, err := g.command("index", "--json", folder).finish(ctx)
	if err != nil {
		return g, 0, err
	} else if err := garageJSON.Unmarshal(output, response); err != nil {
		return g, 0, fmt.Errorf("reading garage index: %w", err)
	} else if waiting := response.GetWaitingForOcr(); waiting > 0 {
		return g, 0, fmt.Errorf("%d pages still wait for OCR: %s", waiting, response.GetOcrProblem())
	}
	return g, ended.cpu(), nil
}

const tesseract = "tesseract"

func (b *bench) readWithTesseract(ctx context.Context, pages []page) (reading, error) {
	var paths strings.Builder
	for _, p := range pages {
		paths.WriteString(p.path + "\n")
	}
	list := filepath.Join(b.scratch, "pages.txt")
	if err := writeText(list, paths.String()); err != nil {
		return reading{}, err
	}
	output, ended, err := program{[]string{tesseract, list, "stdout"}, []string{"OMP_THREAD_LIMIT=1"}}.finish(ctx)
	if err != nil {
		return reading{}, err
	}
	texts := strings.Split(string(output), pageBreak)
	if len(texts) < len(pages) {
		return reading{}, fmt.Errorf("tesseract gave the text of only %d of %d pages", len(texts), len(pages))
	}
	return reading{texts, ended.cpu()}, nil
}
