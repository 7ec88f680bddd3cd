package corpus

import (
	"fmt"
	"time"
)

// MediaType is a lower-case type such as "text/html", without parameters.
type MediaType string

// Limits on one item. Past those on text, pages and pictures, the start is kept; past the others it is refused.
const (
	MaxFileBytes      = 2 << 30
	MaxTextBytes      = 64 << 20
	MaxContainerDepth = 8
	MaxUnpackRatio    = 1000
	MaxPixels         = 100_000_000
	MaxScannedPages   = 500
	MaxPictures       = 20
)

// Layout says where a text is best cut into chunks.
type Layout uint8

// The layouts.
const (
	// Prose is cut at headings, then paragraphs, then sentences.
	Prose Layout = iota
	// Program is cut at declarations.
	Program
	// Table has one row a line, and is cut at rows.
	Table
)

// Extraction is the one result shape of every extractor.
type Extraction struct {
	// Text is valid UTF-8 with "\n" line ends and no NUL. It may alias the input.
	Text   []byte
	Layout Layout
	// Title is empty unless the content names one.
	Title   string
	Authors []string
	// Date is the date in the content's metadata, if any.
	Date time.Time
	// Headings are in text order. A table's header row is a heading.
	Headings []Heading
	// Places are in text order.
	Places []Place
	// Comments are in text order.
	Comments []Comment
	// Attachments are embedded files, which become child documents.
	Attachments []Attachment
	// ScannedPages and Pictures count what is left for OCR.
	ScannedPages, Pictures int
	// Caveat says in plain words what may be missing or misread, for an item that is indexed all the same.
	Caveat string
}

// Heading opens a section at a byte offset of the text. Level 1 is outermost.
type Heading struct {
	Offset int
	Level  int
	Text   string
}

// Place is where a page, slide or sheet starts, with a label such as "page 3".
type Place struct {
	Offset int
	Label  string
}

// Comment is a remark or a tracked change. Its words are the text from Start to End, so they are searchable.
type Comment struct {
	Kind       CommentKind
	Start, End int
	Author     string
	Time       time.Time
	// Anchor is what it is about: the words that it marks, or a place such as "page 3" or "Sheet1!B7".
	Anchor string
	// Parent is one more than the index of the comment that it answers, or zero.
	Parent   int
	Resolved bool
}

// Attachment is a file embedded in a document.
type Attachment struct {
	Name string
	Data []byte
}

// Chunk is a span of a text, in bytes.
type Chunk struct {
	Start, End int
	// Context is the heading path, or a table's header row.
	Context string
	// Place is the label of the page, slide or sheet.
	Place string
}

// RefusalError is a verdict on an item's content. It stands until the item, its extractor or a setting changes.
// Any other error comes from the surroundings and is retried.
type RefusalError struct {
	Outcome Outcome
	Reason  string
}

func (r *RefusalError) Error() string { return r.Reason }

// Refuse returns a RefusalError whose reason is shown to the user.
func Refuse(outcome Outcome, format string, args ...any) error {
	return &RefusalError{Outcome: outcome, Reason: fmt.Sprintf(format, args...)}
}
