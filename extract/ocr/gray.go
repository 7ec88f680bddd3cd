//go:build cgo

package ocr

import (
	"image"
	"image/draw"
	"math"
)

// Every image.Gray made here starts at the origin and has no padding between its rows.

func newGray(width, height int) *image.Gray { return image.NewGray(image.Rect(0, 0, width, height)) }

func row(g *image.Gray, y int) []byte { return g.Pix[y*g.Stride:][:g.Rect.Dx()] }

// toGray copies a picture's brightness. What is transparent becomes white, or black if what is drawn on it is light.
func toGray(source image.Image) *image.Gray {
	bounds := source.Bounds()
	gray := newGray(bounds.Dx(), bounds.Dy())
	if colour, ok := source.(*image.YCbCr); ok {
		source = &image.Gray{Pix: colour.Y, Stride: colour.YStride, Rect: bounds}
	}
	if plane, ok := source.(*image.Gray); ok {
		for y := range bounds.Dy() {
			copy(row(gray, y), plane.Pix[y*plane.Stride:])
		}
		return gray
	}
	if colour, ok := source.(*image.RGBA); ok && colour.Opaque() {
		for y := range bounds.Dy() {
			from, to := colour.Pix[y*colour.Stride:], row(gray, y)
			for x := range to {
				to[x] = byte(lumaOf(from[4*x : 4*x+3]))
			}
		}
		return gray
	}
	line := image.NewRGBA(image.Rect(0, 0, bounds.Dx(), 1))
	clearness := make([]byte, len(gray.Pix))
	var light, cover int
	for y := range bounds.Dy() {
		draw.Draw(line, line.Rect, source, bounds.Min.Add(image.Pt(0, y)), draw.Src)
		for x := range bounds.Dx() {
			p := line.Pix[4*x:][:4]
			luma := lumaOf(p)
			gray.Pix[y*gray.Stride+x], clearness[y*gray.Stride+x] = byte(luma), ^p[3]
			light, cover = light+luma, cover+int(p[3])
		}
	}
	// Light that covers most of the picture is paper, not ink.
	if 3*light < 2*cover || 2*cover > 255*len(gray.Pix) {
		for i, c := range clearness {
			gray.Pix[i] += min(c, ^gray.Pix[i])
		}
	}
	return gray
}

func invert(g *image.Gray) {
	for i, v := range g.Pix {
		g.Pix[i] = ^v
	}
}

// pyramid holds a picture and, as they are needed, its halvings.
type pyramid []*image.Gray

// level is the picture halved n times.
func (p *pyramid) level(n int) *image.Gray {
	for len(*p) <= n {
		whole := (*p)[len(*p)-1]
		half := newGray(whole.Rect.Dx()/2, whole.Rect.Dy()/2)
		for y := range half.Rect.Dy() {
			upper, lower, out := row(whole, 2*y), row(whole, 2*y+1), row(half, y)
			for x := range out {
				out[x] = byte((int(upper[2*x]) + int(upper[2*x+1]) + int(lower[2*x]) + int(lower[2*x+1]) + 2) / 4)
			}
		}
		*p = append(*p, half)
	}
	return (*p)[n]
}

// cut copies what a frame holds, upright and scaled. Past the picture's edge, the edge repeats.
func (p *pyramid) cut(f frame, scale float64) *image.Gray {
	out := newGray(max(int(math.Round(f.width*scale)), 1), max(int(math.Round(f.height*scale)), 1))
	n := max(int(-math.Log2(scale)), 0)
	source, shrink := p.level(n), float64(int(1)<<n)
	if len(source.Pix) == 0 {
		return out
	}
	const one = 1 << 16
	fixed := func(v float64) int { return int(math.Round(v / shrink * one)) }
	step := point{1 / scale, 0}.turned(f.turn)
	stepX, stepY := fixed(step.x), fixed(step.y)
	lastX, lastY := source.Rect.Dx()-1, source.Rect.Dy()-1
	for y := range out.Rect.Dy() {
		start := f.toPicture(point{0.5 / scale, (float64(y) + 0.5) / scale})
		atX, atY := fixed(start.x)-one/2, fixed(start.y)-one/2
		line := row(out, y)
		for x := range line {
			u, v := min(max(atX, 0), lastX*one), min(max(atY, 0), lastY*one)
			left, right := u>>16, min(u>>16+1, lastX)
			upper, lower := source.Pix[v>>16*source.Stride:], source.Pix[min(v>>16+1, lastY)*source.Stride:]
			mix := func(a, b, part int) int { return a + ((b-a)*(part&(one-1))+one/2)>>16 }
			if a, b, c, d := upper[left], upper[right], lower[left], lower[right]; (a^b)|(a^c)|(a^d) == 0 {
				line[x] = a
			} else {
				line[x] = byte(mix(mix(int(a), int(b), u), mix(int(c), int(d), u), v))
			}
			atX, atY = atX+stepX, atY+stepY
		}
	}
	return out
}

func lumaOf(rgb []byte) int { return (77*int(rgb[0]) + 150*int(rgb[1]) + 29*int(rgb[2])) >> 8 }
