package ooxml

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"garage/extract/internal/compose"
	"garage/extract/internal/flow"
	"garage/internal/corpus"
)

// story reads the text of one part. WordprocessingML and DrawingML spell paragraphs, runs and tables alike.
type story struct {
	*file
	links links
	// fields says, for each open field, whether its code is being read and not yet its result.
	fields []bool
	// paragraphID is that of the last paragraph begun.
	paragraphID string
	paragraph   paragraph
}

type paragraph struct {
	level uint8
	// runsOn is set if the mark that ends it was deleted.
	runsOn bool
}

// scanStory reads a part that has relationships of its own.
func (f *file) scanStory(part string, read func(*story, *scanner)) {
	f.Scan(part, func(s *scanner) { read(&story{file: f, links: f.linksOf(part)}, s) })
}

func (r *story) content(s *scanner) {
	for name := range s.Descendants() {
		r.element(s, name)
	}
}

func (r *story) plain(s *scanner) string { return r.out.Plain(func() { r.content(s) }) }

// element reads an element, or leaves it for the caller's loop to enter.
func (r *story) element(s *scanner, name string) {
	switch name {
	case "r":
	case "t", "delText":
		if !slices.Contains(r.fields, true) {
			r.out.AddWrapped(s.Text())
		}
	case "rPr", "sdtPr", "sdtEndPr", "tblPr", "tblPrEx", "tblGrid", "sectPr", "lstStyle", "rt", "tcPrChange", "trPrChange":
		s.Skip()
	case "p":
		r.readParagraph(s)
	case "pPr":
		r.readParagraphProperties(s)
	case "tr":
		r.out.Row(func() { r.content(s) })
	case "tc":
		r.readCell(s)
	case "gridBefore":
		r.out.Cell(s.Int("val", 0))
	case "ins", "moveTo":
		r.readChange(s, corpus.Insertion)
	case "del", "moveFrom":
		r.readChange(s, corpus.Deletion)
	case "commentRangeStart", "commentReference":
		r.out.Begin(s.Attr("id"))
	case "commentRangeEnd":
		r.out.End(s.Attr("id"))
	case "fldChar":
		r.stepField(s.Attr("fldCharType"))
	case "fld":
		if s.Attr("type") == "slidenum" {
			s.Skip()
		}
	case "ddList":
		r.readDropDown(s)
	default:
		r.readCharacter(s, name)
		r.readObject(s, name)
	}
}

func (r *story) readCharacter(s *scanner, name string) {
	switch name {
	case "tab", "ptab":
		r.out.AddString("\t")
	case "br", "cr":
		r.out.AddString("\n")
	case "noBreakHyphen":
		r.out.AddString("-")
	case "sym", "symEx":
		if code, err := strconv.ParseUint(s.Attr("char"), 16, 21); err == nil {
			r.out.AddString(string(rune(code)))
		}
	}
}

func (r *story) readParagraph(s *scanner) {
	outer := r.paragraph
	r.paragraph, r.paragraphID = paragraph{}, s.Attr("paraId")
	r.content(s)
	if !r.paragraph.runsOn {
		r.out.EndParagraph(r.paragraph.level)
	}
	// A field that is never closed must not hide the rest of the document.
	r.paragraph, r.fields = outer, r.fields[:0]
}

func (r *story) readParagraphProperties(s *scanner) {
	for name := range s.Children() {
		switch {
		case name == "pStyle" && r.styles != nil:
			r.paragraph.level = r.styles().Level(s.Attr("val"))
		case name == "outlineLvl":
			r.paragraph.level = flow.HeadingLevel(s.Int("val", -1))
		case name == "rPr":
			for mark := range s.Children() {
				r.paragraph.runsOn = r.paragraph.runsOn || mark == "del" || mark == "moveFrom"
			}
		}
	}
}

func (r *story) readCell(s *scanner) {
	r.out.Cell(1)
	span := 1
	for name := range s.Descendants() {
		if name == "gridSpan" {
			span = s.Int("val", 1)
		}
		r.element(s, name)
	}
	r.out.Cell(span - 1)
}

func (r *story) readChange(s *scanner, kind corpus.CommentKind) {
	outer := r.out.Revision
	if outer.Kind != corpus.Deletion {
		r.out.Revision = flow.Revision{Kind: kind, Author: s.Attr("author"), Time: timeOf(s)}
	}
	r.content(s)
	r.out.Revision = outer
}

func (r *story) stepField(step string) {
	const maxNesting = 64
	switch last := len(r.fields) - 1; {
	case step == "begin" && last < maxNesting:
		r.fields = append(r.fields, true)
	case step == "separate" && last >= 0:
		r.fields[last] = false
	case step == "end" && last >= 0:
		r.fields = r.fields[:last]
	}
}

// readDropDown adds the chosen entry of a form's list, which has no result among the runs.
func (r *story) readDropDown(s *scanner) {
	chosen := 0
	for name := range s.Children() {
		switch name {
		case "result":
			chosen = s.Int("val", 0)
		case "listEntry":
			if chosen--; chosen == -1 {
				r.out.AddString(s.Attr("val"))
			}
		}
	}
}

// timeOf reads when a Word comment or change was made, preferring the newer attribute, whose zone is reliable.
func timeOf(s *scanner) time.Time {
	return compose.Date(cmp.Or(s.Attr("dateUtc"), s.Attr("date")))
}
