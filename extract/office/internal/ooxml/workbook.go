package ooxml

import (
	"bytes"
	"strconv"

	"garage/extract/internal/cellformat"
	"garage/internal/corpus"
)

// maxSharedBytes bounds the table of strings. It is above the limit on text, since cells need not use them all.
const maxSharedBytes = 4 * corpus.MaxTextBytes

// workbook holds what the sheets of an Excel file share.
type workbook struct {
	*file
	date1904 bool
	// shared is all shared strings in a row, and ends says where each ends.
	shared string
	ends   []uint32
	// formats has the number format of each cell style.
	formats []cellformat.Code
	people  map[string]string
	// shown is scratch space for one cell.
	shown []byte
}

// readWorkbook reads the sheets in the order of their tabs, hidden ones included.
func (f *file) readWorkbook(s *scanner, links links) {
	f.out.Extraction.Layout = corpus.Table
	w := &workbook{file: f, people: f.readNames(links.byKind["person"], "displayName")}
	f.Scan(links.first("sharedStrings"), w.readShared)
	f.Scan(links.first("styles"), w.readFormats)
	for name := range s.Descendants() {
		switch name {
		case "workbookPr":
			w.date1904 = w.date1904 || s.Bool("date1904")
		case "sheet":
			f.Alive()
			w.readSheet(s.Attr("name"), links.byID[s.Attr(":id")])
		}
	}
}

func (w *workbook) readShared(s *scanner) {
	var all []byte
	for name := range s.Children() {
		if name != "si" {
			continue
		}
		all = appendRichText(all, s)
		w.ends = append(w.ends, uint32(len(all)))
		if len(all)+4*len(w.ends) > maxSharedBytes {
			w.Lose("its table of strings is over 256 MiB long")
			break
		}
	}
	w.shared = string(all)
}

func (w *workbook) sharedString(index []byte) string {
	i, err := strconv.Atoi(string(index))
	switch {
	case err != nil || i < 0 || i >= len(w.ends):
		w.Lose("the file is damaged: cells refer to text that is missing")
		return ""
	case i == 0:
		return w.shared[:w.ends[0]]
	}
	return w.shared[w.ends[i-1]:w.ends[i]]
}

// appendRichText leaves out the phonetic guides of Japanese text.
func appendRichText(dst []byte, s *scanner) []byte {
	for name := range s.Descendants() {
		switch {
		case name == "t" && len(dst) < maxSharedBytes:
			dst = appendUnescaped(dst, s.Text())
		case name == "rPh":
			s.Skip()
		}
	}
	return dst
}

// appendUnescaped reads _x000D_ and the like, which stand for what XML cannot hold.
func appendUnescaped(dst, text []byte) []byte {
	for {
		before, after, found := bytes.Cut(text, []byte("_x"))
		if dst = append(dst, before...); !found {
			return dst
		}
		if len(after) > 4 && after[4] == '_' {
			if code, err := strconv.ParseUint(string(after[:4]), 16, 16); err == nil {
				dst, text = append(dst, string(max(rune(code), ' '))...), after[5:]
				continue
			}
		}
		dst, text = append(dst, "_x"...), after
	}
}

func (w *workbook) readFormats(s *scanner) {
	// Excel allows under 66,000 styles; more would only cost memory.
	const maxStyles = 1 << 18
	codes := map[int]cellformat.Code{}
	for list := range s.Children() {
		if list != "numFmts" && list != "cellXfs" {
			continue
		}
		for name := range s.Descendants() {
			switch id := s.Int("numFmtId", 0); {
			case len(codes)+len(w.formats) > maxStyles:
			case name == "numFmt":
				codes[id] = cellformat.Parse(s.Attr("formatCode"))
			case name == "xf":
				if _, known := codes[id]; !known {
					codes[id] = cellformat.Parse(cellformat.Builtin(id))
				}
				w.formats = append(w.formats, codes[id])
			}
		}
	}
}
