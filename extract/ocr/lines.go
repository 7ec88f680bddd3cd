//go:build cgo

package ocr

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// line is a row of marks that may be text. Its frame runs rightwards or downwards until it has been read.
type line struct {
	frame
	shade       shade
	glyphHeight float64
	// glyphs is the row's length in glyph heights, and so about half its number of letters.
	glyphs float64
}

const (
	// searchedPixels bounds the work on a photo. A screenshot's small print would not survive halving.
	searchedPixels, searchedPlainPixels = 4_500_000, 16_000_000
	shortestGlyph, tallestGlyph         = 5, 96
	maxLines                            = 2000
)

// findLines returns what looks like text in either shade, along either axis and at any size, the longest first.
func findLines(p *pyramid, plain bool) []line {
	budget, first := searchedPixels, 0
	if plain {
		budget = searchedPlainPixels
	}
	for len(p.level(first).Pix) > budget {
		first++
	}
	var rows []line
	for n := first; min(p.level(n).Rect.Dx(), p.level(n).Rect.Dy()) > shortestGlyph; n += 2 {
		marks := findMarks(p.level(n))
		for _, turn := range []angle{0, quarterTurn} {
			for _, chain := range chains(glyphsAlong(marks, turn)) {
				if l, straight := fitLine(chain, turn, float64(int(1)<<n)); straight {
					rows = append(rows, l)
				}
			}
		}
	}
	slices.SortStableFunc(rows, func(a, b line) int { return cmp.Compare(b.glyphs, a.glyphs) })
	var lines []line
	for _, l := range rows {
		hidden := slices.ContainsFunc(lines, func(longer line) bool { return longer.hides(l) })
		if len(lines) < maxLines && !hidden && l.standsOut(p) {
			lines = append(lines, l)
		}
	}
	return lines
}

// glyphsAlong returns the marks that could be glyphs of a line in that direction, with x along it and in x order.
func glyphsAlong(marks []mark, turn angle) []mark {
	var glyphs []mark
	for _, m := range marks {
		if turn != 0 {
			m.Rectangle = image.Rect(m.Min.Y, m.Min.X, m.Max.Y, m.Max.X)
		}
		if m.Dy() >= shortestGlyph && m.Dy() <= tallestGlyph && m.Dx() <= 8*m.Dy() && 8*m.pixels >= m.Dx()*m.Dy() {
			glyphs = append(glyphs, m)
		}
	}
	slices.SortFunc(glyphs, func(a, b mark) int { return a.Min.X - b.Min.X })
	return glyphs
}

// chains links each glyph to the nearest one of like height beside it, and returns the runs of three or more.
func chains(glyphs []mark) [][]mark {
	var found [][]mark
	taken := make([]bool, len(glyphs))
	var chain []mark
	for start := range glyphs {
		chain = chain[:0]
		for i := start; i >= 0 && !taken[i]; i = nextGlyph(glyphs, i) {
			chain, taken[i] = append(chain, glyphs[i]), true
		}
		if len(chain) >= 3 {
			found = append(found, slices.Clone(chain))
		}
	}
	return found
}

func nextGlyph(glyphs []mark, i int) int {
	a := &glyphs[i]
	for j, reach := i+1, a.Max.X+3*a.Dy()/2; j < len(glyphs) && glyphs[j].Min.X <= reach; j++ {
		b := &glyphs[j]
		shared := min(a.Max.Y, b.Max.Y) - max(a.Min.Y, b.Min.Y)
		if shared <= 0 || a.shade != b.shade {
			continue
		}
		short, tall := min(a.Dy(), b.Dy()), max(a.Dy(), b.Dy())
		if 5*shared >= 3*short && tall <= 2*short && 2*b.Min.X >= a.Min.X+a.Max.X {
			return j
		}
	}
	return -1
}

// fitLine lays a line through a chain by least squares. The scale leads from the chain's pixels to the picture's.
func fitLine(chain []mark, turn angle, scale float64) (l line, straight bool) {
	centre := func(m mark) point { return point{float64(m.Min.X+m.Max.X) / 2, float64(m.Min.Y+m.Max.Y) / 2} }
	count := float64(len(chain))
	var mean point
	var height, tallest float64
	for _, m := range chain {
		mean.x, mean.y = mean.x+centre(m).x/count, mean.y+centre(m).y/count
		height, tallest = height+float64(m.Dy())/count, max(tallest, float64(m.Dy()))
	}
	var xx, xy, yy float64
	for _, m := range chain {
		dx, dy := centre(m).x-mean.x, centre(m).y-mean.y
		xx, xy, yy = xx+dx*dx, xy+dx*dy, yy+dy*dy
	}
	slope := xy / xx
	left, right := float64(chain[0].Min.X), float64(chain[len(chain)-1].Max.X)
	middle := point{(left + right) / 2 * scale, (mean.y + slope*((left+right)/2-mean.x)) * scale}
	length, skew := (right-left)*math.Hypot(1, slope), angle(math.Atan(slope))
	if turn != 0 {
		middle, skew = point{middle.y, middle.x}, -skew
	}
	l = line{frame{middle, length * scale, tallest * scale, turn + skew}, chain[0].shade, height * scale, length / height}
	return l, math.Abs(slope) < 0.4 && l.glyphs >= 1.8 && (yy-slope*xy)/count < height*height/25
}

// hides reports whether a shorter row is part of this one, or is made of the gaps in its glyphs.
func (l line) hides(shorter line) bool {
	parallel := l.turn.agrees(shorter.turn)
	return (parallel || shorter.width < 1.5*l.height) && l.holds(shorter.centre)
}

// standsOut tells print from foliage and gravel: it has two tones, and a clear strip above and below it.
func (l line) standsOut(p *pyramid) bool {
	const height, margin = 16, 4
	scale := height / l.height
	sample := l.padded(0, margin/scale)
	sample.width = min(sample.width, 10*l.height)
	g := l.cut(p, sample, scale)
	evenLight(g, height)
	lightestInk, explained := twoTones(g.Pix)
	inked := make([]float64, g.Rect.Dy())
	for i, v := range g.Pix {
		if v <= lightestInk {
			inked[i/g.Stride] += 1 / float64(g.Stride)
		}
	}
	var within float64
	for _, share := range inked[margin : margin+height] {
		within += share / height
	}
	above, below := slices.Min(inked[:margin]), slices.Min(inked[margin+height:])
	return explained >= 0.7 && within > 0.1 && within < 0.7 && min(above, below) < within/8 && max(above, below) < within/2
}

// cut returns a frame of the picture with the line's text dark.
func (l line) cut(p *pyramid, f frame, scale float64) *image.Gray {
	g := p.cut(f, scale)
	if l.shade == light {
		invert(g)
	}
	return g
}
