package extract

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"garage/extract/internal/compose"
	"garage/internal/corpus"
)

const (
	maxLabelBytes  = 500
	maxReasonBytes = 1000
	maxAuthors     = 50
	partialCaveat  = "partial: only the first 64 MiB of text were read"
)

// enforceText makes the text clean and bounded, and keeps headings and places on the words that they mark.
func enforceText(e *corpus.Extraction) {
	if !utf8.Valid(e.Text) || bytes.IndexByte(e.Text, '\r') >= 0 || bytes.IndexByte(e.Text, 0) >= 0 {
		repairText(e)
	}
	if len(e.Text) > corpus.MaxTextBytes {
		e.Text = clip(e.Text, corpus.MaxTextBytes)
		compose.AddCaveat(e, partialCaveat)
	}
	isOutside := func(offset int) bool { return offset < 0 || offset >= len(e.Text) }
	e.Headings = slices.DeleteFunc(e.Headings, func(h corpus.Heading) bool { return isOutside(h.Offset) })
	e.Places = slices.DeleteFunc(e.Places, func(p corpus.Place) bool { return isOutside(p.Offset) })
	for i := range e.Comments {
		c := &e.Comments[i]
		c.End = min(c.End, len(e.Text))
		c.Start = min(c.Start, c.End)
	}
}

// repairText cleans the text from one offset to the next, as cleaning changes lengths.
func repairText(e *corpus.Extraction) {
	end := len(e.Text)
	offsets := []*int{&end}
	for i := range e.Headings {
		offsets = append(offsets, &e.Headings[i].Offset)
	}
	for i := range e.Places {
		offsets = append(offsets, &e.Places[i].Offset)
	}
	for i := range e.Comments {
		offsets = append(offsets, &e.Comments[i].Start, &e.Comments[i].End)
	}
	slices.SortFunc(offsets, func(a, b *int) int { return *a - *b })
	repaired, from := make([]byte, 0, len(e.Text)), 0
	for _, offset := range offsets {
		to := min(max(*offset, from), len(e.Text))
		repaired = append(repaired, plainLines(validUTF8(e.Text[from:to]))...)
		*offset, from = len(repaired), to
	}
	e.Text = repaired
}

// enforceMetadata makes every string beside the text one clean, bounded line.
func enforceMetadata(e *corpus.Extraction) {
	e.Title = cleanLine(e.Title, maxLabelBytes)
	e.Caveat = cleanLine(e.Caveat, maxReasonBytes)
	var authors []string
	for _, author := range e.Authors {
		author = cleanLine(author, maxLabelBytes)
		if author != "" && len(authors) < maxAuthors && !slices.Contains(authors, author) {
			authors = append(authors, author)
		}
	}
	e.Authors = authors
	for i := range e.Headings {
		e.Headings[i].Text = cleanLine(e.Headings[i].Text, maxLabelBytes)
	}
	e.Headings = slices.DeleteFunc(e.Headings, func(h corpus.Heading) bool { return h.Text == "" })
	for i := range e.Comments {
		c := &e.Comments[i]
		c.Author, c.Anchor = cleanLine(c.Author, maxLabelBytes), cleanLine(c.Anchor, maxLabelBytes)
	}
	for i := range e.Places {
		e.Places[i].Label = cleanLine(e.Places[i].Label, maxLabelBytes)
	}
}

func validUTF8(text []byte) []byte {
	if utf8.Valid(text) {
		return text
	}
	return bytes.ToValidUTF8(text, []byte("\uFFFD"))
}

// plainLines gives text "\n" line ends and a space for each NUL. It copies only if it must.
func plainLines(text []byte) []byte {
	for _, change := range [...][2]string{{"\r\n", "\n"}, {"\r", "\n"}, {"\x00", " "}} {
		if bytes.Contains(text, []byte(change[0])) {
			text = bytes.ReplaceAll(text, []byte(change[0]), []byte(change[1]))
		}
	}
	return text
}

// cleanLine returns s as one line of valid UTF-8 with single spaces, of at most limit bytes.
func cleanLine(s string, limit int) string {
	words := strings.FieldsFunc(clip(strings.TrimSpace(s), 4*limit), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r)
	})
	return strings.TrimSpace(clip(strings.ToValidUTF8(strings.Join(words, " "), "\uFFFD"), limit))
}

// clip returns at most limit bytes of s, without splitting a UTF-8 sequence.
func clip[S string | []byte](s S, limit int) S {
	if len(s) <= limit {
		return s
	}
	end := limit
	for end > 0 && limit-end < utf8.UTFMax-1 && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end]
}
