//go:build cgo

package ocr

import (
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// textRow is a line that has been read.
type textRow struct {
	words []word
	// frame is where it stands on the picture.
	frame frame
	// continues is set if the row belongs to the paragraph of the row before it.
	continues bool
}

// newRow takes words that were read from a frame at a scale.
func newRow(words []word, from frame, scale float64) textRow {
	words = slices.DeleteFunc(slices.Clone(words), func(w word) bool { return strings.TrimSpace(w.Word) == "" })
	var box image.Rectangle
	for _, w := range words {
		box = box.Union(w.Box)
	}
	centre := from.toPicture(point{float64(box.Min.X+box.Max.X) / 2 / scale, float64(box.Min.Y+box.Max.Y) / 2 / scale})
	return textRow{words: words, frame: frame{centre, float64(box.Dx()) / scale, float64(box.Dy()) / scale, from.turn}}
}

func rowsOf(words []word, from frame, scale float64) []textRow {
	var rows []textRow
	for len(words) > 0 {
		end := 1
		for end < len(words) && words[end].WordNum > 1 {
			end++
		}
		row := newRow(words[:end], from, scale)
		row.continues = words[0].LineNum > 1
		rows, words = append(rows, row), words[end:]
	}
	return rows
}

// letters counts letters and digits. An ideograph or a syllable says as much as two.
func letters(text string) (count float64) {
	for _, r := range text {
		if unicode.In(r, unicode.Han, unicode.Hangul) {
			count += 2
		} else if unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) {
			count++
		}
	}
	return count
}

// confidence is the mean over the row's characters, from 0 to 100.
func (r textRow) confidence() float64 {
	var sum, count float64
	for _, w := range r.words {
		length := float64(utf8.RuneCountInString(w.Word))
		sum, count = sum+w.Confidence*length, count+length
	}
	return sum / max(count, 1)
}

// evidence is about the number of letters that were read beyond doubt. Lone letters are what noise reads as.
func (r textRow) evidence() (sum float64) {
	for _, w := range r.words {
		first, _ := utf8.DecodeRuneInString(w.Word)
		if count := letters(w.Word); count >= 2 || count > 0 && isUnspaced(first) {
			sum += count * min(max(w.Confidence-45, 0)/45, 1)
		}
	}
	return sum
}

// convinces reports whether the row is text with nothing around it to say so.
func (r textRow) convinces() bool {
	// Railings, windows and tiles read as one or two letters over and over.
	distinct := map[rune]bool{}
	for _, w := range r.words {
		for _, c := range strings.ToLower(w.Word) {
			if letters(string(c)) > 0 && !strings.ContainsRune("il", c) {
				distinct[c] = true
			}
		}
	}
	evidence := r.evidence()
	return len(distinct) >= 2 && (evidence >= 2.9 && r.confidence() >= 85 || evidence >= 5 && r.confidence() >= 65 || evidence >= 10)
}

// isNoise reports whether a row on a page of text is a drawing or dirt.
func (r textRow) isNoise() bool {
	lettered := slices.ContainsFunc(r.words, func(w word) bool { return letters(w.Word) > 0 })
	return !lettered || r.evidence() < 3 && r.confidence() < 60
}

// isUnspaced reports whether the character's script puts no spaces between words.
func isUnspaced(r rune) bool {
	const prolongedSound = 'ー'
	isWidePunctuation := r >= 0x3000 && r <= 0x303F || r >= 0xFF00 && r <= 0xFF65 || r == '・'
	return r == prolongedSound || isWidePunctuation ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

// layOut writes a row to a line, and mends the words that a line's end divides.
func layOut(rows []textRow) string {
	var text []byte
	for _, row := range rows {
		for i, w := range row.words {
			next := strings.TrimSpace(w.Word)
			first, _ := utf8.DecodeRuneInString(next)
			last, size := utf8.DecodeLastRune(text)
			beforeLast, _ := utf8.DecodeLastRune(text[:len(text)-size])
			switch {
			case len(text) == 0, (i > 0 || row.continues) && isUnspaced(last) && isUnspaced(first):
			case i > 0:
				text = append(text, ' ')
			case strings.ContainsRune("-\u2010\u00AD", last) && unicode.IsLetter(beforeLast) && unicode.IsLower(first):
				text = text[:len(text)-size]
			case row.continues:
				text = append(text, '\n')
			default:
				text = append(text, "\n\n"...)
			}
			text = append(text, next...)
		}
	}
	return string(text)
}
