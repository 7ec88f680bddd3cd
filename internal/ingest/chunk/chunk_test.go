package chunk

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"garage/internal/corpus"
)

// randomText joins random words with separators drawn from the list.
func randomText(random *rand.Rand, words int, letters string, separators ...string) string {
	alphabet := []rune(letters)
	var text strings.Builder
	for range words {
		for range 1 + random.IntN(8) {
			text.WriteRune(alphabet[random.IntN(len(alphabet))])
		}
		text.WriteString(separators[random.IntN(len(separators))])
	}
	return text.String()
}

func spaces(n int, others ...string) []string {
	return append(slices.Repeat([]string{" "}, n), others...)
}

func randomExtraction(random *rand.Rand, kind, words int) *corpus.Extraction {
	const latin = "abcdefghé"
	kinds := []struct {
		layout     corpus.Layout
		letters    string
		separators []string
	}{
		{corpus.Prose, latin, spaces(40, ". A", ". B", "\n", ".\n\n")},
		{corpus.Prose, latin, spaces(1)},
		{corpus.Prose, "日本語の文字列漢", []string{""}},
		{corpus.Program, latin, spaces(30, "\n\t", "\n\t", "\n\n\t", "\n}\n\n")},
		{corpus.Table, latin, []string{"\t", "\t", "\t", "\n"}},
	}
	k := kinds[kind%len(kinds)]
	return &corpus.Extraction{Text: []byte(randomText(random, words, k.letters, k.separators...)), Layout: k.layout}
}

func checkInvariants(t *testing.T, e *corpus.Extraction, options Options) []corpus.Chunk {
	t.Helper()
	chunks := Split(e, options)
	longest := max(options.Size, minSize)*3/2 + max(options.Overlap, 0)
	previous, covered := -1, 0
	for _, c := range chunks {
		text := e.Text[c.Start:c.End]
		if c.Start <= previous || c.End <= covered || !utf8.Valid(text) || strings.TrimSpace(string(text)) != string(text) {
			t.Fatalf("chunk %+v after %d is out of order, untrimmed or splits a rune: %q", c, previous, text)
		}
		if length := utf8.RuneCount(text); length == 0 || length > longest {
			t.Fatalf("chunk %+v has %d characters with %+v", c, length, options)
		}
		if c.Start > covered && strings.TrimSpace(string(e.Text[covered:c.Start])) != "" {
			t.Fatalf("text before chunk %+v is not covered", c)
		}
		label := ""
		for _, place := range e.Places {
			if place.Offset < c.End {
				label = place.Label
			}
			if c.Start < place.Offset && place.Offset < c.End {
				t.Fatalf("chunk %+v crosses %+v", c, place)
			}
		}
		if c.Place != label {
			t.Fatalf("chunk %+v lies in %q", c, label)
		}
		previous, covered = c.Start, c.End
	}
	if strings.TrimSpace(string(e.Text[covered:])) != "" {
		t.Fatal("the end is not covered")
	}
	return chunks
}

func TestInvariantsOnRandomTexts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 200 {
		e := randomExtraction(random, round, random.IntN(1000))
		for offset := range string(e.Text) {
			if random.IntN(900) == 0 {
				e.Headings = append(e.Headings, corpus.Heading{Offset: offset, Level: 1 + random.IntN(3), Text: "h"})
			}
			if random.IntN(1500) == 0 {
				e.Places = append(e.Places, corpus.Place{Offset: offset, Label: fmt.Sprint(offset)})
			}
		}
		checkInvariants(t, e, Options{Size: random.IntN(600), Overlap: random.IntN(2) * random.IntN(400)})
	}
}

func TestAnEditChangesOnlyNearbyChunks(t *testing.T) {
	const size = 200
	options := Options{Size: size, Overlap: 20}
	random := rand.New(rand.NewPCG(2, 2))
	for round := range 100 {
		e := randomExtraction(random, round, 4000)
		at := random.IntN(len(e.Text))
		for !utf8.RuneStart(e.Text[at]) {
			at--
		}
		insertion := randomExtraction(random, round, 1+random.IntN(30)).Text
		edited := Split(&corpus.Extraction{Text: slices.Concat(e.Text[:at], insertion, e.Text[at:]), Layout: e.Layout}, options)
		for _, c := range Split(e, options) {
			distance := utf8.RuneCount(e.Text[min(at, c.End):max(at, c.Start)])
			if c.Start > at {
				c.Start, c.End = c.Start+len(insertion), c.End+len(insertion)
			}
			if distance > 8*size && !slices.Contains(edited, c) {
				t.Fatalf("round %d: an edit changed a chunk %d characters away", round, distance)
			}
		}
	}
}

