package extract

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"garage/internal/corpus"
)

func extractFile(t *testing.T, name, content, encoding string) (*corpus.Extraction, error) {
	t.Helper()
	data := []byte(content)
	return Extract(t.Context(), Identify(name, data), corpus.BlobOf(data), Options{Encoding: encoding})
}

func wantRefusal(t *testing.T, err error, outcome corpus.Outcome, words string) {
	t.Helper()
	refusal, ok := errors.AsType[*corpus.RefusalError](err)
	if !ok || refusal.Outcome != outcome || !strings.Contains(refusal.Reason, words) {
		t.Errorf("got %#v, want a refusal as %v with %q", err, outcome, words)
	}
}

func TestDecoding(t *testing.T) {
	ascii := strings.Repeat("plain ", 1000)
	for _, c := range []struct{ what, name, content, encoding, want, caveat string }{
		{"late UTF-8", "a.txt", ascii + "café", "", ascii + "café", ""},
		{"UTF-8 against the setting", "a.txt", "café", "windows-1251", "café", ""},
		{"UTF-8 against a meta tag", "a.html", `<meta charset="koi8-r">café`, "", "café", ""},
		{"mark and line ends", "a.txt", "\uFEFFa\r\nb\rc", "", "a\nb\nc", ""},
		{"UTF-16 with a mark", "a.txt", "\xff\xfeh\x00\xe9\x00\r\x00\n\x00", "gbk", "hé\n", ""},
		{"UTF-16 by the setting", "a.txt", "\x00h\x00i", "utf-16be", "hi", ""},
		{"code page by the setting", "a.csv", "\xec\xe8\xf0", "windows-1251", "мир", ""},
		{"meta tag", "a.html", "<meta charset=latin1>caf\xe9", "", "café", ""},
		{"XML declaration", "a.xml", "<?xml version='1.0' encoding='windows-1251'?><a>\xec\xe8\xf0</a>", "", "мир", ""},
		{"meta tag against the setting", "a.html", "<META content='text/html; Charset=cp1251'>\xec\xe8\xf0", "gbk", "мир", ""},
		{"late meta tag", "a.html", "<!--" + ascii[:2000] + "--><meta charset=cp1251>\xec\xe8\xf0", "", "мир", ""},
		{"XML against the setting", "a.xml", "<?xml version='1.0' encoding='cp1251'?><a>\xec\xe8\xf0</a>", "gbk", "мир", ""},
		{"the setting against a disproved tag", "a.html", "<meta charset=utf-8>\xec\xe8\xf0", "cp1251", "мир", ""},
		{"the setting against an unknown tag", "a.html", "<meta charset=ansi>\xec\xe8\xf0", "cp1251", "мир", ""},
		{"seven-bit Japanese", "a.html", "<meta charset=iso-2022-jp>\x1b$BF|K\\\x1b(B", "", "日本", ""},
		{"assumed", "a.txt", "caf\xe9 \x80", "", "café €", "--encoding"},
		{"damaged UTF-8", "a.txt", "café" + ascii + "\xff", "", "café" + ascii + "\uFFFD", "not valid utf-8"},
		{"stray NUL", "a.txt", "café\x00au lait", "", "café au lait", ""},
		{"padding", "a.txt", "café" + strings.Repeat("\x00", 99), "", "café" + strings.Repeat(" ", 99), ""},
		{"colour codes", "a.txt", "\x1b[1;32mgreen\x1b[0m tea", "", "green tea", ""},
	} {
		e, err := extractFile(t, c.name, c.content, c.encoding)
		if err != nil {
			t.Errorf("%s: %v", c.what, err)
		} else if string(e.Text) != c.want || !strings.Contains(e.Caveat, c.caveat) || (e.Caveat == "") != (c.caveat == "") {
			t.Errorf("%s: got %q with caveat %q, want %q and %q", c.what, e.Text, e.Caveat, c.want, c.caveat)
		}
	}
}

