package ooxml

import (
	"cmp"
	"strconv"
	"strings"

	"garage/extract/internal/cellformat"
	"garage/extract/internal/compose"
	"garage/extract/internal/grid"
	"garage/extract/office/internal/layout"
)

func (w *workbook) readSheet(name, part string) {
	w.out.Sheet(name, func(sheet *grid.Sheet) {
		w.scanStory(part, func(r *story, s *scanner) {
			for element := range s.Descendants() {
				switch element {
				case "row":
					w.readRow(s, sheet)
				case "oddHeader", "oddFooter", "evenHeader", "evenFooter", "firstHeader", "firstFooter":
					w.out.Aside(func() { w.out.AddString(grid.MarginText(string(appendUnescaped(nil, s.Text())))) })
				case "drawing":
					r.insetPart(r.links.byID[s.Attr(":id")], (*story).content)
				case "oleObject":
					r.readObject(s, element)
				case "extLst":
					s.Skip()
				}
			}
			w.readSheetComments(name, r.links)
		})
	})
}

func (w *workbook) readRow(s *scanner, sheet *grid.Sheet) {
	column := 0
	for name := range s.Children() {
		if name == "c" {
			column = columnOf(s.AttrBytes("r"), column)
			sheet.Set(column, w.readCell(s))
			column++
		}
	}
	sheet.EndRow(1)
}

// columnOf reads a reference such as "B7". A cell without one follows the last.
func columnOf(reference []byte, next int) int {
	column := 0
	for _, c := range reference {
		if c |= 0x20; c < 'a' || c > 'z' || column > grid.MaxColumns {
			break
		}
		column = column*26 + int(c-'a') + 1
	}
	if column == 0 {
		return next
	}
	return column - 1
}

// readCell returns a cell as it is shown. A formula gives its saved result.
func (w *workbook) readCell(s *scanner) (shown string) {
	kind, style := s.Attr("t"), s.Int("s", 0)
	for name := range s.Children() {
		switch name {
		case "is":
			shown = string(appendRichText(nil, s))
		case "v":
			if value := s.Text(); len(value) > 0 {
				shown = w.show(value, kind, style)
			}
		}
	}
	return shown
}

func (w *workbook) show(value []byte, kind string, style int) string {
	var format cellformat.Code
	if style < len(w.formats) {
		format = w.formats[style]
	}
	switch kind {
	case "s":
		return w.sharedString(value)
	case "b":
		if string(value) == "1" || string(value) == "true" {
			return "TRUE"
		}
		return "FALSE"
	case "d":
		if date := compose.Date(string(value)); !date.IsZero() && format != nil {
			w.shown = format.Append(w.shown[:0], cellformat.Serial(date), false)
			return string(w.shown)
		}
	case "", "n":
		if number, err := strconv.ParseFloat(string(value), 64); err == nil {
			w.shown = format.Append(w.shown[:0], number, w.date1904)
			return string(w.shown)
		}
	}
	return string(appendUnescaped(nil, value))
}

// readSheetComments leaves out the note that repeats each thread for older programs.
func (w *workbook) readSheetComments(sheet string, links links) {
	threaded := map[string]bool{}
	w.Scan(links.first("threadedComment"), func(s *scanner) {
		for range s.Children() {
			remark := &layout.Remark{
				ID: s.Attr("id"), ParentID: s.Attr("parentId"), Place: sheet + "!" + s.Attr("ref"),
				Author: w.people[s.Attr("personId")], Time: compose.Date(inUTC(s.Attr("dT"))), Resolved: s.Bool("done"),
			}
			for name := range s.Children() {
				if name == "text" {
					remark.Words = string(appendUnescaped(nil, s.Text()))
				}
			}
			threaded[remark.Place] = true
			w.out.Remark(remark)
		}
	})
	w.Scan(links.first("comments"), func(s *scanner) {
		authors := map[int]string{}
		for name := range s.Descendants() {
			switch name {
			case "author":
				authors[len(authors)] = string(s.Text())
			case "comment":
				remark := &layout.Remark{Place: sheet + "!" + s.Attr("ref"), Author: authors[s.Int("authorId", 0)]}
				// Excel starts a note with its author's name.
				words := string(appendRichText(nil, s))
				remark.Words = cmp.Or(strings.TrimSpace(strings.TrimPrefix(words, remark.Author+":")), words)
				if !threaded[remark.Place] {
					w.out.Remark(remark)
				}
			}
		}
	})
}

// inUTC marks the time of a threaded comment, which is written in UTC but usually without saying so.
func inUTC(stamp string) string {
	if _, clock, _ := strings.Cut(stamp, "T"); !strings.ContainsAny(clock, "Z+-") {
		return stamp + "Z"
	}
	return stamp
}
