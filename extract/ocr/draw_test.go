//go:build cgo

package ocr_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/f64"
	"golang.org/x/image/math/fixed"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// lettered draws lines of text, of a size in pixels, on a ground that just holds them.
func lettered(text string, size int, ink, ground color.Color) *image.NRGBA {
	face := must(opentype.NewFace(must(opentype.Parse(goregular.TTF)), &opentype.FaceOptions{Size: float64(size), DPI: 72}))
	lines := strings.Split(text, "\n")
	width := 0
	for _, line := range lines {
		width = max(width, font.MeasureString(face, line).Ceil())
	}
	canvas := image.NewNRGBA(image.Rect(0, 0, width+2*size, (3*len(lines)+3)*size/2))
	draw.Draw(canvas, canvas.Rect, image.NewUniform(ground), image.Point{}, draw.Src)
	for i, line := range lines {
		(&font.Drawer{Dst: canvas, Src: image.NewUniform(ink), Face: face, Dot: fixed.P(size, (3*i+4)*size/2)}).DrawString(line)
	}
	return canvas
}

func printed(text string) *image.NRGBA { return lettered(text, 28, color.Black, color.White) }

func redrawn[T draw.Image](blank func(image.Rectangle) T, source image.Image) T {
	canvas := blank(source.Bounds())
	draw.Draw(canvas, canvas.Bounds(), source, image.Point{}, draw.Src)
	return canvas
}

// turned rotates a picture clockwise on a white square. A mirror of -1 first flips it from left to right.
func turned(source image.Image, degrees, mirror float64) *image.RGBA {
	w, h := float64(source.Bounds().Dx()), float64(source.Bounds().Dy())
	side := math.Ceil(math.Hypot(w, h))
	canvas := image.NewRGBA(image.Rect(0, 0, int(side), int(side)))
	draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	move := f64.Aff3{mirror * cos, -sin, (side - mirror*cos*w + sin*h) / 2, mirror * sin, cos, (side - mirror*sin*w - cos*h) / 2}
	draw.ApproxBiLinear.Transform(canvas, move, source, source.Bounds(), draw.Over, nil)
	return canvas
}

// scenery is blotches of every size, as on a photo of a hedge.
func scenery(seed uint64) *image.RGBA {
	random := rand.New(rand.NewPCG(seed, 1))
	canvas := image.NewRGBA(image.Rect(0, 0, 900, 700))
	for _, size := range []int{400, 100, 30, 10} {
		for range 600_000 / (size * size) * 2 {
			at := image.Pt(random.IntN(900+size)-size, random.IntN(700+size)-size)
			tone := color.NRGBA{uint8(random.IntN(256)), uint8(random.IntN(256)), uint8(random.IntN(128)), 200}
			blotch := image.Rect(0, 0, 1+random.IntN(size), 1+random.IntN(size)).Add(at)
			draw.Draw(canvas, blotch, image.NewUniform(tone), image.Point{}, draw.Over)
		}
	}
	return canvas
}

func asPNG(picture image.Image) []byte {
	var file bytes.Buffer
	must(0, png.Encode(&file, picture))
	return file.Bytes()
}

// tag is a TIFF field with one value.
type tag struct {
	ID, Type     uint16
	Count, Value uint32
}

func short(id uint16, value int) tag { return tag{id, 3, 1, uint32(value)} }
func long(id uint16, value int) tag  { return tag{id, 4, 1, uint32(value)} }

const tiffHeader = "II*\x00\x08\x00\x00\x00"

func directory(next int, tags ...tag) []byte {
	count := binary.LittleEndian.AppendUint16(nil, uint16(len(tags)))
	return binary.LittleEndian.AppendUint32(must(binary.Append(count, binary.LittleEndian, tags)), uint32(next))
}

// strip is a page of a TIFF: 8-bit grey pixels under a compression scheme.
type strip struct {
	size        image.Point
	compression int
	data        []byte
}

func rawStrip(picture image.Image) strip {
	return strip{picture.Bounds().Size(), 1, redrawn(image.NewGray, picture).Pix}
}

func asTIFF(pages ...strip) []byte {
	const directoryBytes = 2 + 8*12 + 4
	file := []byte(tiffHeader)
	for i, p := range pages {
		start := len(file) + directoryBytes
		next := start + len(p.data)
		if i == len(pages)-1 {
			next = 0
		}
		file = append(append(file, directory(next, long(256, p.size.X), long(257, p.size.Y), short(258, 8), short(259, p.compression),
			short(262, 1), long(273, start), long(278, p.size.Y), long(279, len(p.data)))...), p.data...)
	}
	return file
}

func withOrientation(jpeg []byte, orientation int) []byte {
	exif := append([]byte("Exif\x00\x00"+tiffHeader), directory(0, short(274, orientation))...)
	return slices.Concat(jpeg[:2], []byte{0xFF, 0xE1, 0, byte(len(exif) + 2)}, exif, jpeg[2:])
}
