package corpus

import (
	"context"
	"image"
)

// Extractor reads the media types that it lists. Raising its Version has their items read again.
// Exactly one of Parse and Read is set.
type Extractor struct {
	Name    string
	Version int
	Types   []MediaType
	// Parse takes a text format as clean UTF-8, which it must not change.
	Parse func(text []byte) *Extraction
	// Read takes a binary format. It runs in a worker process, one file at a time, with a deadline and a memory cap.
	// It returns a RefusalError for a fault of the content, and an error of the Blob unchanged.
	Read func(context.Context, Input) (*Extraction, error)
}

// Input is one file for Extractor.Read.
type Input struct {
	Blob
	// Decode turns embedded text into clean UTF-8. The charset is the one that the file declares for it, or "".
	Decode func(data []byte, charset string) []byte
	// OCR is nil when a document's own text is read. It is set when the document is read again for its pictures.
	OCR func(context.Context, Picture) (string, error)
	// Alive resets the deadline. Call it for each page, sheet or slide.
	Alive func()
}

// Picture is something for OCR. Exactly one of Encoded and Image is set.
type Picture struct {
	// Encoded is a picture file in any format.
	Encoded []byte
	Image   image.Image
	// DPI is the resolution of Image, or zero if it is not known.
	DPI int
}
