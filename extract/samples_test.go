package extract

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestSamples reads the files that formats/expected.tsv lists under $GARAGE_SAMPLES, as text, HTML or
// tables. A phrase may be missing only where the outcome asks for the encoding.
func TestSamples(t *testing.T) {
	if os.Getenv("GARAGE_SAMPLES") == "" {
		t.Skip("GARAGE_SAMPLES is unset")
	}
	samples := os.DirFS(filepath.Join(os.Getenv("GARAGE_SAMPLES"), "formats"))
	read := func(name string) string {
		data, err := fs.ReadFile(samples, name)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	fold := func(s string) string { return strings.ToLower(strings.Join(strings.Fields(s), " ")) }
	found := 0
	for line := range strings.Lines(read("expected.tsv")) {
		row := strings.Split(line, "\t")
		name, phrase := row[0], row[2]
		if format, _ := ByName(name); format.Type != PlainText && format.Family != HTML && format.Family != Table {
			continue
		}
		e, err := extractFile(t, name, read(name), "")
		switch {
		case err == nil && strings.Contains(fold(string(e.Text)), fold(phrase)):
			found++
		case err == nil && strings.Contains(e.Caveat, encodingRemedy), err != nil && strings.Contains(err.Error(), encodingRemedy):
			t.Logf("%s needs its encoding named for %q", name, phrase)
		default:
			t.Errorf("%s lacks %q (error: %v)", name, phrase, err)
		}
	}
	if found == 0 {
		t.Error("no sample was read")
	}
	t.Logf("found %d phrases", found)
}
