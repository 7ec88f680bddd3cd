package apple_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"howett.net/plist"

	"garage/extract/extracttest"
	"garage/internal/corpus"
)

func read(t *testing.T, name, content, want string) *corpus.Extraction {
	t.Helper()
	e, err := extracttest.Extract(t, name, []byte(content), nil)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	if string(e.Text) != want {
		t.Fatalf("%s: got %q, want %q", name, e.Text, want)
	}
	return e
}

func document(t testing.TB, objects string) string {
	return zipOf(t, files{"Index/Document.iwa": framed(objects)})
}

func TestPagesAsFileAndAsBundle(t *testing.T) {
	single := document(t, pagesObjects)
	for _, content := range []string{single, zipOf(t, files{"Index.zip": single}), zipOf(t, files{"a.pages/Index.zip": single})} {
		e := read(t, "a.pages", content,
			"Plan\n\n😀 kept new\n\nInline box\n\nEnd\n\nFloating box\n\nA footnote\n\nHeader\n\nFooter\n\nWhy?\n\nBecause.\n\nnew\n\nold")
		if !slices.Equal(e.Headings, []corpus.Heading{{Level: 2, Text: "Plan"}}) || e.Caveat != "" || len(e.Comments) != 4 {
			t.Fatalf("got %v, %v and caveat %q", e.Headings, e.Comments, e.Caveat)
		}
		first, deleted := e.Comments[0], e.Comments[3]
		if first.Author != "Ann" || first.Anchor != "kept" || !first.Time.Equal(time.Date(2001, 1, 2, 0, 0, 0, 0, time.UTC)) ||
			e.Comments[1].Parent != 1 || e.Comments[2].Kind != corpus.Insertion || deleted.Kind != corpus.Deletion || deleted.Author != "Ann" {
			t.Errorf("got %+v", e.Comments)
		}
	}
}

func TestKeynoteFollowsTheOutline(t *testing.T) {
	e := read(t, "a.key", document(t, keynoteObjects), "Welcome\n\nSpeak up\n\nThanks")
	if !slices.Equal(e.Places, []corpus.Place{{Label: "slide 1"}, {Offset: 19, Label: "slide 2"}}) || len(e.Headings) != 1 {
		t.Errorf("got %v and %v", e.Places, e.Headings)
	}
}

func TestNumbersCells(t *testing.T) {
	e := read(t, "a.numbers", document(t, numbersObjects),
		"Costs\n\nRent\n\nFlat\t\ttwo lines\n-123.45\t2001-02-01\tTRUE\t1h30m0s\nFlat\t0.8\tPaid\n\nLate")
	if e.Places[0].Label != "Costs" || e.Comments[0].Anchor != "Rent!B2" {
		t.Errorf("got %v and %v", e.Places, e.Comments)
	}
}

func gzipped(t *testing.T, content string) string {
	var buffer bytes.Buffer
	w := gzip.NewWriter(&buffer)
	if _, err := w.Write([]byte(content)); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return buffer.String()
}

func TestOlderFormat(t *testing.T) {
	for _, members := range []files{{"index.xml": olderPages}, {"index.xml.gz": gzipped(t, olderPages)}} {
		e := read(t, "a.pages", zipOf(t, members), "Plan\n\none two\n\nDay\t\t2001-01-02 01:00\n\t0.6\n\nEnd\n\nA footnote\n\nHeader\n\nWhy?")
		if e.Title != "Report" || e.Headings[0].Text != "Plan" || e.Comments[0].Anchor != "two" || e.Caveat != "" {
			t.Errorf("got %+v", e)
		}
	}
	show := `<key:presentation><key:theme-list><sf:p>Master</sf:p></key:theme-list><key:slide-list><key:slide/>
<key:slide><key:notes><sf:p>Speak up</sf:p></key:notes></key:slide></key:slide-list></key:presentation>`
	if e := read(t, "a.key", zipOf(t, files{"index.apxl": show}), "Speak up"); e.Places[0].Label != "slide 2" {
		t.Errorf("got %v", e.Places)
	}
}

