package rtf

import (
	"cmp"

	"garage/extract/internal/codepage"
	"garage/extract/internal/flow"
)

func (p *parser) control(name []byte, value int) {
	if p.fallback > 0 {
		p.fallback--
		return
	}
	optional := p.optional
	// OpenOffice also writes \* in the middle of groups of ordinary text.
	p.optional, p.atGroupStart = p.atGroupStart && string(name) == "*", false
	if text := characterOf(name); text != "" {
		p.write([]byte(text))
		return
	}
	known := p.format(name, value) || p.structure(name) || p.declare(name, value) || p.destination(name)
	if optional && !known {
		p.skip()
	}
}

func characterOf(name []byte) string {
	switch string(name) {
	case "tab", "ptabldot", "pmartabql", "pmartabqc", "pmartabqr", "pindtabql", "pindtabqc", "pindtabqr":
		return "\t"
	case "line", "nestrow":
		return "\n"
	case "~", "emspace", "enspace", "qmspace", "nestcell":
		return " "
	case "_":
		return "-"
	case "emdash":
		return "—"
	case "endash":
		return "–"
	case "bullet":
		return "•"
	case "lquote":
		return "‘"
	case "rquote":
		return "’"
	case "ldblquote":
		return "“"
	case "rdblquote":
		return "”"
	case "zwnj":
		return "\u200C"
	case "zwj":
		return "\u200D"
	}
	return ""
}

// format applies a property of characters or paragraphs, and reports whether the word is one.
func (p *parser) format(name []byte, value int) bool {
	switch string(name) {
	case "u":
		p.unicode(value)
	case "uc":
		p.fallbackLength = max(value, 0)
	case "plain":
		p.character = character{font: defaultFont}
	case "f":
		p.font = value
	case "revised", "mvt":
		p.inserted.on = value != 0
	case "revauth":
		p.inserted.author = value
	case "revdttm":
		p.inserted.time = uint32(value)
	case "deleted", "mvf":
		p.deleted.on = value != 0
	case "revauthdel":
		p.deleted.author = value
	case "revdttmdel":
		p.deleted.time = uint32(value)
	case "mvauth":
		p.inserted.author, p.deleted.author = value, value
	case "mvdate":
		p.inserted.time, p.deleted.time = uint32(value), uint32(value)
	case "pard":
		p.paragraph = paragraph{}
	case "intbl", "itap":
		p.inTable = value != 0
	case "s":
		p.style = value
	case "outlinelevel":
		p.level = flow.HeadingLevel(value)
	default:
		return false
	}
	return true
}

// structure ends a paragraph, a cell or a row, and reports whether the word does so.
func (p *parser) structure(name []byte) bool {
	if p.story == nil {
		return false
	}
	switch string(name) {
	case "par", "\n", "\r", "sect", "page", "column":
		if p.inTable || p.deleted.on {
			p.write([]byte("\n"))
		} else {
			p.story.EndParagraph(cmp.Or(p.level, p.styleLevels[p.style]))
		}
	case "cell":
		p.story.EndCell()
	case "row":
		p.story.EndRow()
	default:
		return false
	}
	return true
}

// declare notes a fact about the document or one of its fonts, and reports whether the word gives one.
func (p *parser) declare(name []byte, value int) bool {
	switch string(name) {
	case "ansicpg":
		p.page = codepage.Page(value)
	case "mac":
		p.page = codepage.MacRoman
	case "pc":
		p.page = 437
	case "pca":
		p.page = 850
	case "deff":
		p.mainFont = value
	case "fcharset":
		p.fontPages[p.font] = codepage.OfCharset(value)
	case "cpg":
		p.fontPages[p.font] = codepage.Page(value)
	case "yr":
		p.created[0] = value
	case "mo":
		p.created[1] = value
	case "dy":
		p.created[2] = value
	case "hr":
		p.created[3] = value
	case "min":
		p.created[4] = value
	default:
		return false
	}
	return true
}