func TestUniformTextIsCutToSize(t *testing.T) {
	for _, unit := range []string{"a", "a ", "é", "Same row.\n", "Same.\n\n"} {
		e := &corpus.Extraction{Text: []byte(strings.Repeat(unit, 200_000/utf8.RuneCountInString(unit)))}
		if chunks := checkInvariants(t, e, Options{Size: 1000}); len(chunks) > 410 {
			t.Errorf("%q: %d chunks", unit, len(chunks))
		}
	}
}

func TestCutsFallAtTheCoarsestLevel(t *testing.T) {
	for _, c := range []struct {
		layout      corpus.Layout
		unit, start string
	}{
		{corpus.Prose, "Opening %d is here. Then more.\nAnd more.\n \n", "Opening"},
		{corpus.Prose, "Sentence number %d, e.g. this,\ngoes on. ", "Sentence"},
		{corpus.Prose, "文%d番目です。", "文"},
		{corpus.Program, "// F%d does.\nfunc F() {\n\ta()\n\nretry:\n\tb()\n}\n\n", "// F"},
		{corpus.Program, "    def m%d():\n        a()\n\n        b()\n\n", "def"},
		{corpus.Table, "row %d\tOne. Two\tthree\n", "row"},
	} {
		e := &corpus.Extraction{Layout: c.layout}
		for i := range 200 {
			e.Text = fmt.Appendf(e.Text, c.unit, i)
		}
		for _, chunk := range checkInvariants(t, e, Options{Size: 300}) {
			if text := string(e.Text[chunk.Start:chunk.End]); !strings.HasPrefix(text, c.start) {
				t.Errorf("a chunk starts with %.30q, not %q", text, c.start)
			}
		}
	}
}

func TestContextIsTheHeadingPath(t *testing.T) {
	e := &corpus.Extraction{}
	body, long := strings.Repeat("word ", 10), strings.Repeat("é", maxContextBytes)
	for _, s := range []struct {
		level      int
		name, body string
	}{{1, "Top", ""}, {2, "A", body}, {3, "Deep", ""}, {2, "B", body}, {3, long, body}} {
		e.Headings = append(e.Headings, corpus.Heading{Offset: len(e.Text), Level: s.level, Text: s.name})
		e.Text = append(e.Text, "heading\n"+s.body+"\n"...)
	}
	var got []string
	for _, c := range checkInvariants(t, e, Options{Size: 100, Overlap: 30}) {
		got = append(got, fmt.Sprint(c.Start, " ", c.Context))
	}
	if want := []string{"0 Top › A", "68 Top › A › Deep", "77 Top › B", "136 " + long[:maxContextBytes]}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOverlapRepeatsWholeWordsOrRows(t *testing.T) {
	for kind, boundary := range map[int]byte{1: ' ', 4: '\n'} {
		e := randomExtraction(rand.New(rand.NewPCG(3, 3)), kind, 2000)
		chunks, overlapping := checkInvariants(t, e, Options{Size: 300, Overlap: 60}), 0
		for i, c := range chunks[1:] {
			if e.Text[c.Start-1] != boundary {
				t.Errorf("chunk %+v starts after %q", c, e.Text[c.Start-1])
			}
			if c.Start < chunks[i].End {
				overlapping++
			}
		}
		if overlapping < len(chunks)*3/4 {
			t.Errorf("only %d of %d chunks overlap", overlapping, len(chunks))
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("One two. Three\n\n\tfour。五\u00a0six seven eight nine ten eleven", uint8(0), uint8(5), uint8(0))
	f.Fuzz(func(t *testing.T, text string, size, overlap, layout uint8) {
		e := &corpus.Extraction{Text: []byte(strings.ToValidUTF8(text, "")), Layout: corpus.Layout(layout % 3)}
		checkInvariants(t, e, Options{Size: int(size), Overlap: int(overlap)})
	})
}
