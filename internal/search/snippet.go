package search

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"garage/internal/search/analysis"
	"garage/internal/search/keyword"
	"garage/store"
)

// Snippet is a hit's best passage as one line of plain text.
type Snippet struct {
	Text string
	// Highlights are byte ranges of Text, in order and apart.
	Highlights []Range
	// Context and Place are the heading path and the page, slide or sheet of the first match.
	Context, Place string
}

// Range runs from Start to just before End.
type Range struct{ Start, End int }

const (
	// leadPositions is the context shown before the first match, unless its sentence starts closer or a little further.
	leadPositions   = 6
	maxSnippetBytes = 700
)

func snippetOf(passage keyword.Passage, stored store.Passage) Snippet {
	text := stored.Text
	words := positionsOf(text)
	first := passage.Focus
	if first >= len(words) {
		return Snippet{}
	}
	start := leadStart(text, words, first)
	last := min(start+keyword.PassagePositions, len(words)) - 1
	for last > first && words[last].End-words[start].Start > maxSnippetBytes {
		last--
	}
	shown := Range{words[start].Start, min(words[last].End, words[first].Start+maxSnippetBytes)}
	shown = widenToPunctuation(text, shown)

	var line snippetLine
	if passage.From > 0 || start > 0 {
		line.WriteString("…")
	}
	at := shown.Start
	for _, match := range passage.Matches {
		if match.Start <= last {
			from, to := max(words[match.Start].Start, at), min(words[min(match.End-1, last)].End, shown.End)
			if from < to {
				line.add(text[at:from])
				line.highlight(text[from:to])
				at = to
			}
		}
	}
	line.add(text[at:shown.End])
	if last+1 < len(words) {
		line.WriteString("…")
	}

	snippet := Snippet{Text: line.String(), Highlights: line.highlights}
	for _, chunk := range stored.Chunks {
		if offset := passage.From + words[first].Start; chunk.Start <= offset && offset < chunk.End {
			snippet.Context, snippet.Place = chunk.Context, chunk.Place
			break
		}
	}
	return snippet
}

// positionsOf returns the bytes of each position. The first token of width one has them: C++ comes before its C.
func positionsOf(text []byte) []Range {
	var positions []Range
	new(analysis.Tokenizer).Scan(text, func(t *analysis.Token) {
		if t.Span == 1 && int(t.Pos) == len(positions) {
			positions = append(positions, Range{t.Start, t.End})
		}
	})
	return positions
}

// leadStart returns the position at which the snippet starts.
func leadStart(text []byte, words []Range, first int) int {
	start := first
	for ; start > 0 && first-start < keyword.PassageLead; start-- {
		gap := text[min(words[start-1].End, words[start].Start):words[start].Start]
		if opensSentence(gap) || words[first].Start-words[start-1].Start > maxSnippetBytes/3 {
			return start
		}
	}
	if start == 0 {
		return 0
	}
	return first - leadPositions
}

func opensSentence(gap []byte) bool {
	return bytes.Contains(gap, []byte("\n\n")) || bytes.ContainsAny(gap, "。！？") ||
		len(gap) > 1 && bytes.ContainsAny(gap, ".!?؟") && bytes.ContainsAny(gap[1:], " \n")
}

// widenToPunctuation takes in a bracket or full stop that touches the first or last word.
func widenToPunctuation(text []byte, r Range) Range {
	if before, size := utf8.DecodeLastRune(text[:r.Start]); unicode.In(before, unicode.Ps, unicode.Pi, unicode.Sc) || before == '"' {
		r.Start -= size
	}
	for range 3 {
		if after, size := utf8.DecodeRune(text[r.End:]); unicode.IsPunct(after) {
			r.End += size
		}
	}
	return r
}

// snippetLine folds white space and control characters into single spaces, and shortens rules such as "=====".
type snippetLine struct {
	strings.Builder
	highlights []Range
	previous   rune
	repeats    int
}

func (l *snippetLine) add(text []byte) {
	for _, r := range string(text) {
		if unicode.IsSpace(r) || unicode.IsControl(r) {
			r = ' '
		}
		if l.repeats++; r != l.previous {
			l.previous, l.repeats = r, 0
		}
		if l.repeats == 0 || r != ' ' && (l.repeats < 3 || unicode.In(r, unicode.L, unicode.N)) {
			l.WriteRune(r)
		}
	}
}

func (l *snippetLine) highlight(text []byte) {
	start := l.Len()
	l.add(text)
	if n := len(l.highlights); n > 0 && l.highlights[n-1].End == start {
		l.highlights[n-1].End = l.Len()
	} else {
		l.highlights = append(l.highlights, Range{start, l.Len()})
	}
}
