//go:build cgo

package ocr

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// isUnspaced reports whether the character's script puts no spaces between words.
func isUnspaced(r rune) bool {
	const prolongedSound = 'ー'
	isWidePunctuation := r >= 0x3000 && r <= 0x303F || r >= 0xFF00 && r <= 0xFF65 || r == '・'
	return r == prolongedSound || isWidePunctuation ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

// adjoin reports whether less than a space lies between two words. Tesseract parts Korean words at their syllables.
func adjoin(left, right word) bool {
	return 5*(right.Box.Min.X-left.Box.Max.X) < 2*max(left.Box.Dy(), right.Box.Dy())
}

// layOut writes a row to a line, and mends the words that a line's end divides.
func layOut(rows []textRow) string {
	var text []byte
	for _, row := range rows {
		for i, w := range row.words {
			first, _ := utf8.DecodeRuneInString(w.Word)
			last, size := utf8.DecodeLastRune(text)
			beforeLast, _ := utf8.DecodeLastRune(text[:len(text)-size])
			switch {
			case len(text) == 0, (i > 0 || row.continues) && isUnspaced(last) && isUnspaced(first):
			case i > 0 && unicode.Is(unicode.Hangul, last) && unicode.Is(unicode.Hangul, first) && adjoin(row.words[i-1], w):
			case i > 0:
				text = append(text, ' ')
			case strings.ContainsRune("-\u2010\u00AD", last) && unicode.IsLetter(beforeLast) && unicode.IsLower(first):
				text = text[:len(text)-size]
			case row.continues:
				text = append(text, '\n')
			default:
				text = append(text, "\n\n"...)
			}
			text = append(text, w.Word...)
		}
	}
	return string(text)
}
