//go:build cgo

package ocr

import (
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/otiai10/gosseract/v2"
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
func newRow(boxes []gosseract.BoundingBox, from frame, scale float64) textRow {
	centre := func(box image.Rectangle) point {
		return from.toPicture(point{float64(box.Min.X+box.Max.X) / 2 / scale, float64(box.Min.Y+box.Max.Y) / 2 / scale})
	}
	var words []word
	var all image.Rectangle
	for _, box := range boxes {
		if box.Word = strings.TrimSpace(box.Word); box.Word != "" {
			words, all = append(words, word{box, centre(box.Box)}), all.Union(box.Box)
		}
	}
	return textRow{words: words, frame: frame{centre(all), float64(all.Dx()) / scale, float64(all.Dy()) / scale, from.turn}}
}

func rowsOf(words []gosseract.BoundingBox, from frame, scale float64) []textRow {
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
	evidence, confidence := r.evidence(), r.confidence()
	return len(distinct) >= 2 &&
		(evidence >= 2.9 && confidence >= 85 || evidence >= 5 && confidence >= 65 || evidence >= 10 && confidence >= 45)
}

// isNoise reports whether a row on a page of text is a drawing or dirt.
func (r textRow) isNoise() bool {
	lettered := slices.ContainsFunc(r.words, func(w word) bool { return letters(w.Word) > 0 })
	return !lettered || r.evidence() < 3 && r.confidence() < 60
}

// isAlphabetic reports whether the row has only the simple shapes that stay legible at a small size.
func (r textRow) isAlphabetic() bool {
	intricate := func(c rune) bool {
		return unicode.IsLetter(c) && !unicode.In(c, unicode.Latin, unicode.Greek, unicode.Cyrillic)
	}
	return !slices.ContainsFunc(r.words, func(w word) bool { return strings.ContainsFunc(w.Word, intricate) })
}
