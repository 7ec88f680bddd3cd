package corpus

import "time"

type (
	// SourceID names a source.
	SourceID int32
	// ItemID names an item across renames. Zero is no item.
	ItemID int64
	// TextID is derived from a text's content. The zero value is no text.
	TextID [16]byte
	// Hash is the SHA-256 of an item's bytes. The zero value means that they were not read.
	Hash [32]byte
)

// Source is a folder or file that the owner asked to have indexed.
type Source struct {
	ID   SourceID
	Name string
	// Path is absolute, with links resolved.
	Path string
	// Encoding is the charset of text that is not UTF-8, or empty.
	Encoding    string
	QualityGate bool
}

// Stat is what shows, without reading an item, that it may have changed.
type Stat struct {
	Size int64
	// Mtime and Ctime are nanoseconds since 1970.
	Mtime, Ctime int64
	// Inode is the identity on the volume.
	Inode  uint64
	Volume uint64
}

// SameAs compares what a change of content changes. Inode and Volume can differ between mounts.
func (s Stat) SameAs(other Stat) bool {
	return s.Size == other.Size && s.Mtime == other.Mtime && s.Ctime == other.Ctime
}

// Identity tells a file or folder from every other on the machine, whatever it is called. Zero is unknown.
type Identity struct {
	Volume, Inode uint64
	// Born keeps a reused inode apart.
	Born int64
}

// Exclusion keeps something forgotten out.
type Exclusion struct {
	Location
	// Origin is the URI that the owner named. It is shared by the places to which that has since moved.
	Origin string
	// Own is the identity of the file or folder at Path, and Parent that of its folder.
	Own, Parent Identity
}

// Item is one occurrence of something: a folder, a file, or a member of a container.
type Item struct {
	ID     ItemID
	Source SourceID
	// Parent is zero for a source's root.
	Parent ItemID
	Kind   Kind
	// Key is unique and stable within Parent, such as a file's name.
	Key string
	Location
	Stat
	Reading
	Class Class
	Trust Trust
	Date  time.Time
	// Offline marks the top of what cannot be reached. Items below it keep their state.
	Offline bool
	Gone    bool
	// RetryAt asks for another look whatever the stat says, after Attempts failures in a row.
	RetryAt  time.Time
	Attempts int
}

// Reading is what an item's bytes gave. It carries over to any item with the same Hash and Revision.
type Reading struct {
	Type MediaType
	Hash Hash
	// Revision names the extractor and the settings that decided the outcome.
	Revision string
	// Outcome is zero for a folder that could be listed.
	Outcome Outcome
	Reason  string
	Text    TextID
	// Container is set where the item may have members.
	Container bool
	OCR       OCRState
	// ContentDate is the date in the content's metadata, if any.
	ContentDate time.Time
}

// OCRState says whether an item has pictures, and whether they have been read.
type OCRState uint8

// The states. Those that wait are in the order in which OCR takes them.
const (
	NoPictures OCRState = iota
	PagesWait
	PictureWaits
	EmbeddedWait
	PicturesSettled
)

// Waits reports whether the item is in the queue for OCR.
func (s OCRState) Waits() bool { return s != NoPictures && s != PicturesSettled }

// Scope is what a credential may see and do.
type Scope struct {
	// Communications lets reads see mail and chats.
	Communications bool
	// Manage allows changes, and reads that name items without their text, such as outcomes.
	Manage bool
}

// OwnerScope allows everything.
var OwnerScope = Scope{Communications: true, Manage: true}

// Allows reports whether items of the class are visible.
func (s Scope) Allows(class Class) bool { return s.Communications || class != Communication }

// Run counts what one scan of a source found.
type Run struct {
	Source            SourceID
	Started, Finished time.Time
	// Found is the sum of Unchanged, Indexed and NotIndexed.
	Found, Unchanged, Indexed, NotIndexed, Gone int64
}
