// Package keyword is a BM25 index of immutable, memory-mapped segments with positions, merged in the background.
// It is a derived copy: files that are damaged or of another version are dropped, and it starts again empty.
package keyword

import (
	"garage/internal/corpus"
)

// Unit is what is filtered and ranked.
type Unit struct {
	Item corpus.ItemID
	// Signature changes whenever anything else in the unit, or its body, does.
	Signature uint64
	// Copies is shared by identical units, which collapse into one hit.
	Copies uint64
	Text   corpus.TextID
	// Date is microseconds since 1970.
	Date                int64
	Profile             Profile
	Folder, Name, Title string
	// Member ranks the unit after a copy that is a file of its own.
	Member bool
}

// Profile holds the attributes that many units share.
type Profile struct {
	Source corpus.SourceID
	Type   corpus.MediaType
	Class  corpus.Class
	Trust  corpus.Trust
}

// field is the first byte of a term in the dictionary.
type field byte

const (
	bodyField field = iota
	titleField
	nameField
	// labelField holds the letters of the whole name, with and without its ending, and of the whole title.
	labelField
	itemField
	copiesField

	textFields = int(nameField) + 1
)

// row is a unit's fixed-width columns, as they lie in a segment file.
type row struct {
	item      corpus.ItemID
	signature uint64
	copies    uint64
	date      int64
	text      corpus.TextID
	// folder and record are file offsets. A record is the folded name followed by the marks.
	folder, record uint64
	lengths        [textFields]uint32
	profile        uint32
	member         bool
	_              [7]byte
}

// mark ties a position in the body to the byte offset of the word that starts there.
type mark struct{ pos, offset uint32 }

// A mark is set at the first word after this many positions or bytes.
const (
	markPositions = 64
	markBytes     = 1024
)
