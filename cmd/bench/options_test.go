package main

import (
	"io"
	"strings"
	"testing"
)

func TestBadFlagsAreExplained(t *testing.T) {
	t.Setenv("GARAGE_SAMPLES", "")
	t.Chdir(folderWith(t, map[string]string{"notes/a.txt": ""}))
	for args, want := range map[string]string{
		"-fast":                     "not defined",
		"notes":                     "not a flag",
		"-runs 0":                   "at least 1",
		"-only index,speed":         `no part "speed"`,
		"-corpus .":                 "code is not a folder",
		"-corpus . -folders notes,": "empty name",
		"-corpus . -folders notes":  "pdf is not a folder",
		"-retrieval notes":          "corpus.jsonl",
		"-garage notes/a.txt":       "not a program",
	} {
		_, err := parseOptions(strings.Fields(args), io.Discard)
		wantError(t, err, want)
	}
}

func TestPDFsAreIndexedButNotSearchedByDefault(t *testing.T) {
	corpus := folderWith(t, map[string]string{"notes/a": "", "code/a": "", "html/a": "", "pdf/a": ""})
	for folders, want := range map[string][2]string{"": {"notes code html pdf", "notes code html"}, "code": {"code", "code"}} {
		chosen, err := parseOptions([]string{"-garage=sh", "-only=index,search", "-corpus", corpus, "-folders", folders}, io.Discard)
		names := func(paths []string) string { return strings.ReplaceAll(strings.Join(paths, " "), corpus+"/", "") }
		if got := [2]string{names(chosen.indexed), names(chosen.folders)}; got != want {
			t.Errorf("-folders %q: got %q, %v, want %q", folders, got, err, want)
		}
	}
}

func TestPartsWithoutInputSaySo(t *testing.T) {
	needy, err := partsNamed("index,office,ocr,search,ranking")
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range needy {
		if report, err := part.report(t.Context(), options{}); !strings.HasPrefix(report, "Skipped: it needs -") {
			t.Errorf("%s: got %q, %v", part.name, report, err)
		}
	}
}
