//go:build cgo

package ocr

import "image"

// shade says how a pixel stands against its surroundings.
type shade uint8

const (
	flat shade = iota
	dark
	light
)

// mark is a connected patch of one shade: a glyph, a word whose glyphs touch, or anything else.
type mark struct {
	image.Rectangle
	shade  shade
	pixels int
}

// run is a stretch of one shade in a row of pixels.
type run struct {
	start, end, mark int
	shade            shade
}

// findMarks returns the patches that are darker, and those that are lighter, than what lies around them.
func findMarks(g *image.Gray) []mark {
	const tile = 8
	darkest, lightest := extremes(g, tile)
	var patches patches
	var above, runs []run
	for y := range g.Rect.Dy() {
		above, runs = runs, appendRuns(above[:0], row(g, y), row(darkest, y/tile), row(lightest, y/tile), tile)
		first := 0
		for i := range runs {
			r := &runs[i]
			for first < len(above) && above[first].end < r.start {
				first++
			}
			r.mark = -1
			for _, over := range above[first:] {
				if over.start > r.end {
					break
				}
				if over.shade == r.shade {
					r.mark = patches.join(r.mark, over.mark)
				}
			}
			r.mark = patches.add(r.mark, mark{image.Rect(r.start, y, r.end, y+1), r.shade, r.end - r.start})
		}
	}
	whole := patches.marks[:0]
	for i, m := range patches.marks {
		if patches.parent[i] == i {
			whole = append(whole, m)
		}
	}
	return whole
}

func appendRuns(runs []run, line, darkest, lightest []byte, tile int) []run {
	const leastContrast = 40
	open := run{}
	turn := func(x int, to shade) {
		if open.shade != flat {
			open.end = x
			runs = append(runs, open)
		}
		open = run{start: x, shade: to}
	}
	for tx, low := range darkest {
		if lightest[tx]-low < leastContrast {
			turn(tx*tile, flat)
			continue
		}
		middle := low + (lightest[tx]-low)/2
		for x := tx * tile; x < min((tx+1)*tile, len(line)); x++ {
			s := dark
			if line[x] > middle {
				s = light
			}
			if s != open.shade {
				turn(x, s)
			}
		}
	}
	turn(len(line), flat)
	return runs
}

// patches is a union-find of marks, in which -1 stands for none yet.
type patches struct {
	marks  []mark
	parent []int
}

func (p *patches) add(to int, m mark) int {
	if to < 0 {
		p.marks, p.parent = append(p.marks, m), append(p.parent, len(p.parent))
		return len(p.marks) - 1
	}
	p.marks[to].Rectangle = p.marks[to].Union(m.Rectangle)
	p.marks[to].pixels += m.pixels
	return to
}

// join merges a patch into a root, and returns the root.
func (p *patches) join(root, other int) int {
	for p.parent[other] != other {
		p.parent[other] = p.parent[p.parent[other]]
		other = p.parent[other]
	}
	if root < 0 || root == other {
		return other
	}
	p.parent[other] = root
	return p.add(root, p.marks[other])
}
