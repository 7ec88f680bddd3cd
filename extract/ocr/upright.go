//go:build cgo

package ocr

import (
	"image"
	"math"

	"github.com/otiai10/gosseract/v2"
)

// findUpright reads a little of the longest lines, and returns one that is text, turned the way that most of the
// text runs. This takes a fraction of the time of Tesseract's own orientation test, and needs only one word.
func (r *reading) findUpright(expected angle) (lead line, found bool, err error) {
	// enough is the evidence of about two clear words.
	const sampledGlyphs, enough = 14, 12
	var evidence [4]float64
	var most float64
	for _, l := range r.lines[:min(len(r.lines), maxMisses)] {
		l.width = min(l.width, sampledGlyphs*l.glyphHeight)
		row, err := r.readEitherWay(l, expected)
		if err != nil {
			return lead, false, err
		}
		if !row.convinces() {
			continue
		}
		quarter := int(math.Round(float64(row.frame.turn/quarterTurn))) & 3
		if evidence[quarter] += row.evidence(); evidence[quarter] > most {
			l.turn, r.alphabetic = row.frame.turn, row.isAlphabetic()
			lead, most = l, evidence[quarter]
		}
		if most >= enough {
			break
		}
	}
	return lead, most > 0, nil
}

// facing turns a line round if it runs against the direction.
func (l line) facing(turn angle) line {
	if l.turn.agrees(turn + halfTurn) {
		l.turn += halfTurn
	}
	return l
}

// readEitherWay reads a line in the expected direction and, unless that leaves no doubt, upside down.
func (r *reading) readEitherWay(l line, expected angle) (textRow, error) {
	l = l.facing(expected)
	row, err := r.readLine(l)
	if err != nil || row.confidence() >= 90 && row.evidence() >= 8 {
		return row, err
	}
	// Some digits and capitals read as well either way, so the expected way has a head start.
	headStart := 1.0
	if l.turn.agrees(expected) {
		headStart = 1.15
	}
	l.turn += halfTurn
	flipped, err := r.readLine(l)
	if flipped.evidence() > headStart*row.evidence() {
		return flipped, err
	}
	return row, err
}

func (r *reading) readLine(l line) (textRow, error) {
	f := l.padded(l.glyphHeight*0.8, l.glyphHeight*0.5)
	scale := min(ampleGlyphHeight/l.glyphHeight, maxReadSide/f.width)
	g := l.cut(&r.pyramid, f, scale)
	evenLight(g, 2*ampleGlyphHeight)
	isolate(g, image.Pt(ampleGlyphHeight*7/10, ampleGlyphHeight*3/10))
	words, err := r.tesseract.read(g, gosseract.PSM_SINGLE_LINE, ampleGlyphHeight)
	// What is left of a sign's rim reads as one character, in doubt or beside the line.
	row := newRow(words, f, scale)
	isRim := func(w word) bool {
		return len(w.Word) == 1 && (w.Confidence < 80 || !l.holds(w.centre) && letters(w.Word) == 0)
	}
	if len(row.words) > 0 && isRim(row.words[0]) {
		row.words = row.words[1:]
	}
	if last := len(row.words) - 1; last >= 0 && isRim(row.words[last]) {
		row.words = row.words[:last]
	}
	return row, err
}
