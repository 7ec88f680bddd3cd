package flow

import (
	"bytes"
	"context"
	"image/jpeg"
	"image/png"

	"github.com/zeebo/xxh3"

	"garage/extract/internal/compose"
	"garage/internal/corpus"
)

// Gallery hands PNG and JPEG pictures to OCR, each once and without icons.
type Gallery struct {
	*compose.Pictures
	seen map[uint64]bool
}

// NewGallery starts the budget of one document.
func NewGallery(ctx context.Context, input corpus.Input) *Gallery {
	return &Gallery{compose.NewPictures(ctx, input), map[uint64]bool{}}
}

// Read returns the text in a picture file, or nothing.
func (g *Gallery) Read(data []byte) []byte {
	measure := jpeg.DecodeConfig
	if bytes.HasPrefix(data, []byte("\x89PNG")) {
		measure = png.DecodeConfig
	}
	size, err := measure(bytes.NewReader(data))
	if err != nil || compose.IsIcon(size.Width, size.Height) {
		return nil
	}
	hash := xxh3.Hash(data)
	if g.seen[hash] {
		return nil
	}
	g.seen[hash] = true
	return g.Embedded(func() (corpus.Picture, error) { return corpus.Picture{Encoded: data}, nil })
}
