package main

import (
	"context"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const rankingMethod = "Each document is one text file. Queries with a relevant document are passed as plain words, " +
	"which for Recoll are lower-cased and joined by OR. Gain is linear, and identical copies rank right after their hit."

func (b *bench) ranking(ctx context.Context) (*table, error) {
	if len(b.collections) == 0 {
		return nil, skipped("it needs -retrieval or GARAGE_SAMPLES")
	}
	results := &table{method: rankingMethod}
	for _, collection := range b.collections {
		if err := b.rankCollection(ctx, collection, results); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (b *bench) rankCollection(ctx context.Context, collection string, results *table) error {
	queries, err := readJudgedQueries(collection)
	if err != nil {
		return err
	}
	// The folder's name says nothing about the subject, because paths can be searched.
	name, folder := filepath.Base(collection), filepath.Join(b.scratch, "documents")
	if err := writeDocuments(collection, folder); err != nil {
		return err
	}
	for _, c := range b.contenders() {
		progress("ranking %s with %s", name, c.name)
		err := b.withSearcher(ctx, c, folder, func(indexed store, opened searcher) error {
			score, err := meanNDCG(ctx, indexed, opened, queries)
			if err != nil {
				return err
			}
			documents, err := indexed.documents(ctx)
			results.add(name, "nDCG@10", asScore, score)
			results.add(name, "documents", asCount, float64(documents))
			return err
		})
		if err != nil {
			return err
		}
	}
	return os.RemoveAll(folder)
}

func meanNDCG(ctx context.Context, language engine, opened searcher, queries []judgedQuery) (float64, error) {
	var sum float64
	for _, query := range queries {
		text := language.anyOf(plainWords(query.text))
		if text == "" {
			continue // It finds nothing, and scores zero.
		}
		found, err := opened.search(ctx, text)
		if err != nil {
			return 0, err
		}
		sum += ndcg(found.paths, query.gains)
	}
	return sum / float64(len(queries)), nil
}

// ndcg scores the first hitsWanted paths against gains by file name, of which there must be one.
func ndcg(paths []string, gains map[string]float64) float64 {
	var earned []float64
	for i, path := range paths {
		if slices.Index(paths, path) < i {
			earned = append(earned, 0) // A repeat takes up a rank, and earns nothing.
		} else {
			earned = append(earned, gains[filepath.Base(path)])
		}
	}
	ideal := slices.Sorted(maps.Values(gains))
	slices.Reverse(ideal)
	return discountedGain(earned) / discountedGain(ideal)
}

func discountedGain(gains []float64) (sum float64) {
	for i, gain := range gains[:min(len(gains), hitsWanted)] {
		sum += gain / math.Log2(float64(i+2))
	}
	return sum
}

// plainWords removes all that the query language would take for an operator.
func plainWords(text string) string {
	var words []string
	for _, word := range strings.Fields(operatorsToSpaces.Replace(text)) {
		if word = strings.TrimLeft(word, "-"); word == "AND" || word == "OR" {
			word = strings.ToLower(word)
		}
		if word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

var operatorsToSpaces = strings.NewReplacer(`"`, " ", "“", " ", "”", " ", "„", " ", "«", " ", "»", " ", "(", " ", ")", " ", "*", " ", ":", " ")
