package keyword

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"garage/internal/search/analysis"
	"garage/internal/search/query"
)

const (
	// shortQuery is the most words, stop words aside, for which having all of them puts a unit first.
	// A longer query is a sentence, whose stop words are left out.
	shortQuery = 4
	stopWeight = 0.15
	// compoundWeight is for a compound whose pieces also score by themselves.
	compoundWeight = 0.3
)

// word is a plain word of the query. A compound, such as high-speed or a run of Chinese, also matches by its pieces.
type word struct {
	text   query.Text
	whole  *clause
	pieces []*clause
}

// planWords turns plain words into clauses. typing is the offset of a word that is not yet complete, or -1.
func (e *evaluation) planWords(texts []query.Text, typing int) []word {
	words := make([]word, len(texts))
	content := 0
	for i, text := range texts {
		terms := analysis.Terms(text.Text)
		open := text.Offset == typing && canComplete(terms)
		w := word{text: text, whole: plainClause(text.Text, terms, open)}
		groups := piecesOf(text.Text, terms)
		for n, piece := range groups {
			w.pieces = append(w.pieces, plainClause(text.Text, piece, open && n == len(groups)-1))
		}
		if !w.whole.stop {
			content++
		}
		words[i] = w
	}
	e.short = content <= shortQuery
	weigh := func(c *clause, weight float32) *clause {
		if c.stop = c.stop && content > 0; c.stop && !e.short {
			return nil
		} else if c.stop {
			weight *= stopWeight
		}
		return e.add(c, weight)
	}
	for i := range words {
		w := &words[i]
		for n, piece := range w.pieces {
			w.pieces[n] = weigh(piece, 1)
		}
		if w.pieces = slices.DeleteFunc(w.pieces, func(c *clause) bool { return c == nil }); len(w.pieces) > 0 {
			w.whole = weigh(w.whole, compoundWeight)
		} else {
			w.whole = weigh(w.whole, 1)
		}
	}
	return slices.DeleteFunc(words, func(w word) bool { return w.whole == nil })
}

// canComplete is false for one letter, whose completions are most of the dictionary and tell nothing.
func canComplete(terms []analysis.Term) bool {
	return len(terms) > 1 || utf8.RuneCountInString(terms[0].Text) > 1
}

func plainClause(text string, terms []analysis.Term, prefix bool) *clause {
	c := newClause(terms, true, prefix)
	written := text[terms[0].Start:terms[0].End]
	acronym := len(written) > 1 && strings.IndexFunc(written, unicode.IsUpper) == 0 && strings.IndexFunc(written, unicode.IsLower) < 0
	c.stop = len(terms) == 1 && analysis.IsStopWord(terms[0].Text) && !acronym
	return c
}

// piecesOf splits prose that was written without spaces. An address, a code or a number has no pieces.
func piecesOf(text string, terms []analysis.Term) [][]analysis.Term {
	var words [][]analysis.Term
	unspaced, prose := false, true
	for i, term := range terms {
		if term.OpensWord {
			words = append(words, nil)
			prose = prose && analysis.IsAlphabetic(term.Text) &&
				(i == 0 || !strings.ContainsAny(text[terms[i-1].End:term.Start], `.@:\=(`))
		}
		words[len(words)-1] = append(words[len(words)-1], term)
		unspaced = unspaced || analysis.GramSize(term.Text) > 0
	}
	if unspaced {
		words = grams(words)
	} else if !prose {
		return nil
	}
	if len(words) < 2 {
		return nil
	}
	return words
}

// grams replaces each run of characters from an unspaced script by its overlapping pairs or triples.
func grams(words [][]analysis.Term) [][]analysis.Term {
	var pieces [][]analysis.Term
	for len(words) > 0 {
		size, run := analysis.GramSize(words[0][0].Text), 1
		for size > 0 && run < len(words) && analysis.GramSize(words[run][0].Text) == size && words[run][0].Start == words[run-1][0].End {
			run++
		}
		size = max(min(size, run), 1)
		for i := 0; i+size <= run; i++ {
			pieces = append(pieces, slices.Concat(words[i:i+size]...))
		}
		words = words[run:]
	}
	return pieces
}
