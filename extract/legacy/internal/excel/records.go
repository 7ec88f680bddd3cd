package excel

import "garage/extract/internal/ole"

type recordType int

const (
	formula       recordType = 0x0006
	endOfStream   recordType = 0x000A
	pageHeader    recordType = 0x0014
	pageFooter    recordType = 0x0015
	note          recordType = 0x001C
	dateSystem    recordType = 0x0022
	filePassword  recordType = 0x002F
	continuation  recordType = 0x003C
	codePage      recordType = 0x0042
	object        recordType = 0x005D
	sheetEntry    recordType = 0x0085
	packedNumbers recordType = 0x00BD
	richLabel     recordType = 0x00D6
	cellStyle     recordType = 0x00E0
	drawingGroup  recordType = 0x00EB
	sharedStrings recordType = 0x00FC
	sharedLabel   recordType = 0x00FD
	objectText    recordType = 0x01B6
	number        recordType = 0x0203
	label         recordType = 0x0204
	boolOrError   recordType = 0x0205
	formulaText   recordType = 0x0207
	packedNumber  recordType = 0x027E
	oldFormula    recordType = 0x0406
	numberFormat  recordType = 0x041E
	startOfStream recordType = 0x0809
	chartText     recordType = 0x100D
)

const headerBytes = 4

// record is a cursor over a record's data and on through its continuations.
type record struct {
	kind recordType
	ole.Bytes
	// continued is the continuation records, with their headers.
	continued ole.Bytes
}

// recordAt returns the record at an offset, and the offset of the next.
func recordAt(stream ole.Bytes, at int) (r record, next int) {
	r = record{kind: recordType(stream.U16(at)), Bytes: stream.Slice(at+headerBytes, stream.U16(at+2))}
	end := at + headerBytes + len(r.Bytes)
	for next = end; recordType(stream.U16(next)) == continuation; {
		next += headerBytes + stream.U16(next+2)
	}
	r.continued = stream.Slice(end, next-end)
	return r, next
}

// advance moves to the next continuation, and reports whether there is one.
func (r *record) advance() bool {
	hasMore := len(r.continued) > 0
	r.Bytes = r.continued.Slice(headerBytes, r.continued.U16(2))
	r.continued = r.continued.From(headerBytes + len(r.Bytes))
	return hasMore
}

func (r *record) skip(n int) {
	for n > len(r.Bytes) {
		if n -= len(r.Bytes); !r.advance() {
			return
		}
	}
	r.Bytes = r.Bytes[n:]
}

// integer reads a number of n bytes.
func (r *record) integer(n int) (value int) {
	for i := range n {
		if len(r.Bytes) == 0 {
			r.advance()
		}
		value |= r.U8(0) << (8 * i)
		r.Bytes = r.From(1)
	}
	return value
}

// appendTo adds all the data that is left.
func (r *record) appendTo(data ole.Bytes) ole.Bytes {
	for more := true; more; more = r.advance() {
		data = append(data, r.Bytes...)
	}
	return data
}

// text reads a string that starts with its length, in lengthBytes.
func (b *book) text(r *record, lengthBytes int) string {
	const hasPhonetics, hasRuns = 0x04, 0x08
	length := r.integer(lengthBytes)
	if b.isOld {
		return string(b.page.Decode(b.file.Input, r.appendTo(nil).Slice(0, length)))
	}
	flags, trailing := r.integer(1), 0
	if flags&hasRuns != 0 {
		trailing += 4 * r.integer(2)
	}
	if flags&hasPhonetics != 0 {
		trailing += r.integer(4)
	}
	text := b.characters(r, length, flags)
	r.skip(trailing)
	return text
}

// characters reads the text of a string, whose width is given anew in each continuation.
func (b *book) characters(r *record, length, flags int) string {
	b.units = b.units[:0]
	for {
		width := 1 + flags&1
		part := r.Slice(0, width*(length-len(b.units)))
		b.units = part.Units(b.units, width)
		r.skip(len(part))
		if len(b.units) == length || !r.advance() {
			return string(ole.UTF8(b.units))
		}
		flags = r.integer(1)
	}
}
