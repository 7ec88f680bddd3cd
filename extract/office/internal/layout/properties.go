package layout

import (
	"cmp"
	"strings"

	"garage/extract/internal/compose"
	"garage/internal/corpus"
)

// Properties are a document's metadata as its file spells it.
type Properties struct {
	Title, Creator, LastEditor, Created, Modified string
	// Summary is the subject, keywords and description, which are searched as text.
	Summary []string
}

// Describe sets the metadata, after all sections.
func (l *Layout) Describe(p Properties) {
	e := &l.Extraction
	// PowerPoint gives these titles to a presentation that has none.
	if p.Title != "" && p.Title != "PowerPoint Presentation" && p.Title != "Slide 1" {
		e.Title = p.Title
	}
	e.Authors = strings.Split(cmp.Or(p.Creator, p.LastEditor), ";")
	e.Date = cmp.Or(compose.Date(p.Created), compose.Date(p.Modified))
	for _, line := range p.Summary {
		l.Append(&corpus.Extraction{Text: []byte(strings.TrimSpace(line))})
	}
}
