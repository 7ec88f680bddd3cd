package main

import (
	"cmp"
	"html"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	sampledFiles = 5000
	sampledBytes = 128 << 10
	// shortestWord keeps out most stop words, which an engine might not search for at all.
	shortestWord = 4
	commonWords  = 200
	// A rare word is in at most rareFiles of the sampled files.
	rareFiles = 3
)

// markup is what a reader of a web page does not see.
var markup = regexp.MustCompile(`(?is)<script.*?</script>|<style.*?</style>|<[^>]*>`)

// vocabulary is a sample of a folder's text. It is read here, so that neither engine picks its own queries.
type vocabulary struct {
	// texts holds each file's words in order, with "" for anything else that stands between spaces.
	texts        [][]string
	rare, common []string
}

func readVocabulary(folder string) (*vocabulary, error) {
	paths, err := shuffledFiles(folder)
	if err != nil {
		return nil, err
	}
	var texts [][]string
	for _, path := range paths[:min(len(paths), sampledFiles)] {
		text, err := readableText(path)
		if err != nil {
			return nil, err
		}
		texts = append(texts, wordsOf(text))
	}
	return newVocabulary(texts), nil
}

// readableText returns the start of a file, or nothing if it is binary.
func readableText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, sampledBytes))
	if err != nil || slices.Contains(start, 0) {
		return "", err
	}
	if extension := strings.ToLower(filepath.Ext(path)); extension == ".html" || extension == ".htm" {
		return html.UnescapeString(markup.ReplaceAllString(string(start), " ")), nil
	}
	return string(start), nil
}

// wordsOf keeps only lower-case ASCII words, which both engines split and stem alike.
func wordsOf(text string) []string {
	words := strings.Fields(text)
	for i, word := range words {
		if len(word) < shortestWord || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
			words[i] = ""
		}
	}
	return slices.Clone(slices.CompactFunc(words, func(a, b string) bool { return a == "" && b == "" }))
}

func newVocabulary(texts [][]string) *vocabulary {
	files := map[string]int{}
	for _, text := range texts {
		for _, word := range distinctWords(text) {
			files[word]++
		}
	}
	ranked := slices.SortedFunc(maps.Keys(files), func(a, b string) int { return cmp.Or(files[b]-files[a], cmp.Compare(a, b)) })
	return &vocabulary{
		texts:  texts,
		common: slices.Clone(ranked[:min(len(ranked), commonWords)]),
		rare:   slices.DeleteFunc(ranked, func(word string) bool { return files[word] > rareFiles }),
	}
}

// distinctWords are sorted.
func distinctWords(text []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(text))), func(word string) bool { return word == "" })
}
