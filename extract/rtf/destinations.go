package rtf

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"strings"
	"time"

	"garage/extract/internal/flow"
)

// destination sends the text of the open group where the word says, and reports whether the word names a place.
func (p *parser) destination(name []byte) bool {
	switch string(name) {
	case "colortbl", "nonshppict", "shprslt", "nonesttables", "objdata", "xe", "tc", "tcn", "pn", "filetbl",
		"listtable", "ftnsep", "ftnsepc", "aftnsep", "aftnsepc", "template", "revtim", "printim", "buptim":
		p.skip()
	case "shppict", "ud", "nesttableprops":
		// These hold ordinary content although they are optional.
	case "upr":
		// The first of its two groups is a lossy copy of the second.
		if p.nextIs("{") {
			_, p.rest, _ = bytes.Cut(p.rest, []byte("{"))
			p.skipGroup()
		}
	case "NeXTGraphic":
		// The group around it holds only a placeholder character.
		if last := len(p.outer) - 1; last > 0 {
			p.outer[last].story = nil
		}
		p.skip()
	case "fldinst":
		story, revision := p.story, p.revision()
		p.collect(func(code string) {
			if text := flow.FieldText([]byte(code)); story != nil && len(text) > 0 {
				story.AddRevised(text, revision)
			}
		})
	case "fonttbl", "info", "shpinst", "do":
		p.mute()
	case "stylesheet":
		p.readStyles()
	case "revtbl":
		p.collect(func(names string) {
			p.editors = strings.Split(names, ";")
		})
	case "title":
		p.collect(func(title string) { p.result.Title = cmp.Or(p.result.Title, title) })
	case "author":
		p.collect(func(author string) { p.result.Authors = append(p.result.Authors, author) })
	case "creatim":
		p.collect(func(string) {
			if c := p.created; c[0] > 0 && c[1] > 0 {
				p.result.Date = time.Date(c[0], time.Month(c[1]), c[2], c[3], c[4], 0, 0, time.Local)
			}
		})
	case "header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf", "footnote":
		p.enter(p.document.Aside())
	case "shptxt", "dptxbxtext":
		p.enter(p.inset())
	case "sn":
		p.collect(func(key string) { p.shapeKey = key })
	case "sv":
		if p.shapeKey == "gtextUNICODE" { // WordArt
			p.enter(p.inset())
		}
	case "pict":
		p.readPicture()
	default:
		return p.annotate(name)
	}
	return true
}

func (p *parser) mute() { p.host, p.story, p.value = cmp.Or(p.story, p.host), nil, nil }

func (p *parser) enter(story *flow.Story) {
	p.story, p.paragraph, p.inserted, p.deleted = story, paragraph{}, edit{}, edit{}
}

func (p *parser) inset() *flow.Story { return cmp.Or(p.story, p.host).Inset() }

// collect gathers the text of the open group, and hands it over at the group's end.
func (p *parser) collect(use func(text string)) {
	var value []byte
	p.mute()
	p.value, p.finish = &value, func() { use(string(bytes.TrimSpace(value))) }
}

// readStyles has each group of the style sheet read as a style.
func (p *parser) readStyles() {
	p.mute()
	p.readChild = func() {
		p.collect(func(name string) {
			if level := cmp.Or(p.level, flow.StyleLevel(strings.TrimSuffix(name, ";"))); level > 0 && p.style != 0 {
				p.styleLevels[p.style] = level
			}
		})
	}
}

// readPicture reads to the end of a \pict group by itself, as its digits are most of many files.
func (p *parser) readPicture() {
	var data, digits []byte
	readable := false
	for {
		switch t := p.next(); t.kind {
		case groupStart:
			p.skipGroup()
		case control:
			readable = readable || string(t.data) == "pngblip" || string(t.data) == "jpegblip"
		case binary:
			data = t.data
		case literal:
			if readable {
				digits = append(digits, t.data...)
			}
		case endOfFile:
			return
		case groupEnd:
			if readable && !p.deleted.on {
				if data == nil {
					// A picture with a bad digit is kept up to there.
					data, _ = hex.AppendDecode(nil, bytes.Join(bytes.Fields(digits), nil))
				}
				if text := p.gallery.Read(data); len(text) > 0 {
					p.inset().Add(text)
				}
			}
			p.close()
			return
		}
	}
}
