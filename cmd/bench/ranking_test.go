package main

import (
	"math"
	"slices"
	"testing"
)

func TestNDCG(t *testing.T) {
	// Ranks 1, 3 and 7 are discounted by 1, 2 and 3.
	gains := map[string]float64{"a": 3, "b": 2}
	ideal := 3 + 2/math.Log2(3)
	for name, c := range map[string]struct {
		paths []string
		want  float64
	}{
		"ideal":             {[]string{"/d/a", "/d/b"}, 1},
		"ranks 1 and 3":     {[]string{"/d/b", "/d/x", "/d/a"}, (2 + 3.0/2) / ideal},
		"rank 7":            {[]string{"1", "2", "3", "4", "5", "6", "/d/a"}, 1 / ideal},
		"rank 11":           {append(slices.Repeat([]string{"x"}, 10), "/d/a"), 0},
		"a repeat earns 0":  {[]string{"/d/a", "/d/a"}, 3 / ideal},
		"nothing was found": {nil, 0},
	} {
		if got := ndcg(c.paths, gains); math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestIdealRankingEndsAtTen(t *testing.T) {
	gains, paths := map[string]float64{}, []string{}
	for _, name := range "abcdefghijkl" {
		gains[string(name)], paths = 1, append(paths, string(name))
	}
	if got := ndcg(paths[:10], gains); got != 1 {
		t.Errorf("ten relevant hits of twelve score %v, want 1", got)
	}
}

func TestQueriesBecomePlainWords(t *testing.T) {
	for _, c := range []struct{ text, garage, recoll string }{
		{`"Heat" (AND «mass») OR --flow*`, "Heat and mass or flow", "heat OR and OR mass OR or OR flow"},
		{"type:pdf x-ray - why?", "type pdf x-ray why?", "type OR pdf OR x OR ray OR why"},
		{"می\u200cشود؟", "می\u200cشود؟", "می\u200cشود"},
		{`( - )`, "", ""},
	} {
		words := plainWords(c.text)
		if forGarage, forRecoll := (garage{}).anyOf(words), (recoll{}).anyOf(words); forGarage != c.garage || forRecoll != c.recoll {
			t.Errorf("%q became %q and %q, want %q and %q", c.text, forGarage, forRecoll, c.garage, c.recoll)
		}
	}
}
