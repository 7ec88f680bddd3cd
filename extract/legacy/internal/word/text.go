package word

import (
	"garage/extract/internal/flow"
	"garage/extract/internal/ole"
	"garage/internal/corpus"
)

// The characters that mark structure.
const (
	pictureMark   = 0x01
	cellMark      = 0x07
	lineBreak     = 0x0B
	pageBreak     = 0x0C
	paragraphMark = 0x0D
	columnBreak   = 0x0E
	fieldStart    = 0x13
	fieldResult   = 0x14
	fieldEnd      = 0x15
	hardHyphen    = 0x1E
)

// typist copies ranges of the file's text into one story.
type typist struct {
	*reader
	story *flow.Story
	// fields counts the open fields, and codeFrom is the outermost one that is still in its code, or zero.
	fields, codeFrom int
	code             []byte
}

func (r *reader) copyTo(story *flow.Story, s span) { (&typist{reader: r, story: story}).copy(s) }

func (t *typist) copy(s span) {
	for i := t.pieces.search(s.start); s.start < s.end && !t.document.Full(); i++ {
		p := t.piece(i)
		length := min(s.end, p.end) - s.start
		if t.budget -= max(length, 1); i == t.pieces.count || length < 0 || t.budget < 0 {
			t.file.Damage()
			return
		}
		offset := p.offset + (s.start-p.start)*p.width
		text := t.main.Slice(offset, length*p.width)
		if len(text) < length*p.width {
			t.file.Damage()
		}
		for len(text) >= p.width {
			f, end := t.runFormat(offset, p)
			run := text.Slice(0, max((end-offset)/p.width, 1)*p.width)
			t.copyRun(run, offset, p, f)
			text, offset = text[len(run):], offset+len(run)
		}
		s.start += length
	}
}

// copyRun copies text of one format, which lies at an offset of the main stream.
func (t *typist) copyRun(run ole.Bytes, offset int, p piece, f format) {
	if f.isSymbol {
		// The text is a placeholder for a glyph of a symbol font.
		return
	}
	revision, start := t.revision(f), 0
	for at := 0; at+p.width <= len(run); at += p.width {
		if c := run[at]; c < ' ' && c != '\t' && (p.width == 1 || run[at+1] == 0) {
			t.add(t.decode(run[start:at], p.width, f.font), revision)
			t.mark(c, offset+at, p, f)
			start = at + p.width
		}
	}
	t.add(t.decode(run[start:], p.width, f.font), revision)
}

func (t *typist) add(text []byte, revision flow.Revision) {
	const maxCodeBytes = 1 << 10
	if t.codeFrom > 0 {
		t.code = append(t.code, text[:min(len(text), maxCodeBytes-len(t.code))]...)
	} else if len(text) > 0 {
		t.story.AddRevised(text, revision)
	}
}

func (t *typist) mark(c byte, offset int, p piece, f format) {
	switch c {
	case fieldStart:
		if t.fields++; t.codeFrom == 0 {
			t.codeFrom = t.fields
		}
	case fieldResult, fieldEnd:
		if t.codeFrom == t.fields {
			t.codeFrom = 0
			t.add(flow.FieldText(t.code), t.revision(f))
			t.code = t.code[:0]
		}
		if c == fieldEnd {
			t.fields = max(t.fields-1, 0)
		}
	case paragraphMark, pageBreak:
		if paragraph := t.paragraphFormat(offset, p); paragraph.inTable || f.deleted {
			t.add([]byte("\n"), t.revision(f))
		} else {
			t.story.EndParagraph(paragraph.level)
		}
	case cellMark:
		if t.paragraphFormat(offset, p).isRowEnd {
			t.story.EndRow()
		} else {
			t.story.EndCell()
		}
	case lineBreak, columnBreak:
		t.add([]byte("\n"), t.revision(f))
	case hardHyphen:
		t.add([]byte("-"), t.revision(f))
	case pictureMark:
		if f.picture != none && !f.isFormData && !f.deleted {
			t.addPictures(t.story, t.inlineDrawing(f.picture))
		}
	}
}

func (r *reader) revision(f format) flow.Revision {
	kind, author, time := corpus.Insertion, f.author, f.time
	switch {
	case f.deleted && f.deleter != none:
		kind, author, time = corpus.Deletion, f.deleter, f.deletionTime
	case f.deleted:
		kind = corpus.Deletion
	case !f.inserted:
		return flow.Revision{}
	}
	return flow.Revision{Kind: kind, Author: nameAt(r.editors, author), Time: flow.PackedTime(uint32(time))}
}

// inlineDrawing returns the drawing records of the picture at an offset of the data stream.
func (r *reader) inlineDrawing(offset int) ole.Bytes {
	const linkedToFile = 0x66
	picture := r.data().Slice(offset, r.data().U32(offset))
	records := picture.From(picture.U16(4))
	if picture.U16(6) == linkedToFile {
		return records.From(1 + records.U8(0))
	}
	return records
}

func (r *reader) addPictures(story *flow.Story, drawing ole.Bytes) {
	for _, file := range drawing.Pictures(r.main) {
		if text := r.gallery.Read(file); len(text) > 0 {
			story.Inset().Add(text)
		}
	}
}
