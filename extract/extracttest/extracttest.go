// Package extracttest holds what the tests of extractors share.
package extracttest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"garage/extract"
	"garage/internal/corpus"
)

// OCR is the type of corpus.Input's field.
type OCR = func(context.Context, corpus.Picture) (string, error)

// Extract identifies and reads a file in this process. The OCR may be nil.
func Extract(t testing.TB, name string, data []byte, ocr OCR) (*corpus.Extraction, error) {
	return extract.Extract(t.Context(), extract.Identify(name, data), corpus.BlobOf(data), extract.Options{OCR: ocr})
}

// Sample is a row of the samples' expected.tsv.
type Sample struct {
	// Name is relative to the samples, and Path absolute.
	Name, Path string
	Outcome    corpus.Outcome
	// Phrase must be found, and Where says in which part of the file: body, header, notes, comment, attachment or ocr.
	Phrase, Where string
}

// Samples returns the rows for some folders, such as "pdf", or for all. It skips the test if GARAGE_SAMPLES is unset.
func Samples(t testing.TB, folders ...string) []Sample {
	t.Helper()
	if os.Getenv("GARAGE_SAMPLES") == "" {
		t.Skip("GARAGE_SAMPLES is unset")
	}
	root := filepath.Join(os.Getenv("GARAGE_SAMPLES"), "formats")
	table, err := os.ReadFile(filepath.Join(root, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	var samples []Sample
	for line := range strings.Lines(string(table)) {
		row := strings.Split(line, "\t")
		folder, _, _ := strings.Cut(row[0], "/")
		if outcome, err := corpus.ParseOutcome(row[1]); err == nil && (folders == nil || slices.Contains(folders, folder)) {
			samples = append(samples, Sample{row[0], filepath.Join(root, row[0]), outcome, row[2], row[3]})
		}
	}
	if samples == nil {
		t.Fatalf("there are no samples in %v", folders)
	}
	return samples
}

// Holds reports whether the text has the phrase, apart from case, compatibility forms and white space.
func Holds(text, phrase string) bool {
	fold := func(s string) string {
		return strings.Join(strings.Fields(cases.Fold().String(norm.NFKC.String(s))), " ")
	}
	return strings.Contains(fold(text), fold(phrase))
}

// CheckSamples reads each sample of the folders without OCR, and checks its outcome and phrase. A phrase that
// needs OCR must leave something for it, and one in an attachment must leave an attachment.
func CheckSamples(t *testing.T, folders ...string) {
	t.Helper()
	for _, sample := range Samples(t, folders...) {
		data, err := os.ReadFile(sample.Path)
		if err != nil {
			t.Fatal(err)
		}
		e, err := Extract(t, sample.Name, data, nil)
		refusal, refused := errors.AsType[*corpus.RefusalError](err)
		var ok bool
		switch {
		case err != nil:
			ok = refused && refusal.Outcome == sample.Outcome
		case sample.Where == "ocr" || sample.Outcome == corpus.NoText && e.Text == nil:
			ok = e.ScannedPages+e.Pictures > 0
		case sample.Where == "attachment":
			ok = len(e.Attachments) > 0
		default:
			ok = sample.Outcome == corpus.Indexed && Holds(string(e.Text), sample.Phrase)
		}
		if !ok {
			t.Errorf("%s: want %s with %q in %s; the error is %v", sample.Name, sample.Outcome, sample.Phrase, sample.Where, err)
		}
	}
}
