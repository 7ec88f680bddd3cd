package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	// pageBreak ends a page in the output of pdftotext, and parts two in that of tesseract.
	pageBreak = "\f"
	// leastPageWords keeps out covers and figures, and scans, whose words are not known.
	leastPageWords = 100
)

var resolutions = []string{"200", "300"}

// page is a picture, with the text that it shows.
type page struct{ path, text string }

// renderPages makes folder, with count pages of as many PDFs, the same in every run.
func renderPages(ctx context.Context, pdfs, folder string, count int) ([]page, error) {
	paths, err := shuffledFiles(pdfs)
	if err != nil {
		return nil, err
	}
	if err := os.Mkdir(folder, 0o700); err != nil {
		return nil, err
	}
	var pages []page
	random := seeded()
	for _, pdf := range paths {
		if !strings.EqualFold(filepath.Ext(pdf), ".pdf") {
			continue
		}
		text, _, err := program{args: []string{"pdftotext", pdf, "-"}}.run(ctx)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", pdf, err)
		}
		texts := strings.Split(strings.TrimSuffix(string(text), pageBreak), pageBreak)
		at := random.IntN(len(texts))
		if len(foldedWords(texts[at])) < leastPageWords {
			continue
		}
		number, stem := strconv.Itoa(at+1), filepath.Join(folder, fmt.Sprintf("page-%d", len(pages)))
		resolution := resolutions[len(pages)%len(resolutions)]
		render := program{args: []string{"pdftoppm", "-png", "-gray", "-singlefile", "-r", resolution, "-f", number, "-l", number, pdf, stem}}
		if _, _, err := render.run(ctx); err != nil {
			return nil, fmt.Errorf("%s: %w", pdf, err)
		}
		if pages = append(pages, page{stem + ".png", texts[at]}); len(pages) == count {
			return pages, nil
		}
	}
	return nil, fmt.Errorf("%s gave only %d pages of text; lower -pages", pdfs, len(pages))
}

// foldedWords joins a word that is broken at a line's end, as pdftotext does, so that neither side loses by leaving it.
func foldedWords(text string) []string {
	folded := strings.ToLower(norm.NFKC.String(strings.ReplaceAll(text, "-\n", "")))
	return strings.FieldsFunc(folded, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) })
}

// recall is the share of the pages' words, repeats included, that are in the text read from the same page.
func recall(pages []page, read []string) float64 {
	var found, all float64
	for i, p := range pages {
		left := map[string]int{}
		for _, word := range foldedWords(read[i]) {
			left[word]++
		}
		for _, word := range foldedWords(p.text) {
			if all++; left[word] > 0 {
				left[word]--
				found++
			}
		}
	}
	return found / all
}
