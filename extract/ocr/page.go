//go:build cgo

package ocr

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/otiai10/gosseract/v2"
)

const (
	// These are mean heights of glyphs in pixels. An alphabet reads as well at the least, and faster.
	leastGlyphHeight, ampleGlyphHeight = 14, 26
	// Tesseract's coordinates are 16 bits wide, and its memory grows with the pixels.
	maxReadSide, maxReadPixels = 32_000, 36_000_000
	// maxMisses is how many lines may prove to be no text before the shorter ones are given up.
	maxMisses = 12
	// pageLines is how many lines make a photo worth a layout analysis.
	pageLines = 6
)

// reading is the work on one page.
type reading struct {
	tesseract *tesseract
	pyramid   pyramid
	lines     []line
	// alphabetic is what findUpright saw of the script.
	alphabetic bool
}

func (t *tesseract) readPage(ctx context.Context, p page) (string, error) {
	if len(p.pixels.Pix) == 0 {
		return "", nil
	}
	plain, ground := isPlain(p.pixels)
	r := reading{tesseract: t, pyramid: pyramid{p.pixels}}
	r.lines = findLines(&r.pyramid, plain)
	lead, found, err := r.findUpright(p.turn)
	if err != nil || !found && !plain {
		return "", err
	}
	if !found {
		// On a plain ground, Tesseract may still find a lone word, or a script whose glyphs make no rows.
		lead = line{frame: frame{turn: p.turn}, shade: dark, glyphHeight: ampleGlyphHeight}
		if ground < 100 {
			lead.shade = light
		}
	}
	body := r.linesAlong(lead.turn)
	var rows []textRow
	if plain || len(body) >= pageLines {
		if rows, err = r.readLayout(typical(body, lead)); err != nil {
			return "", err
		}
	}
	if !found {
		return layOut(slices.DeleteFunc(rows, func(row textRow) bool { return !row.convinces() })), nil
	}
	rows, err = r.mend(ctx, lead.turn, rows)
	return layOut(rows), err
}

// linesAlong returns the lines that run along a direction, each turned to run that way.
func (r *reading) linesAlong(turn angle) []line {
	var along []line
	for _, l := range r.lines {
		if l = l.facing(turn); l.turn.agrees(turn) {
			along = append(along, l)
		}
	}
	return along
}

// typical returns the lead line with the skew and shade of most of the text, and the size of its smaller print.
func typical(lines []line, lead line) line {
	if len(lines) == 0 {
		return lead
	}
	quantile := func(share float64, of func(line) float64) float64 {
		sorted := slices.SortedFunc(slices.Values(lines), func(a, b line) int { return cmp.Compare(of(a), of(b)) })
		var rest float64
		for _, l := range sorted {
			rest += l.glyphs * share
		}
		return of(sorted[slices.IndexFunc(sorted, func(l line) bool { rest -= l.glyphs; return rest <= 0 })])
	}
	square := angle(math.Round(float64(lead.turn/quarterTurn))) * quarterTurn
	skew := quantile(0.5, func(l line) float64 { return math.Sin(float64(l.turn - square)) })
	lead.turn = square
	// Tesseract follows a slight slope itself, and turning blurs.
	if math.Abs(skew) > 0.015 {
		lead.turn += angle(math.Asin(skew))
	}
	lead.glyphHeight = quantile(0.25, func(l line) float64 { return l.glyphHeight })
	lead.shade = shade(quantile(0.5, func(l line) float64 { return float64(l.shade) }))
	return lead
}

// readLayout reads the whole page, in reading order, as suits text like the given line.
func (r *reading) readLayout(text line) ([]textRow, error) {
	size := r.pyramid[0].Rect.Size()
	width, height := float64(size.X), float64(size.Y)
	sin, cos := math.Sincos(float64(text.turn))
	sin, cos = math.Abs(sin), math.Abs(cos)
	whole := frame{point{width / 2, height / 2}, width*cos + height*sin, width*sin + height*cos, text.turn}
	wanted := float64(ampleGlyphHeight)
	if r.alphabetic {
		wanted = leastGlyphHeight
	}
	scale := min(wanted/text.glyphHeight, maxReadSide/max(whole.width, whole.height), math.Sqrt(maxReadPixels/(whole.width*whole.height)))
	g := text.cut(&r.pyramid, whole, scale)
	evenLight(g, text.glyphHeight*scale)
	words, err := r.tesseract.read(g, gosseract.PSM_AUTO, text.glyphHeight*scale)
	// Tesseract doubts a whole word for one narrow space, so on a legible page the look of a row can vouch for it.
	legible := newRow(words, whole, scale).confidence() >= 60
	along := r.linesAlong(text.turn)
	return slices.DeleteFunc(rowsOf(words, whole, scale), func(row textRow) bool {
		looksLikeText := func(l line) bool { return l.glyphs >= 3 && l.width > row.frame.width/2 && row.frame.holds(l.centre) }
		if !legible {
			return !row.convinces()
		}
		return row.isNoise() && !slices.ContainsFunc(along, looksLikeText)
	}), err
}
