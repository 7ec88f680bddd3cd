package keyword

import (
	"slices"
	"unicode/utf8"

	"garage/internal/search/analysis"
)

// Correction replaces the query's bytes from Start to End.
type Correction struct {
	Start, End int
	Word       string
}

const (
	maxCorrections = 3
	// Words need this many letters for one edit, and twice as many for two.
	lettersPerEdit = 3
)

func (e *evaluation) corrections() []Correction {
	var corrections []Correction
	tried := 0
	for _, w := range slices.Concat(e.words, e.strict) {
		if w.whole.stop || len(w.pieces) > 0 || w.whole.units.IntersectionCardinality(e.visible) > 0 {
			continue
		}
		for _, term := range analysis.Terms(w.text.Text) {
			if tried == maxCorrections || !term.OpensWord || !analysis.IsAlphabetic(term.Text) || e.occurs(term) {
				continue
			}
			tried++
			if word := e.nearestWord([]rune(term.Text)); word != "" {
				corrections = append(corrections, Correction{w.text.Offset + term.Start, w.text.Offset + term.End, word})
			}
		}
	}
	slices.SortFunc(corrections, func(a, b Correction) int { return a.Start - b.Start })
	return corrections
}

// occurs reports whether a visible unit has the term as it is written.
func (e *evaluation) occurs(term analysis.Term) bool {
	for n := range e.views {
		for f := range field(textFields) {
			for unit := range e.views[n].liveWith(keyOf(f, term.Text)) {
				if e.visible.Test(e.views[n].base + uint(unit)) {
					return true
				}
			}
		}
	}
	return false
}

// nearestWord returns the word in scope that is fewest edits away and, among those, in most units.
func (e *evaluation) nearestWord(word []rune) string {
	for edits := 1; edits <= min(len(word)/lettersPerEdit, 2); edits++ {
		units := map[string]int{}
		for n := range e.views {
			v := &e.views[n]
			for f := range field(textFields) {
				v.eachNear(f, word, edits, func(term, postings []byte) {
					for r := (postingReader{rest: postings}); r.next(); {
						if e.visible.Test(v.base + uint(r.unit)) {
							units[string(term)]++
						}
					}
				})
			}
		}
		best := ""
		for term, count := range units {
			if analysis.IsAlphabetic(term) && (count > units[best] || count == units[best] && term < best) {
				best = term
			}
		}
		if best != "" {
			return best
		}
	}
	return ""
}

// eachNear calls found for the terms within some edits of word, at most one of them in the first letters.
// It skips every range of the dictionary whose common prefix is already too far off.
func (s *Segment) eachNear(f field, word []rune, edits int, found func(term, postings []byte)) {
	distances := newEditRows(word)
	c := termCursor{segment: s}
	for ok := c.seek([]byte{byte(f)}); ok && c.term[0] == byte(f); {
		depth, hopeless := 0, 0
		for at := 1; at < len(c.term) && hopeless == 0; {
			r, size := utf8.DecodeRune(c.term[at:])
			at, depth = at+size, depth+1
			if least := distances.extend(depth, r); least > edits || least > 1 && depth <= lettersPerEdit {
				hopeless = at
			}
		}
		if hopeless > 0 {
			ok = c.seek(append(slices.Clone(c.term[:hopeless]), 0xff))
			continue
		}
		if distances.rows[depth][len(word)] <= edits {
			found(c.term[1:], c.postings)
		}
		ok = c.next()
	}
}

// editRows holds the edit distances between the prefixes of a word and of a term. A swap is one edit.
type editRows struct {
	word, term []rune
	rows       [][]int
}

func newEditRows(word []rune) *editRows {
	first := make([]int, len(word)+1)
	for i := range first {
		first[i] = i
	}
	return &editRows{word: word, rows: [][]int{first}}
}

// extend sets the term's letter at depth, counted from 1, and returns the least distance that it can still reach.
func (d *editRows) extend(depth int, r rune) int {
	if depth <= len(d.term) && d.term[depth-1] == r {
		return slices.Min(d.rows[depth])
	}
	if d.term = append(d.term[:depth-1], r); depth == len(d.rows) {
		d.rows = append(d.rows, make([]int, len(d.word)+1))
	}
	row, above := d.rows[depth], d.rows[depth-1]
	row[0] = depth
	for i, letter := range d.word {
		replaced := above[i]
		if letter != r {
			replaced++
		}
		row[i+1] = min(replaced, above[i+1]+1, row[i]+1)
		if i > 0 && depth > 1 && letter == d.term[depth-2] && d.word[i-1] == r {
			row[i+1] = min(row[i+1], d.rows[depth-2][i-1]+1)
		}
	}
	return slices.Min(row)
}
