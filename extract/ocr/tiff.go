//go:build cgo

package ocr

import "encoding/binary"

// promisesPage reports whether a classic TIFF file's chain of directories goes on to page n, counted from 0.
func promisesPage(data []byte, n int) bool {
	const headerBytes, entryBytes, classic = 8, 12, 42
	var order binary.ByteOrder = binary.LittleEndian
	if len(data) > 0 && data[0] == 'M' {
		order = binary.BigEndian
	}
	if len(data) < headerBytes || order.Uint16(data[2:]) != classic {
		return false
	}
	at := int(order.Uint32(data[4:]))
	for ; n > 0 && at != 0; n-- {
		if at+2 > len(data) {
			return true
		}
		link := at + 2 + entryBytes*int(order.Uint16(data[at:]))
		if link+4 > len(data) {
			return true
		}
		at = int(order.Uint32(data[link:]))
	}
	return at != 0
}
