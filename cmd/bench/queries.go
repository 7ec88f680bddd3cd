package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

const (
	warmUpsPerClass = 10
	prefixLength    = 4
	// attemptsPerQuery bounds the search for distinct queries in a folder with little text.
	attemptsPerQuery = 100
)

// queryClass is a kind of query that is written the same way for both engines.
type queryClass struct {
	name string
	// draw returns "" if this attempt found nothing. Several words come from one file, so that they match together.
	draw func(v *vocabulary, random *rand.Rand) string
}

var queryClasses = []queryClass{
	{"one rare word", func(v *vocabulary, random *rand.Rand) string { return pick(random, v.rare, 1) }},
	{"one common word", func(v *vocabulary, random *rand.Rand) string { return pick(random, v.common, 1) }},
	{"two words", func(v *vocabulary, random *rand.Rand) string {
		return pick(random, distinctWords(v.anyText(random)), 2)
	}},
	{"five common words", func(v *vocabulary, random *rand.Rand) string {
		uncommon := func(word string) bool { return !slices.Contains(v.common, word) }
		return pick(random, slices.DeleteFunc(distinctWords(v.anyText(random)), uncommon), 5)
	}},
	{"phrase", func(v *vocabulary, random *rand.Rand) string {
		var pairs []string
		text := v.anyText(random)
		for i := 1; i < len(text); i++ {
			if text[i-1] != "" && text[i] != "" {
				pairs = append(pairs, `"`+text[i-1]+" "+text[i]+`"`)
			}
		}
		return pick(random, pairs, 1)
	}},
	{"prefix", func(v *vocabulary, random *rand.Rand) string {
		if word := pick(random, distinctWords(v.anyText(random)), 1); len(word) > prefixLength {
			return word[:prefixLength] + "*"
		}
		return ""
	}},
}

func (v *vocabulary) anyText(random *rand.Rand) []string {
	if len(v.texts) == 0 {
		return nil
	}
	return v.texts[random.IntN(len(v.texts))]
}

// pick joins count of the words, or returns "" if there are too few.
func pick(random *rand.Rand, words []string, count int) string {
	if len(words) < count {
		return ""
	}
	var picked []string
	for _, at := range random.Perm(len(words))[:count] {
		picked = append(picked, words[at])
	}
	return strings.Join(picked, " ")
}

type query struct{ class, text string }

// drawQueries returns the same queries for the same text. No two are equal, and the classes alternate.
func drawQueries(v *vocabulary, perClass int) (warmUps, timed []query, err error) {
	random, seen := seeded(), map[string]bool{"": true}
	var drawn []query
	for range warmUpsPerClass + perClass {
		for _, class := range queryClasses {
			text := ""
			for attempt := 0; seen[text]; attempt++ {
				if attempt == attemptsPerQuery {
					return nil, nil, fmt.Errorf("too little text for %d different queries of %s; lower -queries", warmUpsPerClass+perClass, class.name)
				}
				text = class.draw(v, random)
			}
			seen[text] = true
			drawn = append(drawn, query{class.name, text})
		}
	}
	split := warmUpsPerClass * len(queryClasses)
	return drawn[:split], drawn[split:], nil
}
