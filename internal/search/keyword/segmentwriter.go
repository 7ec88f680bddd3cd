package keyword

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"os"
	"unsafe"
)

// A segment file holds, in this order and in the machine's byte order:
//
//	each unit's folder and record
//	for each termsPerBlock terms: their postings, then a dictionary block
//	the offsets of the dictionary blocks, the rows, the profiles as JSON, the footer
const termsPerBlock = 16

type footer struct {
	Blocks, Rows, Profiles uint64
	Checksum               uint32
}

const footerBytes = 3*8 + 4

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// segmentWriter streams a segment: all units first, then the terms in order. Its first error is kept for finish.
type segmentWriter struct {
	file     *os.File
	err      error
	buffer   []byte
	flushed  uint64
	checksum uint32

	rows       []row
	profiles   []Profile
	profileIDs map[Profile]uint32
	lastFolder []byte

	blocks               []uint64
	block, lastTerm      []byte
	blockTerms           int
	blockStart, listFrom uint64
	lastUnit             uint32
}

func newSegmentWriter(path string) *segmentWriter {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	return &segmentWriter{file: file, err: err, profileIDs: map[Profile]uint32{}}
}

func (w *segmentWriter) offset() uint64 { return w.flushed + uint64(len(w.buffer)) }

func (w *segmentWriter) flushOver(size int) {
	if len(w.buffer) <= size {
		return
	}
	if w.err == nil {
		_, w.err = w.file.Write(w.buffer)
	}
	w.checksum = crc32.Update(w.checksum, castagnoli, w.buffer)
	w.flushed, w.buffer = w.offset(), w.buffer[:0]
}

const writeBytes = 128 << 10

func (w *segmentWriter) addUnit(r row, profile Profile, folder, name, marks []byte) {
	id, known := w.profileIDs[profile]
	if !known {
		id = uint32(len(w.profiles))
		w.profileIDs[profile], w.profiles = id, append(w.profiles, profile)
	}
	if len(w.rows) > 0 && bytes.Equal(folder, w.lastFolder) {
		r.folder = w.rows[len(w.rows)-1].folder
	} else {
		r.folder, w.lastFolder, w.buffer = w.offset(), folder, appendBytes(w.buffer, folder)
	}
	r.profile, r.record = id, w.offset()
	w.buffer = appendBytes(appendBytes(w.buffer, name), marks)
	w.rows = append(w.rows, r)
	w.blockStart, w.listFrom = w.offset(), w.offset()
	w.flushOver(writeBytes)
}

func (w *segmentWriter) addPosting(p posting) {
	w.buffer, w.lastUnit = appendPosting(w.buffer, w.lastUnit, p), p.unit
	w.flushOver(writeBytes)
}

// endTerm names the postings added since the last call. A term without any is left out.
func (w *segmentWriter) endTerm(term []byte) {
	size := w.offset() - w.listFrom
	if size == 0 {
		return
	}
	shared := 0
	for shared < len(term) && shared < len(w.lastTerm) && term[shared] == w.lastTerm[shared] {
		shared++
	}
	w.block = binary.AppendUvarint(appendBytes(append(w.block, byte(shared)), term[shared:]), size)
	w.lastTerm, w.lastUnit = append(w.lastTerm[:0], term...), 0
	if w.blockTerms++; w.blockTerms == termsPerBlock {
		w.endBlock()
	}
	w.listFrom = w.offset()
}

// endBlock writes the size of the block's postings, which lie just before it, and its entries.
func (w *segmentWriter) endBlock() {
	if w.blockTerms == 0 {
		return
	}
	w.blocks = append(w.blocks, w.offset())
	w.buffer = appendBytes(binary.AppendUvarint(w.buffer, w.offset()-w.blockStart), w.block)
	w.block, w.lastTerm, w.blockTerms, w.blockStart = w.block[:0], w.lastTerm[:0], 0, w.offset()
}

func (w *segmentWriter) finish() (*Segment, error) {
	w.endBlock()
	w.buffer = append(w.buffer, make([]byte, -w.offset()%8)...)
	var f footer
	f.Blocks, w.buffer = w.offset(), append(w.buffer, bytesOf(w.blocks)...)
	f.Rows, w.buffer = w.offset(), append(w.buffer, bytesOf(w.rows)...)
	profiles, err := json.Marshal(w.profiles)
	f.Profiles, w.buffer = w.offset(), append(w.buffer, profiles...)
	for _, offset := range []uint64{f.Blocks, f.Rows, f.Profiles} {
		w.buffer = binary.NativeEndian.AppendUint64(w.buffer, offset)
	}
	w.flushOver(0)
	w.buffer = binary.NativeEndian.AppendUint32(w.buffer, w.checksum)
	w.flushOver(0)
	if err = errors.Join(err, w.err); err == nil {
		err = w.file.Close()
	}
	var segment *Segment
	if err == nil {
		segment, err = mapSegment(w.file.Name(), false)
	}
	if err != nil {
		w.discard()
	}
	return segment, err
}

// discard cannot usefully fail: a file that stays behind is deleted at the next start.
func (w *segmentWriter) discard() {
	if w.file != nil {
		_ = w.file.Close()
		_ = os.Remove(w.file.Name())
	}
}

func bytesOf[T uint64 | row](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(*new(T))))
}

func valuesOf[T uint64 | row](data []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/int(unsafe.Sizeof(*new(T))))
}
