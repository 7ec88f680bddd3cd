package pdfium

// Point is a position on a page, in points, with y upwards.
type Point struct{ X, Y float64 }

// Box is an upright rectangle on a page.
type Box struct{ Left, Bottom, Right, Top float64 }

// Area is in square points.
func (b Box) Area() float64 { return max(b.Right-b.Left, 0) * max(b.Top-b.Bottom, 0) }

func (b Box) within(other Box) Box {
	return Box{max(b.Left, other.Left), max(b.Bottom, other.Bottom), min(b.Right, other.Right), min(b.Top, other.Top)}
}

func boxAround(first Point, others ...Point) Box {
	b := Box{first.X, first.Y, first.X, first.Y}
	for _, p := range others {
		b = Box{min(b.Left, p.X), min(b.Bottom, p.Y), max(b.Right, p.X), max(b.Top, p.Y)}
	}
	return b
}

// matrix is PDF's affine transform.
type matrix struct{ a, b, c, d, e, f float64 }

func (m *module) outMatrix() matrix {
	return matrix{m.outFloat(0), m.outFloat(1), m.outFloat(2), m.outFloat(3), m.outFloat(4), m.outFloat(5)}
}

func (t matrix) point(x, y float64) Point { return Point{t.a*x + t.c*y + t.e, t.b*x + t.d*y + t.f} }

func (t matrix) box(b Box) Box {
	return boxAround(t.point(b.Left, b.Bottom), t.point(b.Left, b.Top), t.point(b.Right, b.Bottom), t.point(b.Right, b.Top))
}
