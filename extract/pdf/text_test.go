package pdf_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"garage/extract/extracttest"
	"garage/internal/corpus"
)

func TestSamples(t *testing.T) { extracttest.CheckSamples(t, "pdf") }

func TestPagesAndParagraphs(t *testing.T) {
	f := newFile()
	f.page(lines(700, "One line", "and the next.", "", "After a gap", "comes more.")+"BT /F 10 Tf 90 640 Td (Indented.) Tj ET", "")
	f.page("", "")
	f.page(lines(700, "A sentence runs", "down and")+"BT /F 10 Tf 320 700 Td (into a column.) Tj ET", "")
	e := f.read(t)
	const first = "One line\nand the next.\n\nAfter a gap\ncomes more.\n\nIndented.\n\n"
	wantText(t, e, first+"A sentence runs\ndown and\ninto a column.")
	if want := []corpus.Place{{Label: "page 1"}, {Offset: len(first), Label: "page 3"}}; !slices.Equal(e.Places, want) {
		t.Errorf("the places are %v", e.Places)
	}
}

func TestHyphensAtLineEnds(t *testing.T) {
	for want, texts := range map[string][]string{
		"an example here":               {"an exam-", "ple here"},
		"the INTRODUCTION":              {"the INTRO-", "DUCTION"},
		"a non-European firm":           {"a non-", "European firm"},
		"invoice INV-2024":              {"invoice INV-", "2024"},
		"well-known and well-known too": {"well-known and well-", "known too"},
		"a dash -\nstays":               {"a dash -", "stays"},
	} {
		f := newFile()
		f.page(lines(700, texts...), "")
		wantText(t, f.read(t), want)
	}
}

func TestLetters(t *testing.T) {
	for want, drawn := range map[string]string{
		"office": "oﬃce", "Müller": "M¨uller", "it´s": "it´s", "a😀b": "a😀b", "日本": "⽇本", "a b": "a\uF0B7b",
	} {
		f := newFile()
		f.page(f.glyphs(700, strings.Split(drawn, "")...), "")
		wantText(t, f.read(t), want)
	}
}

func TestWrappedChineseIsJoined(t *testing.T) {
	f := newFile()
	line := func(y int, text string) string { return f.glyphs(y, strings.Split(text, "")...) }
	f.page(line(700, "标题")+line(688, "人人生而自由在尊严和权利上一律平")+line(676, "等"), "")
	wantText(t, f.read(t), "标题\n人人生而自由在尊严和权利上一律平等")
}

func TestRightToLeftIsInLogicalOrder(t *testing.T) {
	rtl := func(text string) []string {
		letters := strings.Split(text, "")
		slices.Reverse(letters)
		return letters
	}
	ltr := func(text string) []string { return strings.Split(text, "") }
	for want, drawn := range map[string][]string{
		"שלום עולם יפה":                  rtl("שלום עולם יפה"),
		"we say שלום עולם to all of you": slices.Concat(ltr("we say "), rtl("שלום עולם"), ltr(" to all of you")),
		"גר בעיר New York כבר שנים":      slices.Concat(rtl(" כבר שנים"), ltr("New York"), rtl("גר בעיר ")),
		"בין 12.5 לבין 30 40 אחוז":       slices.Concat(rtl(" אחוז"), ltr("40 30"), rtl(" לבין "), ltr("12.5"), rtl("בין ")),
		"שלום (עולם) יפה":                slices.Concat(rtl(" יפה"), ltr("("), rtl("עולם"), ltr(")"), rtl("שלום ")),
		"سلام":                           {"م", "لا", "س"},
		"كلام":                           {"\uFEE1", "\uFEFC", "\uFEDB"},
	} {
		for _, turn := range []string{"", "0 1 -1 0 750 0 cm "} {
			f := newFile()
			f.page(turn+f.glyphs(700, drawn...), "")
			wantText(t, f.read(t), want)
		}
	}
}

func TestBookmarksMarkHeadings(t *testing.T) {
	f := newFile()
	page := f.page(lines(760, "Methods")+lines(700, "2 Methods", "Body text.", "A title that", "wraps", "More text."), "")
	child := f.add("<</Title(A title that wraps)/Dest[%s/Fit]>>", page)
	// The entry is its own successor.
	first := f.add("<</Title(Methods)/A<</S/GoTo/D[%s/XYZ 72 710 0]>>/First %s/Next %s>>", page, child, f.ahead(1))
	f.catalog = "/Outlines " + f.add("<</First %s>>", first)
	e := f.read(t)
	want := []corpus.Heading{
		{Offset: strings.Index(string(e.Text), "2 M"), Level: 1, Text: "2 Methods"},
		{Offset: strings.Index(string(e.Text), "A title"), Level: 2, Text: "A title that wraps"},
	}
	if !slices.Equal(e.Headings, want) {
		t.Errorf("the headings of %q are %v", e.Text, e.Headings)
	}
}

func withInfo(t *testing.T, key, value string) *corpus.Extraction {
	f := newFile()
	f.page(lines(700, "text"), "")
	f.trailer = "/Info " + f.add("<</%s<FEFF%s>>>", key, hexUTF16(value))
	return f.read(t)
}

func TestTitles(t *testing.T) {
	for _, title := range []string{"Bericht über 2024", "Untitled Goose Game", "Node.js", "1984", "Book of Kells"} {
		if got := withInfo(t, "Title", title).Title; got != title {
			t.Errorf("%q became %q", title, got)
		}
	}
	for _, junk := range []string{"untitled", "Untitled-1", "Microsoft Word - x.doc", "PowerPoint Presentation", "paper.dvi", `C:\scans\a`, "(none)", "-"} {
		if got := withInfo(t, "Title", junk).Title; got != "" {
			t.Errorf("%q was kept", got)
		}
	}
}

func TestAuthors(t *testing.T) {
	for list, want := range map[string][]string{
		"Curie, Marie":                               {"Curie, Marie"},
		"Curie, Marie; Noether, Emmy":                {"Curie, Marie", "Noether, Emmy"},
		"Marie Curie, Emmy Noether and Lise Meitner": {"Marie Curie", "Emmy Noether", "Lise Meitner"},
		"Research and Development":                   {"Research and Development"},
	} {
		if got := withInfo(t, "Author", list).Authors; !slices.Equal(got, want) {
			t.Errorf("%q became %q", list, got)
		}
	}
}

func TestDates(t *testing.T) {
	for value, want := range map[string]time.Time{
		"D:20240305143000+05'30'": time.Date(2024, 3, 5, 9, 0, 0, 0, time.UTC),
		"D:20240305143000Z00'00'": time.Date(2024, 3, 5, 14, 30, 0, 0, time.UTC),
		"D:202403051430-08":       time.Date(2024, 3, 5, 22, 30, 0, 0, time.UTC),
		"D:2024":                  time.Date(2024, 1, 1, 0, 0, 0, 0, time.Local),
		"2024-03-05":              time.Date(2024, 3, 5, 0, 0, 0, 0, time.Local),
		"D:20241399":              {},
	} {
		if got := withInfo(t, "CreationDate", value).Date; !got.Equal(want) {
			t.Errorf("%q became %v", value, got)
		}
	}
}
