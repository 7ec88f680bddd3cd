package pdf

import (
	"strings"
	"unicode"

	"garage/extract/internal/compose"
)

const (
	softHyphen   = '\u00AD'
	maxCompounds = 100_000
	// minWrappedLine is the fewest characters of a line that ended for want of room.
	minWrappedLine = 12
)

func (r *reader) writeLines(lines []line) {
	for _, l := range lines {
		r.compounds.learn(l.chars)
	}
	var text []byte
	for i, l := range lines {
		chars := l.chars
		if i+1 < len(lines) && lines[i+1].level == l.level {
			chars = r.compounds.join(l, &lines[i+1])
		}
		switch {
		case l.level == 0:
			r.writer.CloseHeading()
		case l.gap == compose.Paragraph:
			r.writer.CloseHeading()
			r.writer.Separate(compose.Paragraph)
			r.writer.OpenHeading(l.level)
		}
		r.writer.Separate(l.gap)
		text = appendChars(text[:0], chars)
		r.writer.Words(text)
	}
	r.writer.CloseHeading()
}

// compounds are the words that a document spells with a hyphen inside a line.
type compounds map[string]bool

func isHyphen(c rune) bool { return c == '-' || c == '\u2010' || c == softHyphen }

func (known compounds) learn(chars []rune) {
	for i := 1; i < len(chars)-1; i++ {
		if isHyphen(chars[i]) && unicode.IsLetter(chars[i-1]) && unicode.IsLetter(chars[i+1]) && len(known) < maxCompounds {
			known[compoundAt(chars[:i], chars[i+1:])] = true
		}
	}
}

func compoundAt(before, after []rune) string {
	start, end := len(before), 0
	for start > 0 && unicode.IsLetter(before[start-1]) {
		start--
	}
	for end < len(after) && unicode.IsLetter(after[end]) {
		end++
	}
	return strings.ToLower(string(before[start:]) + "-" + string(after[:end]))
}

// join closes the gap where a word runs on into the next line, and returns the line without a hyphen that only broke it.
func (known compounds) join(l line, next *line) []rune {
	if next.gap == compose.Paragraph || len(l.chars) < 2 {
		return l.chars
	}
	stem := l.chars[:len(l.chars)-1]
	before, after := stem[len(stem)-1], next.first()
	switch {
	case isUnspaced(l.last()) && isUnspaced(after) && len(l.chars) >= max(minWrappedLine, len(next.chars)*2/3):
		next.gap = compose.None
	case isHyphen(l.last()) && isWordChar(before) && isWordChar(after):
		next.gap = compose.None
		// "non-European" and "INV-2024" keep theirs.
		if unicode.IsLetter(before) && unicode.IsLetter(after) && unicode.IsUpper(before) == unicode.IsUpper(after) &&
			!known[compoundAt(stem, next.chars)] {
			return stem
		}
	}
	return l.chars
}

func isWordChar(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// isUnspaced reports whether a character's script wraps lines in the middle of words.
func isUnspaced(c rune) bool {
	return c >= '\u0E00' && (c == 'ー' || unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer))
}
