package container

import (
	"bufio"
	"encoding/binary"
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"
)

const (
	localSignature = 0x04034b50
	// sizesFollowBit says that a part's sizes come after its data.
	sizesFollowBit = 8
)

type localHeader struct {
	Signature               uint32
	Version, Flags, Method  uint16
	Modified, Checksum      uint32
	Packed, Size            uint32
	NameLength, ExtraLength uint16
}

// header reads the header of the part at an offset, and says where the part's data starts.
func (c *Container) header(offset int64) (h localHeader, name string, data int64, ok bool) {
	r := io.NewSectionReader(c.file(), offset, c.Size())
	if binary.Read(r, binary.LittleEndian, &h) != nil || h.Signature != localSignature {
		return h, "", 0, false
	}
	spelled := make([]byte, h.NameLength)
	_, err := io.ReadFull(r, spelled)
	return h, string(spelled), offset + int64(binary.Size(h)+len(spelled)) + int64(h.ExtraLength), err == nil
}

// isInner notices that the list found at the end of a truncated file is that of a document stored inside it.
func (c *Container) isInner(archive *zip.Reader) bool {
	_, first, data, ok := c.header(0)
	if !ok {
		return false
	}
	for _, file := range archive.File {
		if file.Name == first {
			offset, err := file.DataOffset()
			return err == nil && offset != data
		}
	}
	return false
}

// salvage lists parts by walking from each one's header to the next, which no ZIP library does.
func (c *Container) salvage() {
	for offset := int64(0); c.fatal == nil; {
		h, name, data, ok := c.header(offset)
		if !ok {
			return
		}
		packed := int64(h.Packed)
		offset = data + packed
		if h.Flags&sizesFollowBit != 0 {
			packed, offset = c.measure(data)
		}
		open := func() (io.ReadCloser, error) {
			r := io.NewSectionReader(c.file(), data, packed)
			if h.Method == zip.Store {
				return io.NopCloser(r), nil
			}
			return flate.NewReader(r), nil
		}
		c.parts[key(name)] = part{open, identity{size: uint64(data)}}
	}
}

// measure unpacks a part to find its packed length and the next header. A part that is cut short takes the rest.
func (c *Container) measure(data int64) (packed, next int64) {
	section := io.NewSectionReader(c.file(), data, c.Size()-data)
	buffered := bufio.NewReader(section)
	if _, err := io.Copy(io.Discard, metered{flate.NewReader(buffered), c}); err != nil {
		return section.Size(), c.Size()
	}
	read, _ := section.Seek(0, io.SeekCurrent)
	packed = read - int64(buffered.Buffered())
	// The descriptor is 12 to 24 bytes long, in steps of four.
	descriptor, _ := buffered.Peek(28)
	for at := 12; at+4 <= len(descriptor); at += 4 {
		if binary.LittleEndian.Uint32(descriptor[at:]) == localSignature {
			return packed, data + packed + int64(at)
		}
	}
	return packed, c.Size()
}
