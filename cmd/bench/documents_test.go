package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"garage/extract/office"
	"garage/internal/corpus"
)

func TestGeneratedOfficeFilesHoldDifferentNotes(t *testing.T) {
	notes := map[string]string{"empty": "\n"}
	for n := range 50 {
		notes[fmt.Sprint(n)] = fmt.Sprintf("Minutes\n\nOne two three four five six <R&D>\f said note%d.\n", n)
	}
	source, folder := folderWith(t, notes), t.TempDir()
	if err := generateOffice(t.Context(), source, folder, len(officeEndings)); err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for n, ending := range officeEndings {
		data, err := os.ReadFile(filepath.Join(folder, fmt.Sprintf("file-%d.%s", n, ending)))
		if err != nil {
			t.Fatal(err)
		}
		read, err := office.Extractors()[0].Read(t.Context(), corpus.Input{Blob: corpus.BlobOf(data), Alive: func() {}})
		if err != nil {
			t.Fatal(err)
		}
		_, rest, found := strings.Cut(string(read.Text), "One two three four five six <R&D> said ")
		note, _, _ := strings.Cut(rest, ".")
		if !found || seen[note] || read.Title != "Minutes" || read.Caveat != "" {
			t.Errorf("%s: got %q, titled %q, with caveat %q", ending, read.Text, read.Title, read.Caveat)
		}
		seen[note] = true
	}
	wantError(t, generateOffice(t.Context(), source, folder, 51), "lower -office")
}

func TestRecallCountsRepeatsPageByPage(t *testing.T) {
	pages := []page{{text: "The ﬁrst word, the example"}, {text: "on another page"}}
	if got := recall(pages, []string{"the first ward ex-\nample another", "page on"}); got != 5.0/8 {
		t.Errorf("got %v, want 5 of 8", got)
	}
}

func TestRecollMustHaveTheHelpersOfMeasuredTypes(t *testing.T) {
	const unmeasured = "Perl::Image::ExifTool (image/png)\n"
	for _, files := range []map[string]string{nil, {"missing": unmeasured}} {
		if err := (recoll{home: folderWith(t, files)}).checkHelpers(); err != nil {
			t.Error(err)
		}
	}
	_, err := recoll{home: folderWith(t, map[string]string{"missing": unmeasured + "pdftotext (application/pdf)\n"})}.documents(t.Context())
	wantError(t, err, "lacks pdftotext (application/pdf); install")
}
