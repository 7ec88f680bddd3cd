package cards

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"garage/extract/internal/compose"
	"garage/extract/internal/flow"
	"garage/internal/corpus"
)

// book writes cards or events. Each is held until its end, as its heading may come last.
type book struct {
	out     compose.Writer
	heading string
	lines   []byte
	entries int
}

func (b *book) add(label, value string) {
	if value = strings.TrimSpace(value); value == "" {
		return
	}
	if label != "" {
		b.lines = append(append(b.lines, label...), ": "...)
	}
	b.lines = append(append(b.lines, value...), '\n')
}

// setOnce fills a field with its first value. Further ones are ordinary lines.
func (b *book) setOnce(field *string, value string) {
	if *field == "" {
		*field = value
	} else {
		b.add("", value)
	}
}

func (b *book) endEntry() {
	b.out.Separate(compose.Paragraph)
	b.out.OpenHeading(1)
	b.out.Words([]byte(b.heading))
	b.out.CloseHeading()
	flow.WriteLines(&b.out, b.lines)
	b.heading, b.lines = "", b.lines[:0]
}

// isCut reports whether the last card or calendar that begins has no end.
func isCut(text []byte) bool {
	upper := bytes.ToUpper(text)
	last := func(mark string) int {
		return max(bytes.LastIndex(upper, []byte(mark+":VCARD")), bytes.LastIndex(upper, []byte(mark+":VCALENDAR")))
	}
	return last("BEGIN") > last("END")
}

// finish titles a file of one entry after it.
func (b *book) finish(text []byte, e *corpus.Extraction) *corpus.Extraction {
	if b.endEntry(); isCut(text) {
		compose.AddCaveat(e, "partial: the file is truncated")
	}
	if b.out.Finish(e); b.entries == 1 && len(e.Headings) == 1 {
		e.Title = e.Headings[0].Text
	}
	return e
}

func joinFilled(parts []string, separator string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" }), separator)
}

// moment returns a date or time as people write it, and the instant if it can be read. A zone is named, not applied.
func (p property) moment() (string, time.Time) {
	value := p.text()
	for _, form := range [...]struct {
		stored, shown string
		zone          *time.Location
	}{
		{"20060102", time.DateOnly, time.Local},
		{"20060102T150405", "2006-01-02 15:04", time.Local},
		{"20060102T150405Z", "2006-01-02 15:04 UTC", time.UTC},
	} {
		if instant, err := time.ParseInLocation(form.stored, value, form.zone); err == nil {
			return strings.TrimSpace(instant.Format(form.shown) + " " + p.parameter("TZID")), instant
		}
	}
	return value, time.Time{}
}
