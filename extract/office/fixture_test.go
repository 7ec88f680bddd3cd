package office_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"reflect"
	"strings"
	"testing"
	"time"

	"garage/extract/extracttest"
	"garage/internal/corpus"
)

// parts alternates names and contents.
type parts []string

func (p parts) with(more ...string) parts { return append(p[:len(p):len(p)], more...) }

func (p parts) zip() []byte { return p.pack(zip.Deflate) }

func (p parts) pack(method uint16) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for i := 0; i < len(p); i += 2 {
		w, _ := archive.CreateHeader(&zip.FileHeader{Name: p[i], Method: method})
		_, _ = w.Write([]byte(p[i+1]))
	}
	_ = archive.Close()
	return file.Bytes()
}

// links spells relationships from pairs of a kind and a target, which is also the id.
func links(pairs ...string) string {
	var all string
	for i := 0; i < len(pairs); i += 2 {
		all += fmt.Sprintf(`<Relationship Id=%[2]q Type="http://purl.oclc.org/ooxml/officeDocument/relationships/%[1]s" Target=%[2]q/>`, pairs[i], pairs[i+1])
	}
	return "<Relationships>" + all + "</Relationships>"
}

// openXML puts the main part where only its relationship leads.
func openXML(main string, pairs ...string) parts {
	return parts{"_rels/.rels", links("officeDocument", "/m/Main.xml"), "m/_rels/main.xml.rels", links(pairs...), "m/main.xml", main}
}

func picture(width, height int) string {
	var file strings.Builder
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height)))
	return file.String()
}

func read(t *testing.T, name string, file parts) *corpus.Extraction {
	t.Helper()
	e, err := extracttest.Extract(t, name, file.zip(), nil)
	if err != nil || e.Caveat != "" {
		t.Fatalf("%s: %v, %+v", name, err, e)
	}
	return e
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func wantRefusal(t *testing.T, name string, file []byte, outcome corpus.Outcome, cause string) {
	t.Helper()
	_, err := extracttest.Extract(t, name, file, nil)
	if refusal, ok := errors.AsType[*corpus.RefusalError](err); !ok || refusal.Outcome != outcome || !strings.Contains(refusal.Reason, cause) {
		t.Errorf("%s: got %v, want %s naming %q", name, err, outcome, cause)
	}
}

// outline spells each heading, and each place with the first line at its offset.
func outline(t *testing.T, e *corpus.Extraction) (lines []string) {
	t.Helper()
	for _, h := range e.Headings {
		if !strings.HasPrefix(strings.Join(strings.Fields(string(e.Text[h.Offset:])), " "), h.Text) {
			t.Errorf("heading %+v is not at its offset", h)
		}
		lines = append(lines, fmt.Sprint(h.Level, " ", h.Text))
	}
	for _, p := range e.Places {
		line, _, _ := strings.Cut(string(e.Text[p.Offset:]), "\n")
		lines = append(lines, p.Label+": "+line)
	}
	return lines
}

func comments(e *corpus.Extraction) (lines []string) {
	for _, c := range e.Comments {
		lines = append(lines, fmt.Sprintf("%s|%s|%s|%s|%d|%t|%s",
			c.Kind, c.Author, c.Time.UTC().Format(time.DateOnly), c.Anchor, c.Parent, c.Resolved, e.Text[c.Start:c.End]))
	}
	return lines
}
