package ooxml

import (
	"slices"
	"strconv"
	"strings"

	"garage/extract/internal/cellformat"
	"garage/extract/internal/grid"
	"garage/internal/corpus"
)

// readObject reads what stands beside the flow of text: boxes, pictures, charts, diagrams and embedded files.
func (r *story) readObject(s *scanner, name string) {
	linked := func(attribute string) string {
		if r.out.Revision.Kind == corpus.Deletion {
			return ""
		}
		return r.links.byID[s.Attr(attribute)]
	}
	switch name {
	case "txbxContent":
		r.out.Inset(func() { (&story{file: r.file, links: r.links}).content(s) })
	case "textpath":
		r.out.InsetText(s.AttrBytes("string"))
	case "docPr", "cNvPr":
		// Word repeats a description on the picture itself, and programs put the file's name there.
		if text := s.Attr("descr"); (name == "docPr" || r.styles == nil) && !isFileName(text) {
			r.out.InsetText([]byte(text))
		}
	case "blip":
		r.out.InsetText(r.Picture(linked("embed")))
		s.Skip()
	case "imagedata":
		r.out.InsetText(r.Picture(linked(":id")))
	case "object":
		// Its picture is only a preview or an icon of the embedded file.
		for inner := range s.Descendants() {
			if inner != "imagedata" {
				r.element(s, inner)
			}
		}
	case "OLEObject", "objectEmbed", "oleObj", "oleObject", "altChunk":
		r.Attach(linked(":id"))
		s.Skip()
	case "chart":
		r.insetPart(linked(":id"), (*story).readChart)
	case "relIds":
		r.insetPart(linked("dm"), (*story).readDiagram)
	}
}

func isFileName(text string) bool {
	ending := text[strings.LastIndexByte(text, '.')+1:]
	return slices.Contains([]string{"png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "emf", "wmf", "svg"}, strings.ToLower(ending))
}

func (r *story) insetPart(part string, read func(*story, *scanner)) {
	if r.IsNew(part) {
		r.out.Inset(func() { r.scanStory(part, read) })
	}
}

// readDiagram reads SmartArt, whose data model has a "t" of its own around paragraphs.
func (r *story) readDiagram(s *scanner) {
	for name := range s.Descendants() {
		if name == "p" {
			r.readParagraph(s)
		}
	}
}

// readChart adds titles and labels, and the data as a table with a row for each series.
func (r *story) readChart(s *scanner) {
	var series string
	var categories []string
	for name := range s.Descendants() {
		switch name {
		case "p":
			r.readParagraph(s)
		case "txPr":
			s.Skip()
		case "ser":
			series = ""
		case "title", "dLbl", "txData":
			r.readChartLabel(s)
		case "tx":
			series = strings.Join(r.readPoints(s), " ")
		case "cat", "xVal", "strDim":
			if points := r.readPoints(s); !slices.Equal(points, categories) {
				categories = points
				r.out.Cells(append([]string{""}, points...))
			}
		case "val", "yVal", "numDim":
			r.out.Cells(append([]string{series}, r.readPoints(s)...))
		case "userShapes":
			r.insetPart(r.links.byID[s.Attr(":id")], (*story).content)
		}
	}
}

func (r *story) readChartLabel(s *scanner) {
	r.out.AddString(strings.Join(r.readPoints(s), " "))
	r.out.EndParagraph(0)
}

// readPoints returns the values that a chart has cached, by position. Rich text among them is laid out.
func (r *story) readPoints(s *scanner) (points []string) {
	var format cellformat.Code
	isNumeric := false
	for name := range s.Descendants() {
		switch name {
		case "p":
			r.readParagraph(s)
		case "txPr":
			s.Skip()
		case "formatCode":
			format, isNumeric = cellformat.Parse(string(s.Text())), true
		case "pt", "v":
			at, text := s.Int("idx", len(points)), strings.TrimSpace(string(s.Text()))
			if number, err := strconv.ParseFloat(text, 64); err == nil && isNumeric {
				text = string(format.Append(nil, number, false))
			}
			if at < grid.MaxColumns {
				points = append(points, make([]string, max(0, at+1-len(points)))...)
				points[at] = strings.TrimSpace(points[at] + " " + text)
			}
		}
	}
	return points
}
