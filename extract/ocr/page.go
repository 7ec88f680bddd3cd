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
	// Text is scaled so that the mean height of its glyphs lies between these.
	leastGlyphHeight, bestGlyphHeight = 15, 26
	// Tesseract's coordinates are 16 bits wide, and its memory grows with the pixels.
	maxReadSide, maxReadPixels = 32_000, 36_000_000
	// maxMisses is how many lines may prove to be no text before the shorter ones are given up.
	maxMisses = 8
	// pageLines is how many lines make a photo worth a layout analysis.
	pageLines = 6
)

// reading is the work on one page.
type reading struct {
	tesseract *tesseract
	pyramid   pyramid
	plain     bool
	lines     []line
}

func (t *tesseract) readPage(ctx context.Context, p page) (string, error) {
	if len(p.pixels.Pix) == 0 {
		return "", nil
	}
	plain, ground := isPlain(p.pixels)
	r := reading{tesseract: t, pyramid: pyramid{p.pixels}, plain: plain}
	r.lines = findLines(&r.pyramid, plain)
	lead, found, err := r.findUpright(p.turn)
	if err != nil || !found && !plain {
		return "", err
	}
	if !found {
		// On a plain ground, Tesseract may still find a lone word, or a script whose glyphs make no rows.
		lead = line{frame: frame{turn: p.turn}, shade: dark, glyphHeight: leastGlyphHeight}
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
	missed, err := r.readMissed(ctx, lead.turn, rows)
	return layOut(append(rows, missed...)), err
}

// linesAlong returns the lines that run along a direction, each turned to run that way.
func (r *reading) linesAlong(turn angle) []line {
	var along []line
	for _, l := range r.lines {
		if !l.turn.agrees(turn) {
			l.turn += halfTurn
		}
		if l.turn.agrees(turn) {
			along = append(along, l)
		}
	}
	return along
}

// typical returns the lead line with the skew, size and shade that most of the text has.
func typical(lines []line, lead line) line {
	if len(lines) == 0 {
		return lead
	}
	median := func(of func(line) float64) float64 {
		sorted := slices.SortedFunc(slices.Values(lines), func(a, b line) int { return cmp.Compare(of(a), of(b)) })
		var rest float64
		for _, l := range sorted {
			rest += l.glyphs / 2
		}
		return of(sorted[slices.IndexFunc(sorted, func(l line) bool { rest -= l.glyphs; return rest <= 0 })])
	}
	square := angle(math.Round(float64(lead.turn/quarterTurn))) * quarterTurn
	skew := median(func(l line) float64 { return math.Sin(float64(l.turn - square)) })
	lead.turn = square
	// Tesseract follows a slight slope itself, and turning blurs.
	if math.Abs(skew) > 0.015 {
		lead.turn += angle(math.Asin(skew))
	}
	lead.glyphHeight = median(func(l line) float64 { return l.glyphHeight })
	lead.shade = shade(median(func(l line) float64 { return float64(l.shade) }))
	return lead
}

// readLayout reads the whole page, in reading order, as suits text like the given line.
func (r *reading) readLayout(text line) ([]textRow, error) {
	size := r.pyramid[0].Rect.Size()
	width, height := float64(size.X), float64(size.Y)
	sin, cos := math.Sincos(float64(text.turn))
	sin, cos = math.Abs(sin), math.Abs(cos)
	whole := frame{point{width / 2, height / 2}, width*cos + height*sin, width*sin + height*cos, text.turn}
	scale := min(max(1, leastGlyphHeight/text.glyphHeight), bestGlyphHeight/text.glyphHeight,
		maxReadSide/max(whole.width, whole.height), math.Sqrt(maxReadPixels/(whole.width*whole.height)))
	g := text.cut(&r.pyramid, whole, scale)
	if !r.plain {
		evenLight(g, text.glyphHeight*scale)
	}
	words, err := r.tesseract.read(g, gosseract.PSM_AUTO, text.glyphHeight*scale)
	return slices.DeleteFunc(rowsOf(words, whole, scale), textRow.isNoise), err
}

// readMissed reads, from top to bottom, the lines that the rows leave out: signs, and text of another shade or size.
func (r *reading) readMissed(ctx context.Context, turn angle, read []textRow) ([]textRow, error) {
	var missed []textRow
	misses := 0
	for _, l := range r.lines {
		if err := ctx.Err(); err != nil || misses >= maxMisses+len(missed) {
			break
		}
		covers := func(row textRow) bool { return row.frame.holds(l.centre) }
		if slices.ContainsFunc(read, covers) || slices.ContainsFunc(missed, covers) {
			continue
		}
		row, err := r.readEitherWay(l, turn)
		if err != nil {
			return nil, err
		}
		if row.convinces() {
			missed = append(missed, row)
		} else {
			misses++
		}
	}
	slices.SortStableFunc(missed, func(a, b textRow) int {
		p, q := a.frame.centre.turned(-turn), b.frame.centre.turned(-turn)
		if math.Abs(p.y-q.y) < min(a.frame.height, b.frame.height)/2 {
			return cmp.Compare(p.x, q.x)
		}
		return cmp.Compare(p.y, q.y)
	})
	return missed, ctx.Err()
}
