package main

import (
	"context"
	"fmt"
	"path/filepath"
)

const searchMethod = "Ten hits with snippets: from Garage's daemon over TCP, timed at the client, and from python3-recoll " +
	"(execute, fetch, makedocabstract), timed inside one long-lived process. Each class has %d queries, drawn from the " +
	"folder's text with a fixed seed, and each is timed once, after %d other queries of each class."

const allClasses = "all"

func (b *bench) search(ctx context.Context) (*table, error) {
	if len(b.folders) == 0 {
		return nil, needsCorpus
	}
	results := &table{method: fmt.Sprintf(searchMethod, b.queries, warmUpsPerClass)}
	for _, folder := range b.folders {
		if err := b.searchFolder(ctx, folder, results); err != nil {
			return nil, fmt.Errorf("%s: %w", folder, err)
		}
	}
	return results, nil
}

func (b *bench) searchFolder(ctx context.Context, folder string, results *table) error {
	words, err := readVocabulary(folder)
	if err != nil {
		return err
	}
	warmUps, timed, err := drawQueries(words, b.queries)
	if err != nil {
		return err
	}
	name := filepath.Base(folder)
	for _, c := range b.contenders() {
		progress("searching %s with %s", name, c.name)
		err := b.withSearcher(ctx, c, folder, func(_ store, opened searcher) error {
			if _, err := askAll(ctx, opened, warmUps); err != nil {
				return err
			}
			answers, err := askAll(ctx, opened, timed)
			if err != nil {
				return err
			}
			for _, class := range queryClasses {
				addAnswers(results, name+", "+class.name, answers[class.name])
			}
			addAnswers(results, name+", "+allClasses, answers[allClasses])
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// askAll returns the answers by class, and all of them under allClasses.
func askAll(ctx context.Context, opened searcher, queries []query) (map[string][]answer, error) {
	answers := map[string][]answer{}
	for _, query := range queries {
		found, err := opened.search(ctx, query.text)
		if err != nil {
			return nil, err
		}
		answers[query.class] = append(answers[query.class], found)
		answers[allClasses] = append(answers[allClasses], found)
	}
	return answers, nil
}

func addAnswers(results *table, subject string, answers []answer) {
	var times timings
	var hits int
	for _, found := range answers {
		times, hits = append(times, found.elapsed), hits+found.hits
	}
	results.add(subject, "p50", inMilliseconds, milliseconds(times.median()))
	results.add(subject, "p95", inMilliseconds, milliseconds(times.percentile(95)))
	results.add(subject, "mean hits", asMean, float64(hits)/float64(len(answers)))
}
