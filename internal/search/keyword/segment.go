package keyword

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"garage/internal/corpus"
)

// Segment is one immutable index file.
type Segment struct {
	path     string
	data     []byte
	blocks   []uint64
	rows     []row
	profiles []Profile
	// firstItem and lastItem bound the items, to spare most lookups.
	firstItem, lastItem corpus.ItemID
	// users counts the snapshots that hold the segment. The last one unmaps it.
	users atomic.Int32
}

// mapSegment opens a file. One that this process has just written needs no verifying.
func mapSegment(path string, verify bool) (*Segment, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	damaged := fmt.Errorf("%s is damaged", path)
	if size < footerBytes {
		return nil, damaged
	}
	data, err := unix.Mmap(int(file.Fd()), 0, int(size), unix.PROT_READ, unix.MAP_SHARED)
	if err != nil {
		return nil, err
	}
	s := &Segment{path: path, data: data}
	var f footer
	_, err = binary.Decode(data[size-footerBytes:], binary.NativeEndian, &f)
	if err != nil || verify && !hasChecksum(io.NewSectionReader(file, 0, size-4), f.Checksum) ||
		json.Unmarshal(data[f.Profiles:size-footerBytes], &s.profiles) != nil {
		s.unmap()
		return nil, damaged
	}
	s.blocks, s.rows = valuesOf[uint64](data[f.Blocks:f.Rows]), valuesOf[row](data[f.Rows:f.Profiles])
	for i := range s.rows {
		if item := s.rows[i].item; i == 0 {
			s.firstItem, s.lastItem = item, item
		} else {
			s.firstItem, s.lastItem = min(s.firstItem, item), max(s.lastItem, item)
		}
	}
	return s, nil
}

// hasChecksum reads through the file and not the mapping, where a bad sector would be a fault instead of an error.
func hasChecksum(content io.Reader, want uint32) bool {
	sum := crc32.New(castagnoli)
	_, err := io.CopyBuffer(sum, content, make([]byte, writeBytes))
	return err == nil && sum.Sum32() == want
}

// unmap fails only for a range that is not mapped.
func (s *Segment) unmap() { _ = unix.Munmap(s.data) }

// Discard deletes a segment that was never applied. A file that stays behind is deleted at the next start.
func (s *Segment) Discard() {
	s.unmap()
	_ = os.Remove(s.path)
}

func (s *Segment) folder(r *row) []byte {
	folder, _ := readBytes(s.data[r.folder:])
	return folder
}

func (s *Segment) record(r *row) (foldedName, marks []byte) {
	foldedName, rest := readBytes(s.data[r.record:])
	marks, _ = readBytes(rest)
	return foldedName, marks
}
