package picture

import (
	"github.com/gabriel-vasile/mimetype"

	"garage/internal/corpus"
)

// The formats that OCR decodes.
const (
	PNG  corpus.MediaType = "image/png"
	JPEG corpus.MediaType = "image/jpeg"
	TIFF corpus.MediaType = "image/tiff"
	WebP corpus.MediaType = "image/webp"
	GIF  corpus.MediaType = "image/gif"
	BMP  corpus.MediaType = "image/bmp"
	HEIC corpus.MediaType = "image/heic"
)

const signatureBytes = 64

// TypeOf returns the format that a file's first bytes show, whatever its name says, or "" if it is none of these.
func TypeOf(head []byte) corpus.MediaType {
	for kind := mimetype.Detect(head[:min(len(head), signatureBytes)]); kind != nil; kind = kind.Parent() {
		switch found := corpus.MediaType(kind.String()); found {
		case PNG, JPEG, TIFF, WebP, GIF, BMP, HEIC:
			return found
		case "image/heif", "image/heic-sequence", "image/heif-sequence":
			return HEIC
		}
	}
	return ""
}
