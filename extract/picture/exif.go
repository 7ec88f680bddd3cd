package picture

import (
	"strings"
	"time"

	"github.com/bep/imagemeta"

	"garage/extract/internal/compose"
	"garage/internal/corpus"
)

// EXIF is what a camera or scanner noted. A field that is absent or unreadable is zero.
type EXIF struct {
	Taken time.Time
	// Orientation is the tag's value, from 1 to 8.
	Orientation int
}

// ReadEXIF reads only the metadata of a file of that type.
func ReadEXIF(file corpus.Blob, mediaType corpus.MediaType) EXIF {
	var exif EXIF
	format, ok := map[corpus.MediaType]imagemeta.ImageFormat{
		JPEG: imagemeta.JPEG, TIFF: imagemeta.TIFF, PNG: imagemeta.PNG, WebP: imagemeta.WebP, HEIC: imagemeta.HEIF,
	}[mediaType]
	if !ok {
		return exif
	}
	var taken, zone string
	// Damaged metadata is no reason to refuse the picture, and the tags before the damage stand.
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: file.Reader(), ImageFormat: format, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool {
			return tag.Tag == "DateTimeOriginal" || tag.Tag == "OffsetTimeOriginal" || tag.Tag == "Orientation" && tag.Namespace == "IFD0"
		},
		HandleTag: func(tag imagemeta.TagInfo) error {
			switch value := tag.Value.(type) {
			case uint16:
				exif.Orientation = int(value)
			case string:
				if tag.Tag == "DateTimeOriginal" {
					taken = strings.Replace(value, ":", "-", 2)
				} else {
					zone = value
				}
			}
			return nil
		},
	})
	if exif.Taken = compose.Date(taken + zone); exif.Taken.IsZero() {
		exif.Taken = compose.Date(taken)
	}
	return exif
}
