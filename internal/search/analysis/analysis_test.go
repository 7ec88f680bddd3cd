package analysis

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// show writes each token as term@position, with +span where it covers several.
func show(text string) string {
	var shown []string
	for _, term := range Terms(text) {
		s := fmt.Sprintf("%s@%d", term.Text, term.Pos)
		if term.Span > 1 {
			s += fmt.Sprintf("+%d", term.Span)
		}
		shown = append(shown, s)
	}
	return strings.Join(shown, " ")
}

func TestWordsAreFoundWholeAndByParts(t *testing.T) {
	for text, want := range map[string]string{
		"Hello, WORLD.":     "hello@0 world@1",
		"parseHTTPRequest":  "parsehttprequest@0+3 parse@0 http@1 request@2",
		"max_file_bytes x":  "max_file_bytes@0+3 max@0 file@1 bytes@2 x@3",
		"my_iPhone":         "my_iphone@0+3 my@0 iphone@1+2 i@1 phone@2",
		"__init__":          "__init__@0 init@0",
		"URLs HTTPServer":   "urls@0 httpserver@1+2 http@1 server@2",
		"1.0.21.":           "1.0.21@0+3 1@0 0@1 21@2",
		"INV-2024/117":      "inv@0 2024@1 117@2",
		"Invoice2024":       "invoice2024@0+2 invoice@0 2024@1",
		"C++ C# a+b c++11":  "c++@0 c@0 c#@1 c@1 a@2 b@3 c++@4 c@4 11@5",
		"0x10 9f3a7c2e1b4d": "0x10@0 9f3a7c2e1b4d@1",
		"東京 tower":          "東@0 京@1 tower@2",
		"____ \xff":         "",
	} {
		if got := show(text); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestSpellingsThatFoldTogether(t *testing.T) {
	for _, same := range [][]string{
		{"cafe", "Café", "CAFÉ", "cafe\u0301", "ｃａｆｅ"},
		{"office", "oﬃce", "of\u00adfice"},
		{"strasse", "Straße"},
		{"lodz", "Łódź"},
		{"οδος", "ΟΔΌΣ"},
		{"کتابی", "كتابي", "کِتابی", "کتـــابی", "ﻛﺘﺎﺑﻲ"},
		{"1403", "۱۴۰۳", "١٤٠٣", "１４０３"},
		{"ガー", "ｶﾞｰ", "カ\u3099ー"},
		{"한글", "\u1112\u1161\u11ab\u1100\u1173\u11af"},
	} {
		for _, spelling := range same[1:] {
			if got, want := show(spelling), show(same[0]); got != want {
				t.Errorf("%q gives %s, want %s", spelling, got, want)
			}
		}
	}
	if got, want := show("می\u200cشود"), "میشود@0+2 می@0 شود@1"; got != want {
		t.Errorf("the non-joiner gives %s, want %s", got, want)
	}
}

func TestInflections(t *testing.T) {
	related := func(word, other string) bool {
		forms := InflectionsOf(Fold(word))
		other = Fold(other)
		return slices.ContainsFunc(forms.Prefixes, func(prefix string) bool {
			return strings.HasPrefix(other, prefix) && forms.Includes(prefix, []byte(other))
		})
	}
	for _, pair := range [][2]string{
		{"running", "runs"}, {"studies", "study"}, {"hoping", "hope"}, {"possibility", "possible"},
		{"красный", "красная"}, {"کتابها", "کتاب"}, {"المكتبة", "مكتبة"},
	} {
		if !related(pair[0], pair[1]) || !related(pair[1], pair[0]) {
			t.Errorf("%q and %q should be forms of one word", pair[0], pair[1])
		}
	}
	for _, pair := range [][2]string{{"run", "runtime"}, {"news", "new"}, {"run", "run_s"}} {
		if related(pair[0], pair[1]) {
			t.Errorf("%q and %q should be different words", pair[0], pair[1])
		}
	}
}

// checkScan holds the tokenizer to what the index and the highlighter rely on.
func checkScan(t *testing.T, text string) {
	t.Helper()
	terms := Terms(text)
	for i, term := range terms {
		if term.Text == "" || len(term.Text) > MaxTermBytes || term.Span > MaxSpan || i > 0 && term.Pos < terms[i-1].Pos {
			t.Fatalf("%q gives the bad token %+v", text, term)
		}
		if !term.OpensWord || i > 20 {
			continue
		}
		again := Terms(text[term.Start:])
		for j := range again {
			again[j].Pos += term.Pos
			again[j].Start += term.Start
			again[j].End += term.Start
		}
		if !slices.Equal(again, terms[i:]) {
			t.Fatalf("%q scans differently from offset %d", text, term.Start)
		}
	}
}

func TestScanRestartsAtAnyWordAndFastPathAgrees(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "bc", "D", "EF", "s", "1", "23", ".", "_", " ", " ", "+", "#", "é", "\u0301", "東", "\u200c", "ی", "\xff", strings.Repeat("x", 63)}
	for range 3000 {
		var built strings.Builder
		for range random.IntN(14) {
			built.WriteString(pieces[random.IntN(len(pieces))])
		}
		text := built.String()
		checkScan(t, text)

		var slow []Term
		general := Tokenizer{emit: func(k *Token) {
			slow = append(slow, Term{string(k.Term), int(k.Pos), int(k.Span), k.Start, k.End, k.OpensWord})
		}}
		for i := 0; i < len(text); {
			i = general.anyWord([]byte(text), i)
		}
		if !slices.Equal(slow, Terms(text)) {
			t.Fatalf("%q: the fast path gives %v, the general one %v", text, Terms(text), slow)
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add("parseHTTPRequest __x__ 1.0.21 C++ 東京 می\u200cشود")
	f.Fuzz(checkScan)
}
