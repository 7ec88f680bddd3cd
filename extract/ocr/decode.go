//go:build cgo

package ocr

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
	"image/png"
	"io"
	"iter"
	"slices"

	"github.com/bep/imagemeta"
	"github.com/gabriel-vasile/mimetype"
	"github.com/gen2brain/heic"
	"golang.org/x/image/bmp"
	"golang.org/x/image/webp"

	"garage/extract/picture"
	"garage/internal/corpus"
)

// page is a decoded picture, whose pixels may be changed.
type page struct {
	pixels *image.Gray
	// turn is the direction in which the file says that lines of text run.
	turn angle
}

// codec decodes one format in Go.
type codec struct {
	name   string
	header func(io.Reader) (image.Config, error)
	pixels func(io.Reader) (image.Image, error)
}

var codecs = map[corpus.MediaType]codec{
	picture.PNG:  {"PNG", png.DecodeConfig, png.Decode},
	picture.GIF:  {"GIF", gif.DecodeConfig, gif.Decode},
	picture.BMP:  {"BMP", bmp.DecodeConfig, bmp.Decode},
	picture.WebP: {"WebP", webp.DecodeConfig, webp.Decode},
	picture.HEIC: {"HEIC", heicHeader, heic.Decode},
}

// heicHeader stands in for heic.DecodeConfig, which sees only a file's first 32 KiB and fails on most photos.
func heicHeader(file io.Reader) (image.Config, error) {
	meta, err := imagemeta.Decode(imagemeta.Options{R: file.(io.ReadSeeker), ImageFormat: imagemeta.HEIF, Sources: imagemeta.CONFIG})
	return image.Config{Width: meta.ImageConfig.Width, Height: meta.ImageConfig.Height}, err
}

// isAnimatedWebP reads the flag in the extended header.
func isAnimatedWebP(data []byte) bool {
	return len(data) > 20 && string(data[8:16]) == "WEBPVP8X" && data[20]&2 != 0
}

// pagesOf yields a way to decode each page, and at least one. Every error of theirs is a refusal.
func pagesOf(p corpus.Picture) iter.Seq[func() (page, error)] {
	if p.Image == nil && picture.TypeOf(p.Encoded) == picture.TIFF {
		return tiffPages(p.Encoded)
	}
	return slices.Values([]func() (page, error){func() (page, error) {
		if p.Image == nil {
			return decodeFile(p.Encoded)
		}
		if err := checkSize(p.Image.Bounds().Dx(), p.Image.Bounds().Dy()); err != nil {
			return page{}, err
		}
		return page{pixels: toGray(p.Image)}, nil
	}})
}

func decodeFile(data []byte) (page, error) {
	mediaType := picture.TypeOf(data)
	var pixels *image.Gray
	var err error
	switch c, inGo := codecs[mediaType]; {
	case isAnimatedWebP(data):
		err = corpus.Refuse(corpus.Unsupported, "OCR does not read animated WebP pictures")
	case inGo:
		pixels, err = c.decode(data)
	case mediaType == picture.JPEG:
		pixels, err = decodeJPEG(data)
	default:
		err = corpus.Refuse(corpus.Unsupported, "OCR does not read this kind of picture (%s)", mimetype.Detect(data))
	}
	// The HEIC decoder turns the pixels itself.
	if err != nil || mediaType == picture.HEIC {
		return page{pixels: pixels}, err
	}
	return orient(pixels, picture.ReadEXIF(corpus.BlobOf(data), mediaType).Orientation), nil
}

// orient undoes the mirroring of an EXIF orientation. Turning can wait until there is text to read.
func orient(pixels *image.Gray, orientation int) page {
	if slices.Contains([]int{2, 4, 5, 7}, orientation) {
		for row := range slices.Chunk(pixels.Pix, pixels.Stride) {
			slices.Reverse(row)
		}
	}
	turns := map[int]angle{3: halfTurn, 4: halfTurn, 5: quarterTurn, 6: -quarterTurn, 7: -quarterTurn, 8: quarterTurn}
	return page{pixels, turns[orientation]}
}

func (c codec) decode(data []byte) (*image.Gray, error) {
	header, err := c.header(bytes.NewReader(data))
	if err != nil {
		return nil, c.refuse(err)
	}
	if err := checkSize(header.Width, header.Height); err != nil {
		return nil, err
	}
	decoded, err := c.pixels(bytes.NewReader(data))
	if err != nil {
		return nil, c.refuse(err)
	}
	return toGray(decoded), nil
}

func (c codec) refuse(cause error) error {
	if errors.Is(cause, bmp.ErrUnsupported) {
		return corpus.Refuse(corpus.Unsupported, "OCR does not read this kind of BMP picture; save it as PNG")
	}
	return corpus.Refuse(corpus.Failed, "%v (%v)", refuseDamaged(c.name), cause)
}

func refuseDamaged(format string) error {
	return corpus.Refuse(corpus.Failed, "the %s picture is truncated or damaged", format)
}

func checkSize(width, height int) error {
	if float64(width)*float64(height) > corpus.MaxPixels {
		return corpus.Refuse(corpus.Rejected, "the picture has %d by %d pixels, over the limit of %d megapixels",
			width, height, corpus.MaxPixels/1_000_000)
	}
	return nil
}
