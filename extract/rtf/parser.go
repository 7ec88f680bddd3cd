package rtf

import (
	"cmp"
	"context"
	"unicode/utf16"
	"unicode/utf8"

	"garage/extract/internal/codepage"
	"garage/extract/internal/flow"
	"garage/internal/corpus"
)

const (
	maxDepth       = 10_000
	tokensPerCheck = 1 << 20
	defaultFont    = -1
	truncated      = "the file is truncated"
)

// group is the state that a pair of braces saves and restores.
type group struct {
	character
	paragraph
	// story takes the text. While it is nil, value does, and if that is nil too the text is dropped.
	story *flow.Story
	value *[]byte
	// host is the latest story that was open, where a shape's text and pictures go.
	host *flow.Story
	// readChild runs at the start of each group directly inside the one that set it.
	readChild func()
	// finish runs at the end of the group that set it.
	finish         func()
	fallbackLength int
}

type character struct {
	font              int
	inserted, deleted edit
}

type edit struct {
	on     bool
	author int
	time   uint32
}

type paragraph struct {
	inTable bool
	style   int
	level   uint8
}

type parser struct {
	scanner
	group
	outer    []group
	input    corpus.Input
	document *flow.Document
	gallery  *flow.Gallery
	result   corpus.Extraction
	fault    string
	closed   bool
	// overrun is set once the outermost group has ended.
	overrun bool

	// pending is text that is not yet decoded, as one character may take several tokens.
	pending []byte
	// fallback counts the characters that still stand in for the last \u.
	fallback      int
	highSurrogate rune
	// optional is set after \*, which allows a reader to skip a group that it does not know.
	optional, atGroupStart bool

	page        codepage.Page
	mainFont    int
	fontPages   map[int]codepage.Page
	styleLevels map[int]uint8
	editors     []string
	created     [5]int
	shapeKey    string
	annotations
}

func (p *parser) run(ctx context.Context) error {
	for count := 1; !p.closed && !p.document.Full(); count++ {
		if count%tokensPerCheck == 0 {
			if err := ctx.Err(); err != nil {
				return err
			}
			p.input.Alive()
		}
		t := p.next()
		if t.kind == literal {
			skipped := min(p.fallback, len(t.data))
			p.fallback -= skipped
			p.pending = append(p.pending, t.data[skipped:]...)
			continue
		}
		p.flush()
		switch t.kind {
		case groupStart:
			p.open()
		case groupEnd:
			p.close()
		case control:
			p.control(t.data, t.value)
		case binary:
			p.fallback = max(p.fallback-1, 0)
		case endOfFile:
			p.closed = true
			if !p.overrun || len(p.outer) > 0 {
				p.fault = truncated
			}
		}
	}
	return nil
}

func (p *parser) open() {
	p.fallback, p.optional, p.atGroupStart = 0, false, true
	if len(p.outer) == maxDepth {
		p.fault, p.closed = "the file is damaged: its groups nest too deeply", true
		return
	}
	p.outer = append(p.outer, p.group)
	read := p.readChild
	p.finish, p.readChild = nil, nil
	if read != nil {
		read()
	}
}

func (p *parser) close() {
	p.fallback, p.optional, p.atGroupStart = 0, false, false
	if p.finish != nil {
		p.finish()
		p.finish = nil
	}
	if last := len(p.outer) - 1; last >= 0 {
		p.group, p.outer = p.outer[last], p.outer[:last]
	} else {
		// Programs that paste RTF together leave a brace too many, or a second document.
		p.closed, p.overrun = !p.nextIs(`\{`), true
	}
}

// skip drops the rest of the open group.
func (p *parser) skip() {
	if p.skipGroup() {
		p.close()
	}
}

func (p *parser) flush() {
	if len(p.pending) == 0 {
		return
	}
	if p.story != nil || p.value != nil {
		font := p.font
		if font == defaultFont {
			font = p.mainFont
		}
		page := cmp.Or(p.fontPages[font], p.page)
		if p.story == nil && page == codepage.Western {
			// Titles and names are in the document's page, whatever the default font.
			page = cmp.Or(p.page, page)
		}
		p.write(page.Decode(p.input, p.pending))
	}
	p.pending, p.highSurrogate, p.atGroupStart = p.pending[:0], 0, false
}

// write adds UTF-8 text to the current destination.
func (p *parser) write(text []byte) {
	switch {
	case p.story != nil:
		p.story.AddRevised(text, p.revision())
	case p.value != nil:
		*p.value = append(*p.value, text...)
	}
}

func (p *parser) revision() flow.Revision {
	kind, change := corpus.Deletion, p.deleted
	if !change.on {
		kind, change = corpus.Insertion, p.inserted
	}
	if !change.on {
		return flow.Revision{}
	}
	revision := flow.Revision{Kind: kind, Time: flow.PackedTime(change.time)}
	if change.author >= 0 && change.author < len(p.editors) {
		revision.Author = p.editors[change.author]
	}
	return revision
}

// unicode writes the UTF-16 unit of a \u, which is signed.
func (p *parser) unicode(value int) {
	r := rune(value)
	if value < 0 {
		r = rune(uint16(value))
	}
	p.fallback = p.fallbackLength
	if r >= 0xD800 && r < 0xDC00 {
		p.highSurrogate = r
		return
	}
	if utf16.IsSurrogate(r) {
		r = utf16.DecodeRune(p.highSurrogate, r)
	}
	p.highSurrogate = 0
	var encoded [utf8.UTFMax]byte
	p.write(utf8.AppendRune(encoded[:0], r))
}