func TestCheckEncoding(t *testing.T) {
	for label, valid := range map[string]bool{"": true, "Shift_JIS": true, "cp1251": true, "klingon": false, "iso-2022-kr": false} {
		if err := CheckEncoding(label); (err == nil) != valid {
			t.Errorf("CheckEncoding(%q) = %v", label, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		name, content string
		outcome       corpus.Outcome
		words         string
	}{
		{"a.txt", "", corpus.NoText, "empty"},
		{"a.pdf", "", corpus.NoText, "empty"},
		{"a.md", "\uFEFF \r\n\t", corpus.NoText, "no text"},
		{"a.html", "<script>run()</script>", corpus.NoText, "no text"},
		{"a.txt", "h\x00e\x00l\x00l\x00o\x00", corpus.Unsupported, "--encoding"},
		{"a.txt", "\x00\x00\x00", corpus.Unsupported, "binary"},
		{"a.bin", "\x01\x02\x03\x04\x05\x06\x00\x80", corpus.Unsupported, "binary"},
		{"a.mkv", "", corpus.Unsupported, "Matroska"},
		{"a.PST", "", corpus.Unsupported, "readpst"},
		{"a.wpd", "\xffWPC\x10\x00\x00\x00\x01\x0a\x02\x01", corpus.Unsupported, "LibreOffice"},
		{"id_rsa", "", corpus.Rejected, "private key"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := extractFile(t, c.name, c.content, "")
			wantRefusal(t, err, c.outcome, c.words)
		})
	}
}

func TestCleanTextIsNotCopied(t *testing.T) {
	data := []byte("# Café\n\ntext\n")
	e, err := Extract(t.Context(), Identify("a.md", data), corpus.BlobOf(data), Options{})
	if err != nil || &e.Text[0] != &data[0] {
		t.Errorf("the text was copied, or: %v", err)
	}
}

func TestReadErrorsPassThrough(t *testing.T) {
	shrunk := corpus.BlobAt(strings.NewReader("short"), 100)
	if _, err := Extract(t.Context(), FormatOf(PlainText), shrunk, Options{}); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}

func TestLongTextKeepsItsStart(t *testing.T) {
	data := bytes.Repeat([]byte("a"), corpus.MaxTextBytes+1)
	copy(data[corpus.MaxTextBytes-1:], "é")
	e, err := Extract(t.Context(), FormatOf(Log), corpus.BlobOf(data), Options{})
	if err != nil {
		t.Fatal(err)
	}
	if len(e.Text) != corpus.MaxTextBytes-1 || e.Caveat != partialCaveat {
		t.Errorf("got %d bytes with caveat %q", len(e.Text), e.Caveat)
	}
}

func runStub(t *testing.T, read func() *corpus.Extraction) (*corpus.Extraction, error) {
	t.Helper()
	stub := corpus.Extractor{Name: "stub", Read: func(context.Context, corpus.Input) (*corpus.Extraction, error) { return read(), nil }}
	return run(t.Context(), stub, corpus.Blob{}, Options{})
}

func TestPanicIsARefusal(t *testing.T) {
	_, err := runStub(t, func() *corpus.Extraction { panic("out of range") })
	wantRefusal(t, err, corpus.Failed, "out of range")
}

func TestContractIsEnforcedOnAnyExtractor(t *testing.T) {
	e, err := runStub(t, func() *corpus.Extraction {
		return &corpus.Extraction{
			Text:     []byte("a\r\n\xffb\r\nHead\x00\r\nPage"),
			Title:    " x\x00\n\xffy " + strings.Repeat("é", 1000),
			Authors:  []string{"Ann", " ", "Ann\n"},
			Headings: []corpus.Heading{{Offset: 7, Level: 1, Text: "Head\x00"}, {Offset: 99, Level: 1, Text: "Beyond"}},
			Places:   []corpus.Place{{Offset: 14, Label: "page 2"}},
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	checkContract(t, e)
	if string(e.Text) != "a\n\uFFFDb\nHead \nPage" || !strings.HasPrefix(e.Title, "x \uFFFDy é") || !slices.Equal(e.Authors, []string{"Ann"}) {
		t.Errorf("got %q, %q, %q", e.Text, e.Title, e.Authors)
	}
	if !slices.Equal(e.Headings, []corpus.Heading{{Offset: 7, Level: 1, Text: "Head"}}) || string(e.Text[e.Places[0].Offset:]) != "Page" {
		t.Errorf("got %v and %v", e.Headings, e.Places)
	}
}

func checkContract(t *testing.T, e *corpus.Extraction) {
	t.Helper()
	labels, previous := append([]string{e.Title}, e.Authors...), -1
	for _, h := range e.Headings {
		if h.Offset <= previous || h.Level < 1 || !utf8.RuneStart(e.Text[h.Offset]) {
			t.Errorf("misplaced heading %+v", h)
		}
		labels, previous = append(labels, h.Text), h.Offset
	}
	for i, s := range append(labels, string(e.Text)) {
		if !utf8.ValidString(s) || strings.ContainsAny(s, "\x00\r") || i < len(labels) && len(s) > maxLabelBytes {
			t.Errorf("unclean or too long: %q", s)
		}
	}
}

// FuzzExtract gives each input to every extractor of a text format.
func FuzzExtract(f *testing.F) {
	for _, seed := range []string{
		"---\ntitle: a\nauthor: [b, {name: c}]\n---\n# `d`\n```\n", "+++\ndate = 2024-01-02\n+++\n", "==\nab\n==\n:Author: c",
		"= a\n----\n* b\n#+TITLE: c", `\section*[a]{b \emph{c}}`, "<h1>a<pre>b</h1><img alt=c><title>d</title>&shy;",
		"BEGIN:VCARD\nN;QUOTED-PRINTABLE:=C3=\n=A9;b\nFN:c\n d", "BEGIN:VEVENT\nDTSTART;TZID=\"a\":20240102\nSUMMARY:b",
		`{"cells":[{"cell_type":"markdown","source":["# a"]}]}`, "WEBVTT\n\n0:1 --> 0:2\n<v A>b", "Dialogue: ,,,,,,,,,a",
		`<Worksheet Name="a"><Row><Cell Index="3"><Data>b</Data></Cell></Row><text:h>c`,
		"sep=;\na;\"b\"\"\n\";c\n", "\xff\xfea\x00", "-----BEGIN PRIVATE KEY-----\n" + strings.Repeat("Ab1", 20) + "\n-----END PRIVATE KEY-----",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		before := bytes.Clone(data)
		types := []corpus.MediaType{Identify("", data).Type}
		for _, e := range extractors() {
			if e.Parse != nil {
				types = append(types, e.Types[0])
			}
		}
		for _, mediaType := range types {
			e, err := Extract(t.Context(), FormatOf(mediaType), corpus.BlobOf(data), Options{})
			if err == nil {
				checkContract(t, e)
			} else if refusal, ok := errors.AsType[*corpus.RefusalError](err); !ok || refusal.Outcome == corpus.Failed && !NeedsWorker(mediaType) {
				t.Errorf("%s: %v", mediaType, err)
			}
		}
		if !bytes.Equal(data, before) {
			t.Error("the input was changed")
		}
	})
}
