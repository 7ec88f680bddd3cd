package pdf

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"

	"garage/extract/pdf/internal/pdfium"
)

// direction sorts characters as PDFium does when it cuts a line into runs.
type direction uint8

const (
	neutral direction = iota
	// weak is for digits, their separators and combining marks.
	weak
	leftToRight
	rightToLeft
)

const firstRightToLeft = '\u0590'

func classOf(c rune) bidi.Class {
	properties, _ := bidi.LookupRune(c)
	return properties.Class()
}

func directionOf(c rune) direction {
	switch classOf(c) {
	case bidi.L:
		return leftToRight
	case bidi.R, bidi.AL:
		return rightToLeft
	case bidi.AN, bidi.EN, bidi.NSM, bidi.CS, bidi.ES, bidi.ET, bidi.BN:
		return weak
	}
	return neutral
}

func hasRightToLeft(chars []rune) bool {
	return slices.ContainsFunc(chars, func(c rune) bool { return c >= firstRightToLeft && directionOf(c) == rightToLeft })
}

// mainDirection is that of most letters, or neutral if none runs from right to left.
func mainDirection(chars []rune) direction {
	if !hasRightToLeft(chars) {
		return neutral
	}
	var counts [rightToLeft + 1]int
	for _, c := range chars {
		counts[directionOf(c)]++
	}
	if counts[rightToLeft] > counts[leftToRight] {
		return rightToLeft
	}
	return leftToRight
}

// logicalOrder reorders, in place, a line that starts at a character index.
//
// PDFium turns each right-to-left word round, but then keeps or reverses the order of all runs together, which is
// wrong for any line that mixes scripts. So the line is put back as it is drawn, and read from there.
func logicalOrder(page *pdfium.Page, chars []rune, start int, ofPage direction) []rune {
	if ofPage == neutral || !hasRightToLeft(chars) {
		return chars
	}
	turnLigatures(chars, func(i int) pdfium.Box { return page.Glyph(start + i) })
	runs := splitRuns(chars)
	isReversed := len(runs) > 1 && !page.IsLeftOf(start, start+len(chars)-1)
	copy(chars, asDrawn(runs, isReversed))
	readDrawn(chars, ofPage)
	return chars
}

func splitRuns(chars []rune) [][]rune {
	var runs [][]rune
	start := 0
	for i := 1; i <= len(chars); i++ {
		if i == len(chars) || directionOf(chars[i]) != directionOf(chars[start]) {
			runs, start = append(runs, chars[start:i]), i
		}
	}
	return runs
}

// asDrawn undoes PDFium's ordering, and returns the characters from left to right.
func asDrawn(runs [][]rune, isReversed bool) []rune {
	isTurned := isReversed
	for _, run := range runs {
		kind := directionOf(run[0])
		if kind == leftToRight || kind == rightToLeft {
			isTurned = kind == rightToLeft
		}
		if isTurned && kind != weak {
			turn(run)
		}
	}
	if isReversed {
		slices.Reverse(runs)
	}
	return slices.Concat(runs...)
}

// readDrawn takes a line from left to right, and leaves it in the order of reading.
// Where its two ends differ in script, the page decides.
func readDrawn(chars []rune, ofPage direction) {
	first, last := outerLetters(chars)
	if first == rightToLeft && last == rightToLeft || ofPage == rightToLeft && (first != last || mainDirection(chars) == rightToLeft) {
		readFromRight(chars)
		return
	}
	isInset := func(c rune) bool { return directionOf(c) == rightToLeft || classOf(c) == bidi.AN }
	for _, inset := range spans(chars, isInset, func(c rune) bool { return directionOf(c) != leftToRight }) {
		readFromRight(inset)
	}
}

// outerLetters returns the directions of the first and the last letter.
func outerLetters(chars []rune) (first, last direction) {
	for _, c := range chars {
		if kind := directionOf(c); kind >= leftToRight {
			if last = kind; first == neutral {
				first = kind
			}
		}
	}
	return first, last
}

// readFromRight turns a stretch round, except for the numbers and the left-to-right phrases in it.
func readFromRight(chars []rune) {
	isInset := func(c rune) bool {
		return directionOf(c) == leftToRight || classOf(c) == bidi.EN || classOf(c) == bidi.AN
	}
	for _, stretch := range spans(chars, isInset, func(c rune) bool { return directionOf(c) != rightToLeft }) {
		// Numbers to the left of a phrase, or without one, are read from the right like words.
		phrase := slices.IndexFunc(stretch, func(c rune) bool { return directionOf(c) == leftToRight })
		if phrase < 0 {
			phrase = len(stretch)
		}
		for phrase > 0 && phrase < len(stretch) && directionOf(stretch[phrase-1]) == weak {
			phrase--
		}
		for _, number := range spans(stretch[:phrase], isInset, func(c rune) bool { return directionOf(c) == weak }) {
			turn(number)
		}
		turn(stretch[phrase:])
	}
	turn(chars)
}

// spans returns the longest stretches that start and end with an edge, and hold only characters that may be inside.
func spans(chars []rune, isEdge, mayBeInside func(rune) bool) [][]rune {
	var found [][]rune
	for start := 0; start < len(chars); start++ {
		if !isEdge(chars[start]) {
			continue
		}
		last := start
		for i := start + 1; i < len(chars) && mayBeInside(chars[i]); i++ {
			if isEdge(chars[i]) {
				last = i
			}
		}
		found, start = append(found, chars[start:last+1]), last
	}
	return found
}

var mirrorPairs = [...]rune{'(', ')', '[', ']', '{', '}', '<', '>', '«', '»', '‹', '›'}

// turn reverses characters and mirrors their brackets.
func turn(chars []rune) {
	slices.Reverse(chars)
	for i, c := range chars {
		if at := slices.Index(mirrorPairs[:], c); at >= 0 {
			chars[i] = mirrorPairs[at^1]
		}
	}
}

// turnLigatures mends the Arabic letters that share a glyph, such as lam and alef. PDFium has them backwards
// if the font lists the letters, and in order if it names the ligature.
func turnLigatures(chars []rune, glyph func(int) pdfium.Box) {
	for start := 0; start < len(chars); {
		end := start + 1
		if directionOf(chars[start]) == rightToLeft {
			box := glyph(start)
			for end < len(chars) && directionOf(chars[end]) == rightToLeft && glyph(end) == box {
				end++
			}
		}
		if letters := chars[start:end]; len(letters) > 1 && !ligatures()[string(letters)] {
			slices.Reverse(letters)
		}
		start = end
	}
}

// ligatures holds the letters of each Arabic ligature that Unicode names.
var ligatures = sync.OnceValue(func() map[string]bool {
	spellings := map[string]bool{}
	for c := '\uFB50'; c <= '\uFEFC'; c++ {
		for word := range strings.FieldsSeq(norm.NFKC.String(string(c))) {
			spellings[word] = true
		}
	}
	return spellings
})
