// Package powerpoint reads the binary files of PowerPoint 97 to 2003.
package powerpoint

import (
	"fmt"
	"time"

	"garage/extract/internal/compose"
	"garage/extract/internal/flow"
	"garage/extract/internal/ole"
	"garage/internal/corpus"
)

const (
	documentRecord   ole.RecordType = 0x03E8
	slideRecord      ole.RecordType = 0x03EE
	slideAtom        ole.RecordType = 0x03EF
	slideEntry       ole.RecordType = 0x03F3
	drawingGroup     ole.RecordType = 0x040B
	drawing          ole.RecordType = 0x040C
	wideString       ole.RecordType = 0x0FBA
	marginTexts      ole.RecordType = 0x0FD9
	marginSettings   ole.RecordType = 0x0FDA
	slideList        ole.RecordType = 0x0FF0
	userEdit         ole.RecordType = 0x0FF5
	programTags      ole.RecordType = 0x1388
	programTagData   ole.RecordType = 0x138B
	persistDirectory ole.RecordType = 0x1772
	commentRecord    ole.RecordType = 0x2EE0
	commentAtom      ole.RecordType = 0x2EE1
)

// The instances of slideList.
const slidesList, notesList = 0, 2

type reader struct {
	file   *ole.File
	stream ole.Bytes
	// offsets leads from an object's id to its latest copy, as a fast save leaves the older ones in the stream.
	offsets  map[int]int
	out      compose.Writer
	gallery  *flow.Gallery
	pictures []ole.Bytes
	margins  map[string]bool
}

// page is a slide or its notes.
type page struct {
	id int
	ole.Record
	// outline is the text of its placeholders, which may be kept in the list of slides.
	outline []text
}

// Read reads a compound file that has a PowerPoint Document stream.
func Read(file *ole.File, gallery *flow.Gallery) (*corpus.Extraction, error) {
	const documentAt, notesAt, encryptedEditBytes = 16, 16, 32
	r := &reader{
		file: file, stream: file.Stream("PowerPoint Document"), gallery: gallery, offsets: map[int]int{}, margins: map[string]bool{},
	}
	edit := r.lastEdit()
	if len(edit.Bytes) == encryptedEditBytes || file.Has("EncryptedSummary") {
		return nil, compose.ErrPassword
	}
	r.readDirectory(edit)
	document := r.take(edit.U32(documentAt))
	if document.Type != documentRecord {
		if file.Has("Header") {
			return nil, corpus.Refuse(corpus.Unsupported, "Garage does not read PowerPoint 95; save it as PPTX")
		}
		return nil, file.Failure()
	}
	r.pictures = document.Child(drawingGroup).Pictures(file.Stream("Pictures"))
	notes := map[int]page{}
	for _, p := range r.pages(document, notesList) {
		notes[p.id] = p
	}
	for i, slide := range r.pages(document, slidesList) {
		if r.out.Full() {
			break
		}
		if slide.Type != slideRecord {
			file.Damage()
		}
		label, notesID := fmt.Sprintf("slide %d", i+1), slide.Child(slideAtom).U32(notesAt)
		r.out.Place(label)
		r.writePage(slide)
		r.writeMargins(slide.Record)
		if i == 0 {
			r.writeMargins(document)
		}
		r.writePage(notes[notesID])
		delete(notes, notesID)
		r.writeComments(slide, label)
		file.Alive()
	}
	return r.out.Finish(&corpus.Extraction{}), nil
}

// lastEdit is the edit that Current User names, or else the last in the stream.
func (r *reader) lastEdit() ole.Record {
	const editAt = 16
	edit := r.stream.Record(r.file.Stream("Current User").U32(editAt))
	if edit.Type == userEdit {
		return edit
	}
	edit = ole.Record{}
	for record := range r.stream.Records() {
		if record.Type == userEdit {
			edit = record
		}
	}
	return edit
}

// readDirectory goes back through the edits, of which the latest to name an object wins.
func (r *reader) readDirectory(edit ole.Record) {
	const previousAt, directoryAt = 8, 12
	for seen := map[int]bool{}; edit.Type == userEdit && !seen[edit.U32(directoryAt)]; edit = r.stream.Record(edit.U32(previousAt)) {
		seen[edit.U32(directoryAt)] = true
		directory := r.stream.Record(edit.U32(directoryAt))
		for rest := directory.Bytes; len(rest) > 0 && directory.Type == persistDirectory; {
			first, offsets := rest.U32(0)&0xFFFFF, rest.Slice(4, 4*(rest.U32(0)>>20))
			for i := range len(offsets) / 4 {
				if _, isNewer := r.offsets[first+i]; !isNewer {
					r.offsets[first+i] = offsets.U32(4 * i)
				}
			}
			rest = rest.From(4 + len(offsets))
		}
	}
}

// take returns an object, once.
func (r *reader) take(id int) ole.Record {
	offset, ok := r.offsets[id]
	if !ok {
		return ole.Record{}
	}
	delete(r.offsets, id)
	return r.stream.Record(offset)
}

func (r *reader) pages(document ole.Record, instance int) []page {
	const idAt = 12
	var pages []page
	for list := range document.Records() {
		if list.Type != slideList || list.Instance != instance {
			continue
		}
		for record := range list.Records() {
			if record.Type == slideEntry {
				pages = append(pages, page{id: record.U32(idAt), Record: r.take(record.U32(0))})
			} else if last := len(pages) - 1; last >= 0 {
				pages[last].outline = gather(pages[last].outline, record)
			}
		}
	}
	return pages
}

// writeMargins writes the headers and footers that are shown, each only the first time.
func (r *reader) writeMargins(parent ole.Record) {
	shownBy := [...]int{0x04, 0x10, 0x20} // a date as typed, the header, the footer
	for margins := range parent.Records() {
		if margins.Type != marginTexts {
			continue
		}
		shown := margins.Child(marginSettings).U16(2)
		for _, record := range margins.Find(wideString) {
			words := record.Wide()
			if record.Instance < len(shownBy) && shown&shownBy[record.Instance] != 0 && !r.margins[string(words)] {
				r.margins[string(words)] = true
				r.out.Aside(words, compose.Paragraph)
			}
		}
	}
}

func (r *reader) writeComments(slide page, label string) {
	for _, tag := range slide.Child(programTags).Find(programTagData) {
		for _, comment := range tag.Find(commentRecord) {
			var parts [2][]byte // the author, the words
			for _, record := range comment.Find(wideString) {
				if record.Instance < len(parts) {
					parts[record.Instance] = record.Wide()
				}
			}
			remark := corpus.Comment{Kind: corpus.Remark, Author: string(parts[0]), Anchor: label}
			if t := comment.Child(commentAtom).From(4); t.U16(0) > 0 {
				remark.Time = time.Date(t.U16(0), time.Month(t.U16(2)), t.U16(6), t.U16(8), t.U16(10), t.U16(12), 0, time.Local)
			}
			r.out.Comment(remark, parts[1])
		}
	}
}
