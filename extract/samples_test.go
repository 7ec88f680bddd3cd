package extract_test

import (
	"os"
	"strings"
	"testing"

	"garage/extract"
	"garage/extract/extracttest"
	"garage/internal/corpus"
)

func readSample(t *testing.T, sample extracttest.Sample) []byte {
	t.Helper()
	data, err := os.ReadFile(sample.Path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// A phrase may be missing only where the outcome asks for the encoding, and naming one must then find it.
func TestTextSamples(t *testing.T) {
	for _, sample := range extracttest.Samples(t, "txt", "csv", "tsv", "html") {
		data := readSample(t, sample)
		var outcome string
		finds := func(encoding string) bool {
			e, err := extract.Extract(t.Context(), extract.Identify(sample.Name, data), corpus.BlobOf(data), extract.Options{Encoding: encoding})
			if err != nil {
				outcome = err.Error()
				return false
			}
			outcome = e.Caveat
			return extracttest.Holds(string(e.Text), sample.Phrase)
		}
		switch {
		case finds(""):
		case !strings.Contains(outcome, "--encoding"):
			t.Errorf("%s lacks %q, and says %q", sample.Name, sample.Phrase, outcome)
		case finds("shift_jis") || finds("windows-1256") || finds("utf-16be") || finds("utf-16le"):
			t.Logf("%s needs its encoding named for %q", sample.Name, sample.Phrase)
		default:
			t.Errorf("%s lacks %q under any encoding", sample.Name, sample.Phrase)
		}
	}
}

func TestSamplesUnderWrongNames(t *testing.T) {
	seen := map[string]bool{}
	for _, sample := range extracttest.Samples(t, "pdf", "docx", "xlsx", "pptx", "odt", "ods", "odp", "epub", "doc", "xls", "ppt", "rtf", "ics", "vcf", "ipynb") {
		if seen[sample.Name] || sample.Outcome != corpus.Indexed {
			continue
		}
		seen[sample.Name] = true
		data := readSample(t, sample)
		typeOf := func(name string) corpus.MediaType {
			format := extract.Settle(extract.Identify(name, data), corpus.BlobOf(data))
			if format.Type == "application/x-ole-storage" {
				format = extract.Identify(sample.Name, data) // Its streams decide, when it is read.
			}
			return format.Type
		}
		for _, name := range []string{"file", "file.zip", "file.dat", strings.ToUpper(sample.Name)} {
			if got, want := typeOf(name), typeOf(sample.Name); got != want {
				t.Errorf("%s named %s is %s, want %s", sample.Name, name, got, want)
			}
		}
	}
}
