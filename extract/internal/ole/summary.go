package ole

import (
	"cmp"
	"strings"
	"time"

	"garage/extract/internal/codepage"
)

// Summary is a document's properties.
type Summary struct {
	Title, Author string
	Created       time.Time
	// Page is the code page of the system that saved the file, or zero if the summary does not tell.
	Page codepage.Page
}

// readSummary does without msoleps, which allocates whatever count a damaged summary gives and so ends the process.
func (f *File) readSummary() {
	const (
		setAt                                              = 44
		pageID, titleID, authorID, lastAuthorID, createdID = 1, 2, 4, 8, 12
		timeType, ticksPerSecond, secondsBeforeUnix        = 0x40, 10_000_000, 11_644_473_600
	)
	stream := f.Stream("SummaryInformation")
	f.damaged = false // A bad summary costs only itself.
	set := stream.From(stream.U32(setAt))
	// A value starts with four bytes that give its type.
	var values [createdID + 1]Bytes
	for index := set.Slice(8, 8*set.U32(4)); len(index) > 0; index = index.From(8) {
		if id := index.U32(0); id < len(values) {
			values[id] = set.From(index.U32(4))
		}
	}
	page := codepage.Page(values[pageID].U16(4))
	if page != codepage.UTF8 && page != codepage.UTF16 {
		f.Page = page
	}
	f.Title = f.text(values[titleID], page)
	f.Author = cmp.Or(f.text(values[authorID], page), f.text(values[lastAuthorID], page))
	created := values[createdID]
	if seconds := (created.U32(8)<<32|created.U32(4))/ticksPerSecond - secondsBeforeUnix; created.U16(0) == timeType && seconds > 0 {
		f.Created = time.Unix(int64(seconds), 0)
	}
}

func (f *File) text(value Bytes, page codepage.Page) string {
	const narrowType, wideType = 0x1E, 0x1F
	length := value.U32(4)
	switch value.U16(0) {
	case narrowType:
	case wideType:
		page, length = codepage.UTF16, 2*length
	default:
		return ""
	}
	text, _, _ := strings.Cut(string(page.Decode(f.Input, value.Slice(8, length))), "\x00")
	return text
}