func TestDamageCostsOnlyWhatIsLost(t *testing.T) {
	cut := framed(keynoteObjects)
	for want, members := range map[string]files{
		"Welcome\n\nSpeak up\n\nThanks": {"Index/Document.iwa": cut, "Index/Other.iwa": cut[:50]},
		"Start":                         {"index.xml": "<document><text-storage><p>Start</p><p"},
	} {
		if e := read(t, "a.key", zipOf(t, members), want); !strings.Contains(e.Caveat, "damaged") {
			t.Errorf("got caveat %q", e.Caveat)
		}
	}
}

func TestRefusals(t *testing.T) {
	whole := document(t, pagesObjects)
	for _, c := range []struct {
		name, content string
		want          corpus.Outcome
	}{
		{"locked.pages", zipOf(t, files{".iwpv2": "verifier", "Index/Document.iwa": "cipher"}), corpus.Encrypted},
		{"cut.pages", whole[:len(whole)/2], corpus.Failed},
		{"other.pages", zipOf(t, files{"a.txt": "text"}), corpus.Failed},
		{"bomb.pages", zipOf(t, files{"Index/Document.iwa": "\x00\x05\x00\x00\xff\xff\xff\xff\x07"}), corpus.Rejected},
		{"blank.pages", document(t, object(1, 10000)), corpus.NoText},
		{"empty.rtfd", zipOf(t, files{}), corpus.Failed},
		{"cut.webarchive", "bplist00\x00\x01\x02\x03\x04\x05", corpus.Failed},
	} {
		_, err := extracttest.Extract(t, c.name, []byte(c.content), nil)
		if refusal, ok := errors.AsType[*corpus.RefusalError](err); !ok || refusal.Outcome != c.want {
			t.Errorf("%s: got %v, want %v", c.name, err, c.want)
		}
	}
}

func TestRTFD(t *testing.T) {
	e := read(t, "a.rtfd", zipOf(t, files{"TXT.rtf": `{\rtf1\ansi Caf\'e9}`, "scan.pdf": "pages", "._scan.pdf": "x", ".DS_Store": "x"}), "Café")
	if got := fmt.Sprintf("%s", e.Attachments); got != "[{scan.pdf pages}]" {
		t.Errorf("got %s", got)
	}
}

func TestWebArchive(t *testing.T) {
	type resource struct {
		WebResourceData                                                  []byte
		WebResourceMIMEType, WebResourceTextEncodingName, WebResourceURL string
	}
	type archive struct {
		WebMainResource     resource
		WebSubframeArchives []archive `plist:",omitempty"`
	}
	saved := archive{resource{[]byte("<title>Home</title>\xec\xe8\xf0<script>"), "text/html", "windows-1251", ""}, []archive{
		{WebMainResource: resource{[]byte("<h2>Frame</h2>"), "text/html", "", ""}},
		{WebMainResource: resource{[]byte("pages"), "application/pdf", "", "https://example.org/a.pdf?b=c"}},
	}}
	for _, form := range []int{plist.BinaryFormat, plist.XMLFormat} {
		data, err := plist.Marshal(saved, form)
		if err != nil {
			t.Fatal(err)
		}
		e := read(t, "a.webarchive", string(data), "Home\nмир\n\nFrame")
		if e.Title != "Home" || len(e.Headings) != 1 || len(e.Attachments) != 1 || e.Attachments[0].Name != "a.pdf" {
			t.Errorf("got %+v", e)
		}
	}
}

func FuzzIWork(f *testing.F) {
	for _, seed := range []string{pagesObjects, keynoteObjects, numbersObjects, olderPages} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		for _, file := range []string{document(t, content), zipOf(t, files{"Index/Document.iwa": content}), zipOf(t, files{"index.xml": content})} {
			if _, err := extracttest.Extract(t, "a.pages", []byte(file), nil); err != nil && strings.Contains(err.Error(), "crashed") {
				t.Error(err)
			}
		}
	})
}
