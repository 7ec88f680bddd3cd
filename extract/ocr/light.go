//go:build cgo

package ocr

import (
	"image"
	"slices"
)

// extremes returns, for each square tile, the darkest and lightest pixel in it and the eight around it.
func extremes(g *image.Gray, tile int) (darkest, lightest *image.Gray) {
	across, down := (g.Rect.Dx()+tile-1)/tile, (g.Rect.Dy()+tile-1)/tile
	darkest, lightest = newGray(across, down), newGray(across, down)
	invert(darkest)
	for ty := range down {
		for tx := range across {
			low, high := 255, 0
			for y := ty * tile; y < min((ty+1)*tile, g.Rect.Dy()); y++ {
				for _, v := range g.Pix[y*g.Stride+tx*tile : y*g.Stride+min((tx+1)*tile, g.Rect.Dx())] {
					// Most pixels repeat what has been seen, so this branch is cheaper than two minimums.
					if int(v) < low || int(v) > high {
						low, high = min(low, int(v)), max(high, int(v))
					}
				}
			}
			for y := max(ty-1, 0); y < min(ty+2, down); y++ {
				for i := y*across + max(tx-1, 0); i < y*across+min(tx+2, across); i++ {
					darkest.Pix[i], lightest.Pix[i] = min(darkest.Pix[i], byte(low)), max(lightest.Pix[i], byte(high))
				}
			}
		}
	}
	return darkest, lightest
}

// evenLight brightens paper that lies in shadow, since Tesseract has one threshold for a whole page.
func evenLight(g *image.Gray, glyphHeight float64) {
	const darkestPaper = 48
	tile := max(int(glyphHeight/2), 4)
	_, paper := extremes(g, tile)
	for y := range g.Rect.Dy() {
		line := row(g, y)
		for tx, white := range row(paper, y/tile) {
			gain := 255 << 8 / max(int(white), darkestPaper)
			for x := tx * tile; x < min((tx+1)*tile, len(line)); x++ {
				line[x] = byte(int(line[x]) * gain >> 8)
			}
		}
	}
}

// histogram counts the pixels of each brightness.
type histogram [256]int

func histogramOf(pixels []byte, step int) (h *histogram, total int) {
	h = new(histogram)
	for i := 0; i < len(pixels); i += step {
		h[pixels[i]]++
		total++
	}
	return h, total
}

// isPlain reports whether one shade fills half the picture, as on a scan or a screenshot, and which.
func isPlain(g *image.Gray) (plain bool, shade int) {
	h, total := histogramOf(g.Pix, 7)
	most := 0
	for v := range len(h) - 2 {
		if count := h[v] + h[v+1] + h[v+2]; count > most {
			most, shade = count, v+1
		}
	}
	return 2*most >= total, shade
}

// twoTones parts pixels into dark and light by Otsu's method. The share of their variance that the parting explains
// is 0.64 for a bell curve, 0.75 for an even spread and 1 for two pure tones.
func twoTones(pixels []byte) (lightestDark byte, explained float64) {
	h, total := histogramOf(pixels, 1)
	var sum, squares float64
	for v, count := range h {
		sum, squares = sum+float64(v*count), squares+float64(v*v*count)
	}
	all := float64(total)
	var dark, darkSum float64
	for v, count := range h {
		dark, darkSum = dark+float64(count), darkSum+float64(v*count)
		if dark == 0 || dark == all {
			continue
		}
		apart := darkSum/dark - (sum-darkSum)/(all-dark)
		if share := dark * (all - dark) * apart * apart / (all*squares - sum*sum); share > explained {
			lightestDark, explained = byte(v), share
		}
	}
	return lightestDark, explained
}

// isolate gives a line of text a white ground, and wipes what reaches into its margin from outside: the rim of a
// sign, or the next line. Tesseract would read those as brackets, and doubt the word beside them.
func isolate(g *image.Gray, margin image.Point) {
	lightestInk, _ := twoTones(g.Pix)
	black := int(slices.Min(g.Pix))
	white := min(int(lightestInk)+(int(lightestInk)-black)*2/3+1, 255)
	for i, v := range g.Pix {
		g.Pix[i] = byte(min((int(v)-black)*255/max(white-black, 1), 255))
	}
	text := image.Rect(margin.X, margin.Y, g.Rect.Dx()-margin.X, g.Rect.Dy()-margin.Y)
	var wiped []image.Point
	wipe := func(p image.Point) {
		if p.In(g.Rect) && !p.In(text) && row(g, p.Y)[p.X] < 224 {
			row(g, p.Y)[p.X], wiped = 255, append(wiped, p)
		}
	}
	for x := range g.Rect.Dx() {
		wipe(image.Pt(x, 0))
		wipe(image.Pt(x, g.Rect.Dy()-1))
	}
	for y := range g.Rect.Dy() {
		wipe(image.Pt(0, y))
		wipe(image.Pt(g.Rect.Dx()-1, y))
	}
	for i := 0; i < len(wiped); i++ {
		for _, step := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			wipe(wiped[i].Add(step))
		}
	}
}
