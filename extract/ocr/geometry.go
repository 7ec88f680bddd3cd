//go:build cgo

package ocr

import "math"

// angle is clockwise from the x axis, in radians.
type angle float64

const (
	halfTurn    angle = math.Pi
	quarterTurn       = halfTurn / 2
)

// agrees reports whether two directions are less than an eighth of a turn apart.
func (a angle) agrees(b angle) bool { return math.Cos(float64(a-b)) > math.Sqrt2/2 }

func (a angle) crosses(b angle) bool { return !a.agrees(b) && !a.agrees(b+halfTurn) }

type point struct{ x, y float64 }

func (p point) turned(a angle) point {
	sin, cos := math.Sincos(float64(a))
	return point{p.x*cos - p.y*sin, p.x*sin + p.y*cos}
}

// frame is a turned rectangle on a picture. Its own coordinates start at its top left corner.
type frame struct {
	centre        point
	width, height float64
	turn          angle
}

func (f frame) toPicture(p point) point {
	p = point{p.x - f.width/2, p.y - f.height/2}.turned(f.turn)
	return point{p.x + f.centre.x, p.y + f.centre.y}
}

func (f frame) fromPicture(p point) point {
	p = point{p.x - f.centre.x, p.y - f.centre.y}.turned(-f.turn)
	return point{p.x + f.width/2, p.y + f.height/2}
}

func (f frame) holds(p point) bool {
	if math.Abs(p.x-f.centre.x)+math.Abs(p.y-f.centre.y) > f.width+f.height {
		return false
	}
	p = f.fromPicture(p)
	return p.x >= 0 && p.x <= f.width && p.y >= 0 && p.y <= f.height
}

func (f frame) padded(sides, above float64) frame {
	f.width, f.height = f.width+2*sides, f.height+2*above
	return f
}
