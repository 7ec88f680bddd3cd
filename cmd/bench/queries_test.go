package main

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestVocabularyIsWhatAReaderSees(t *testing.T) {
	files := map[string]string{"page.html": "<style>hidden rule</style><p class=some>shared visible</p>", "data.bin": "binary \x00"}
	for _, name := range []string{"a", "b", "c"} {
		files[name] = "the shared Capital snake_case thrice"
	}
	v, err := readVocabulary(folderWith(t, files))
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(v.common, []string{"shared", "thrice", "visible"}) || !slices.Equal(v.rare, []string{"thrice", "visible"}) {
		t.Errorf("common: %v, rare: %v", v.common, v.rare)
	}
}

func TestQueriesAreRepeatableDistinctAndFromOneFile(t *testing.T) {
	random := seeded()
	texts := make([][]string, 40)
	for i := range texts {
		for range 100 {
			texts[i] = append(texts[i], inventWord(random, 2), inventWord(random, 4), "")
		}
	}
	warmUps, timed, err := drawQueries(newVocabulary(texts), 5)
	if _, again, _ := drawQueries(newVocabulary(texts), 5); err != nil || len(timed) != 5*len(queryClasses) || !slices.Equal(timed, again) {
		t.Fatalf("drew %v and then %v: %v", timed, again, err)
	}
	shapes := map[string]string{
		"one rare word": `^\w+$`, "one common word": `^\w+$`, "two words": `^\w+ \w+$`,
		"five common words": `^\w+( \w+){4}$`, "phrase": `^"\w+ \w+"$`, "prefix": `^\w{4}\*$`,
	}
	seen := map[string]bool{}
	for _, q := range slices.Concat(warmUps, timed) {
		needed := strings.Fields(strings.TrimSuffix(q.text, "*"))
		if q.class == "phrase" {
			needed = []string{strings.Trim(q.text, `"`)}
		}
		inOneFile := slices.ContainsFunc(texts, func(text []string) bool {
			joined := strings.Join(text, " ")
			return !slices.ContainsFunc(needed, func(part string) bool { return !strings.Contains(joined, part) })
		})
		if seen[q.text] || !inOneFile || !regexp.MustCompile(shapes[q.class]).MatchString(q.text) {
			t.Errorf("%v: repeated %v, in one file %v", q, seen[q.text], inOneFile)
		}
		seen[q.text] = true
	}
}

func TestTooLittleTextIsAnError(t *testing.T) {
	for _, texts := range [][][]string{nil, {{"some", "words"}}} {
		_, _, err := drawQueries(newVocabulary(texts), 1)
		wantError(t, err, "too little text")
	}
}

func TestGeneratedNotesAreDistinct(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "notes")
	if err := generateNotes(t.Context(), folder, 250); err != nil {
		t.Fatal(err)
	}
	paths, err := regularFiles(folder)
	texts := map[string]bool{}
	for _, path := range paths {
		text, _ := readableText(path)
		texts[text] = true
	}
	if len(paths) != 250 || len(texts) != 250 {
		t.Errorf("%d files with %d texts: %v", len(paths), len(texts), err)
	}
}
