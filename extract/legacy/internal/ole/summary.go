package ole

import (
	"bytes"
	"cmp"
	"strings"
	"time"

	"github.com/richardlehane/msoleps"
	"github.com/richardlehane/msoleps/types"

	"garage/extract/internal/codepage"
)

// Summary is a document's properties.
type Summary struct {
	Title, Author string
	Created       time.Time
	// Page is the code page of the system that saved the file, or zero if the summary does not tell.
	Page codepage.Page
}

// readSummary lets a bad summary cost only itself.
func (f *File) readSummary() {
	defer func() {
		_ = recover() // msoleps trusts the offsets in its input.
		f.damaged = false
	}()
	set, err := msoleps.NewFrom(bytes.NewReader(f.Stream("SummaryInformation")))
	if err != nil {
		return
	}
	values := map[string]types.Type{}
	for _, property := range set.Property {
		values[property.Name] = property.T
	}
	if page, ok := values["CodePage"].(types.I2); ok {
		f.Page = codepage.Page(page)
	}
	f.Title, f.Author = f.text(values["Title"]), cmp.Or(f.text(values["Author"]), f.text(values["LastAuthor"]))
	if f.Page == codepage.UTF8 || f.Page == codepage.UTF16 {
		f.Page = 0
	}
	if created, ok := values["CreateTime"].(types.FileTime); ok && created.Time().Unix() > 0 {
		f.Created = created.Time()
	}
}

func (f *File) text(value types.Type) string {
	var text []byte
	switch value := value.(type) {
	case *types.CodeString:
		text = f.Page.Decode(f.Input, value.Chars)
	case types.UnicodeString:
		text = UTF8(value)
	}
	before, _, _ := strings.Cut(string(text), "\x00")
	return before
}
