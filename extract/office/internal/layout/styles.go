package layout

// Styles are the paragraph styles of a document, by the name that paragraphs use.
type Styles map[string]Style

// Style gives its paragraphs a heading level, which is zero for body text, or else inherits one.
type Style struct {
	Parent   string
	Level    uint8
	HasLevel bool
}

// Level returns the heading level of a style's paragraphs.
func (all Styles) Level(name string) uint8 {
	const maxAncestors = 32
	for range maxAncestors {
		style, ok := all[name]
		if !ok || style.HasLevel {
			return style.Level
		}
		name = style.Parent
	}
	return 0
}
