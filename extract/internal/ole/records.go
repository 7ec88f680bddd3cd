package ole

import "iter"

// RecordType is the type of a record of Office drawings, whose framing PowerPoint uses for all its records.
type RecordType int

// The drawing records that several formats use.
const (
	pictureEntry RecordType = 0xF007
	jpegPicture  RecordType = 0xF01D
	pngPicture   RecordType = 0xF01E
	cmykPicture  RecordType = 0xF02A
)

// MaxNesting is how deep containers are followed.
const MaxNesting = 32

const recordHeaderBytes = 8

// Record is an atom, or a container of further records.
type Record struct {
	Type        RecordType
	Instance    int
	IsContainer bool
	Bytes
}

// Record reads the record at an offset.
func (b Bytes) Record(at int) Record {
	options := b.U16(at)
	return Record{RecordType(b.U16(at + 2)), options >> 4, options&0xF == 0xF, b.Slice(at+recordHeaderBytes, b.U32(at+4))}
}

// Records yields the records that follow one another in b.
func (b Bytes) Records() iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for at := 0; at+recordHeaderBytes <= len(b); {
			record := b.Record(at)
			if !yield(record) {
				return
			}
			at += recordHeaderBytes + len(record.Bytes)
		}
	}
}

// Child returns the first record of a type, or an empty one.
func (b Bytes) Child(recordType RecordType) Record {
	for record := range b.Records() {
		if record.Type == recordType {
			return record
		}
	}
	return Record{}
}

// Find returns the records of a type, at any depth.
func (b Bytes) Find(recordType RecordType) []Record { return b.find(nil, recordType, MaxNesting) }

func (b Bytes) find(found []Record, recordType RecordType, depth int) []Record {
	for record := range b.Records() {
		if record.Type == recordType {
			found = append(found, record)
		} else if record.IsContainer && depth > 0 {
			found = record.find(found, recordType, depth-1)
		}
	}
	return found
}

// Pictures returns one file for each picture that the records list, which is nil unless it is a PNG or JPEG in use.
// A picture is stored in its entry, or else in the delayed stream.
func (b Bytes) Pictures(delayed Bytes) []Bytes {
	const usesAt, offsetAt, nameLengthAt, nameAt, idBytes = 24, 28, 33, 36, 16
	entries := b.Find(pictureEntry)
	files := make([]Bytes, len(entries))
	for i, entry := range entries {
		picture := entry.Record(nameAt + entry.U8(nameLengthAt))
		if picture.Type == 0 && entry.U32(usesAt) > 0 {
			picture = delayed.Record(entry.U32(offsetAt))
		}
		if picture.Type == jpegPicture || picture.Type == pngPicture || picture.Type == cmykPicture {
			// An odd instance has a second id. A tag byte follows.
			files[i] = picture.From(idBytes*(1+picture.Instance&1) + 1)
		}
	}
	return files
}
