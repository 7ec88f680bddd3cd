package keyword

import "encoding/binary"

// The readers here trust their input: a segment's checksum is verified when it is opened.

func uvarint(data []byte) (uint64, []byte) {
	if data[0] < 0x80 {
		return uint64(data[0]), data[1:]
	}
	return longUvarint(data)
}

func longUvarint(data []byte) (uint64, []byte) {
	value, n := binary.Uvarint(data)
	return value, data[n:]
}

func appendBytes(dst, value []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(value))), value...)
}

func readBytes(data []byte) (value, rest []byte) {
	size, data := uvarint(data)
	return data[:size], data[size:]
}

// posting is a term's occurrences in one unit.
type posting struct {
	unit, count uint32
	positions   []byte
}

// appendPosting writes the gap from the previous unit, the positions' size with a bit for "one", then any other count.
func appendPosting(dst []byte, previous uint32, p posting) []byte {
	dst = binary.AppendUvarint(dst, uint64(p.unit-previous))
	if size := uint64(len(p.positions)) << 1; p.count == 1 {
		dst = binary.AppendUvarint(dst, size|1)
	} else {
		dst = binary.AppendUvarint(binary.AppendUvarint(dst, size), uint64(p.count))
	}
	return append(dst, p.positions...)
}

// postingReader walks a term's postings in order of unit.
type postingReader struct {
	posting
	rest []byte
}

func (r *postingReader) next() bool {
	if len(r.rest) == 0 {
		return false
	}
	gap, data := uvarint(r.rest)
	size, data := uvarint(data)
	count := uint64(1)
	if size&1 == 0 {
		count, data = uvarint(data)
	}
	r.unit, r.count = r.unit+uint32(gap), uint32(count)
	r.positions, r.rest = data[:size>>1], data[size>>1:]
	return true
}

// span is a match, from its first position to just after its last.
type span struct{ start, end uint32 }

// appendPosition writes the gap from the previous position with a bit for "several", then how many it covers.
func appendPosition(dst []byte, gap, width uint32) []byte {
	if width == 1 {
		return binary.AppendUvarint(dst, uint64(gap)<<1)
	}
	return append(binary.AppendUvarint(dst, uint64(gap)<<1|1), byte(width))
}

func appendSpans(spans []span, positions []byte) []span {
	var pos uint32
	for len(positions) > 0 {
		var entry uint64
		entry, positions = uvarint(positions)
		pos += uint32(entry >> 1)
		width := uint32(1)
		if entry&1 != 0 {
			width, positions = uint32(positions[0]), positions[1:]
		}
		spans = append(spans, span{pos, pos + width})
	}
	return spans
}

func appendMark(dst []byte, previous, next mark) []byte {
	return binary.AppendUvarint(binary.AppendUvarint(dst, uint64(next.pos-previous.pos)), uint64(next.offset-previous.offset))
}

func readMark(data []byte, previous mark) (mark, []byte) {
	positions, data := uvarint(data)
	offset, data := uvarint(data)
	return mark{previous.pos + uint32(positions), previous.offset + uint32(offset)}, data
}
