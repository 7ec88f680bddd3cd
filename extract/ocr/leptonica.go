//go:build cgo

package ocr

// Leptonica comes with Tesseract. It decodes JPEG several times as fast as Go does, and more kinds of TIFF.

/*
#cgo CPPFLAGS: -I/usr/local/include
#cgo LDFLAGS: -L/usr/local/lib -lleptonica
#include <leptonica/allheaders.h>
*/
import "C"

import (
	"image"
	"iter"
	"unsafe"

	"golang.org/x/image/tiff"
)

func init() { C.setMsgSeverity(C.L_SEVERITY_NONE) }

func inC(data []byte) (*C.l_uint8, C.size_t) {
	return (*C.l_uint8)(unsafe.SliceData(data)), C.size_t(len(data))
}

func decodeJPEG(data []byte) (*image.Gray, error) {
	start, size := inC(data)
	var width, height, channels C.l_int32
	if C.readHeaderMemJpeg(start, size, &width, &height, &channels, nil, nil) != 0 {
		return nil, refuseDamaged("JPEG")
	}
	if err := checkSize(int(width), int(height)); err != nil {
		return nil, err
	}
	var hint C.l_int32
	if channels == 3 {
		hint = C.L_JPEG_READ_LUMINANCE
	}
	pixels := takePix(C.pixReadMemJpeg(start, size, 0, 1, nil, hint))
	if pixels == nil {
		return nil, refuseDamaged("JPEG")
	}
	return pixels, nil
}

// tiffPages yields the pages as their orientation tags say to show them.
func tiffPages(data []byte) iter.Seq[func() (page, error)] {
	start, size := inC(data)
	return func(yield func(func() (page, error)) bool) {
		for n := C.l_int32(0); ; n++ {
			var width, height, bits, channels C.l_int32
			listed := C.readHeaderMemTiff(start, size, n, &width, &height, &bits, &channels, nil, nil, nil) == 0
			decode := func() (page, error) {
				if err := checkSize(int(width), int(height)); err != nil {
					return page{}, err
				}
				if pixels := takePix(C.pixReadMemTiff(start, size, n)); pixels != nil {
					return page{pixels: pixels}, nil
				}
				if n > 0 {
					return page{}, refuseDamaged("TIFF")
				}
				// Leptonica reads no tiles, and Go only a first page.
				pixels, err := codec{"TIFF", tiff.DecodeConfig, tiff.Decode}.decode(data)
				return page{pixels: pixels}, err
			}
			// A page that the file promises and does not hold is yielded too, and fails to decode.
			if !listed && n > 0 && !promisesPage(data, int(n)) || !yield(decode) || !listed {
				return
			}
		}
	}
}

// takePix frees a Pix and returns its pixels, or nil for none.
func takePix(pix *C.PIX) *image.Gray {
	if pix == nil {
		return nil
	}
	defer free(pix)
	if C.pixGetSpp(pix) == 4 {
		return toGray(withAlpha(pix))
	}
	gray := C.pixConvertTo8(pix, 0)
	if gray == nil {
		return nil
	}
	defer free(gray)
	// A fax has half as many rows to the inch as columns.
	if across, down := C.pixGetXRes(pix), C.pixGetYRes(pix); down > 0 && 2*across > 3*down && across < 3*down {
		return takePix(stretched(gray, float32(across)/float32(down)))
	}
	data, stride, bounds := bytesOf(gray)
	return toGray(&image.Gray{Pix: data, Stride: stride, Rect: bounds})
}

func free(pix *C.PIX) { C.pixDestroy(&pix) } //nolint:gocritic // It objects to the check that cgo generates.

func stretched(pix *C.PIX, factor float32) *C.PIX {
	taller := C.pixScale(pix, 1, C.l_float32(factor))
	C.pixSetResolution(taller, 0, 0)
	return taller
}

func withAlpha(pix *C.PIX) *image.NRGBA {
	data, stride, bounds := bytesOf(pix)
	return &image.NRGBA{Pix: data, Stride: stride, Rect: bounds}
}

// bytesOf puts the Pix's words in byte order, which spoils it for Leptonica. The bytes live as long as it does.
func bytesOf(pix *C.PIX) (data []byte, stride int, bounds image.Rectangle) {
	C.pixEndianByteSwap(pix)
	stride, bounds = 4*int(C.pixGetWpl(pix)), image.Rect(0, 0, int(C.pixGetWidth(pix)), int(C.pixGetHeight(pix)))
	return unsafe.Slice((*byte)(unsafe.Pointer(C.pixGetData(pix))), stride*bounds.Dy()), stride, bounds
}
