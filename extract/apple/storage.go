package apple

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"

	"garage/internal/corpus"
)

// The fields of a text storage. All but the first are tables of what applies from which UTF-16 unit on.
const (
	storageText        = 3
	storageStyles      = 5
	storageAttachments = 9
	storageFields      = 11
	storageNotes       = 16
	storageSections    = 17
	storageInsertions  = 21
	storageDeletions   = 22
	storageHighlights  = 23
	storageOverlaps    = 25

	tableEntries = 1
	entryIndex   = 1
	entryObject  = 2
)

// maxAnchorUnits is how much of the words that a comment marks is kept.
const maxAnchorUnits = 200

// span is a stretch of a storage and the object that applies to it, if any.
type span struct {
	start, end int
	reference  message
}

func spansOf(table message, length int) []span {
	var spans []span
	start := 0
	for entry := range table.all(tableEntries) {
		start = max(start, int(min(entry.number(entryIndex), uint64(length))))
		if len(spans) > 0 {
			spans[len(spans)-1].end = start
		}
		spans = append(spans, span{start, length, entry.at(entryObject)})
	}
	return spans
}

// storage writes a run of paragraphs, each followed by what is anchored in it. A level makes them all headings.
func (r *iwaReader) storage(reference message, level int) {
	const drawable, noteStorage = 1, 2
	storage := r.take(reference).message
	units := r.acceptedText(storage)
	styles, attachments := spansOf(storage.at(storageStyles), len(units)), spansOf(storage.at(storageAttachments), len(units))
	styled := 0
	for start := 0; start < len(units) && !r.out.stopped(); {
		end := len(units)
		if i := slices.IndexFunc(units[start:], endsParagraph); i >= 0 {
			end = start + i + 1
		}
		for ; len(styles) > 0 && styles[0].start <= start; styles = styles[1:] {
			if styles[0].reference != nil {
				styled = r.headingLevel(styles[0].reference)
			}
		}
		r.out.paragraph(shown(units[start:end]), cmp.Or(level, styled))
		for ; len(attachments) > 0 && attachments[0].start < end; attachments = attachments[1:] {
			if attachment := r.take(attachments[0].reference); attachment.kind == kindAttachment {
				r.drawable(attachment.at(drawable))
			}
		}
		start = end
	}
	for _, note := range spansOf(storage.at(storageNotes), len(units)) {
		r.notes = append(r.notes, r.take(note.reference).at(noteStorage))
	}
}

func (r *iwaReader) plainText(reference message) string {
	return shown(r.acceptedText(r.take(reference).message))
}

// acceptedText returns a storage's text with zeros for a template's sample text and for tracked deletions.
// It queues the comments and tracked changes.
func (r *iwaReader) acceptedText(storage message) []uint16 {
	const comment, extent, highlight, location, length = 1, 1, 2, 1, 2
	var units []uint16
	for piece := range storage.all(storageText) {
		units = append(units, utf16.Encode([]rune(string(piece)))...)
	}
	highlights := spansOf(storage.at(storageHighlights), len(units))
	for entry := range storage.at(storageOverlaps).all(tableEntries) {
		start := int(min(entry.at(extent).number(location), uint64(len(units))))
		end := start + int(min(entry.at(extent).number(length), uint64(len(units)-start)))
		highlights = append(highlights, span{start, end, entry.at(highlight)})
	}
	for _, s := range highlights {
		r.thread(r.get(s.reference).at(comment), shown(units[s.start:min(s.end, s.start+maxAnchorUnits)]))
	}
	for _, s := range spansOf(storage.at(storageFields), len(units)) {
		if r.get(s.reference).kind == kindPlaceholderText {
			erase(units[s.start:s.end])
		}
	}
	for _, s := range spansOf(storage.at(storageInsertions), len(units)) {
		r.change(corpus.Insertion, units, s)
	}
	for _, s := range spansOf(storage.at(storageDeletions), len(units)) {
		r.change(corpus.Deletion, units, s)
	}
	return units
}

func (r *iwaReader) change(what corpus.CommentKind, units []uint16, s span) {
	const session, date, author, name = 2, 3, 2, 1
	if s.reference == nil {
		return
	}
	change, words := r.get(s.reference), shown(units[s.start:s.end])
	if what == corpus.Deletion {
		clear(units[s.start:s.end])
	}
	r.out.remark(corpus.Comment{
		Kind: what, Author: r.get(r.get(change.at(session)).at(author)).text(name), Time: dateOf(change.at(date)),
		Anchor: shown(units[max(0, s.start-maxAnchorUnits/2):min(len(units), s.start+maxAnchorUnits/2)]),
	}, words)
}

// headingLevel goes by the name of a style, or of the one that it varies.
func (r *iwaReader) headingLevel(reference message) int {
	const name, parent = 1, 3
	level, known := r.levels[reference.target()]
	if !known {
		style := r.get(reference).at(super)
		for depth := 0; style != nil && style.at(name) == nil && depth < maxDepth; depth++ {
			style = r.get(style.at(parent)).at(super)
		}
		level = styleLevel(style.text(name))
		r.levels[reference.target()] = level
	}
	return level
}

// erase leaves the ends of paragraphs, so that their neighbours stay apart.
func erase(units []uint16) {
	for i, unit := range units {
		if !endsParagraph(unit) {
			units[i] = 0
		}
	}
}

// endsParagraph includes the breaks of sections, pages and columns.
func endsParagraph(unit uint16) bool {
	return unit == '\n' || unit == '\r' || unit == '\u2029' || unit == '\x04' || unit == '\x05' || unit == '\f'
}

// shown is text without the characters that stand for attachments and note marks.
func shown(units []uint16) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\u2028' || r < 0x10000 && endsParagraph(uint16(r)):
			return '\n'
		case r == '\uFFFC':
			return ' '
		case r < ' ' && r != '\t':
			return -1
		}
		return r
	}, string(utf16.Decode(units)))
}
