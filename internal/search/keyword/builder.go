package keyword

import (
	"bytes"
	"encoding/binary"
	"path"
	"slices"
	"strings"
	"sync"

	"garage/internal/corpus"
	"garage/internal/search/analysis"
)

// A builder takes up to this much, or one unit of any size.
const (
	BuilderBytes = 3 << 20
	BuilderUnits = 8192
)

const (
	spanBits = 5
	// unitStride aligns each unit's first position, so that a small table leads from a position to its unit.
	unitStride = 16
)

// occurrence is a token. Its place is the position, counted across all the builder's units, above the span.
type occurrence struct{ term, place uint32 }

// Builder makes one segment. Several may work at once; each is for one goroutine.
type Builder struct {
	file *segmentWriter
	*builderMemory
}

// builderMemory is reused between segments, and given back when indexing is idle.
type builderMemory struct {
	tokenizer   analysis.Tokenizer
	terms       termTable
	occurrences []occurrence
	// starts holds each unit's first position, and unitAt the unit at each stride.
	starts, unitAt []uint32
	places, ends   []uint32
	marks, encoded []byte
}

var builderMemories = sync.Pool{New: func() any {
	// Text has about one token in five bytes. Pages that are never written cost nothing.
	return &builderMemory{occurrences: make([]occurrence, 0, BuilderBytes/3), places: make([]uint32, 0, BuilderBytes/3)}
}}

// NewBuilder starts a segment. The caller ends it with Finish or Discard.
func (x *Index) NewBuilder() *Builder {
	memory := builderMemories.Get().(*builderMemory)
	memory.terms.reset()
	memory.occurrences, memory.starts, memory.unitAt = memory.occurrences[:0], memory.starts[:0], memory.unitAt[:0]
	return &Builder{file: newSegmentWriter(x.newSegmentPath()), builderMemory: memory}
}

// Add analyses a unit. It keeps no reference to body, which is at most corpus.MaxTextBytes long.
func (b *Builder) Add(unit *Unit, body []byte) {
	b.occurrences = slices.Grow(b.occurrences, len(body)/5)
	start := uint32(len(b.unitAt) * unitStride)
	r := row{item: unit.Item, signature: unit.Signature, copies: unit.Copies, date: unit.Date, text: unit.Text, member: unit.Member}
	r.lengths[bodyField] = b.addBody(body, start)
	r.lengths[titleField] = b.addShort(titleField, headline(unit, body), start)
	r.lengths[nameField] = b.addShort(nameField, unit.Name, start)
	for _, text := range []string{unit.Name, strings.TrimSuffix(unit.Name, path.Ext(unit.Name)), unit.Title} {
		if label := labelOf(text); label != "" {
			b.add(labelField, []byte(label), start, 1)
		}
	}
	b.add(itemField, numberTerm(uint64(unit.Item)), start, 1)
	b.add(copiesField, numberTerm(unit.Copies), start, 1)

	for range slices.Max(r.lengths[:])/unitStride + 1 {
		b.unitAt = append(b.unitAt, uint32(len(b.starts)))
	}
	b.starts = append(b.starts, start)
	b.file.addUnit(r, unit.Profile, []byte(unit.Folder), []byte(analysis.Fold(unit.Name)), b.marks)
}

// maxHeadlineBytes is the longest first line that is taken for a title.
const maxHeadlineBytes = 250

// headline is the title or, for prose without one, a short first line, which is where notes say what they are.
func headline(unit *Unit, body []byte) string {
	line, _, found := bytes.Cut(body[:min(len(body), maxHeadlineBytes)], []byte("\n"))
	if unit.Title != "" || !found || unit.Profile.Class == corpus.Code {
		return unit.Title
	}
	return string(line)
}

func labelOf(text string) string {
	letters := analysis.Letters(text)
	return letters[:min(len(letters), 127)]
}

func numberTerm(n uint64) []byte { return binary.BigEndian.AppendUint64(nil, n) }

func (b *Builder) add(f field, term []byte, pos, span uint32) {
	b.occurrences = append(b.occurrences, occurrence{b.terms.intern(f, term), pos<<spanBits | span})
}

func (b *Builder) addShort(f field, text string, start uint32) uint32 {
	return b.tokenizer.Scan([]byte(text), func(t *analysis.Token) { b.add(f, t.Term, start+t.Pos, t.Span) })
}

func (b *Builder) addBody(body []byte, start uint32) uint32 {
	b.marks = b.marks[:0]
	var last mark
	return b.tokenizer.Scan(body, func(t *analysis.Token) {
		b.add(bodyField, t.Term, start+t.Pos, t.Span)
		if (t.Pos-last.pos >= markPositions || uint32(t.Start)-last.offset >= markBytes) && t.OpensWord {
			next := mark{t.Pos, uint32(t.Start)}
			b.marks = appendMark(b.marks, last, next)
			last = next
		}
	})
}

// Finish writes the segment. It becomes searchable through Index.Apply.
func (b *Builder) Finish() (*Segment, error) {
	defer builderMemories.Put(b.builderMemory)
	b.groupByTerm()
	for _, term := range b.terms.sorted() {
		b.writePostings(b.places[b.ends[term.id]:b.ends[term.id+1]])
		b.file.endTerm(b.terms.term(term.id))
	}
	return b.file.finish()
}

// Discard drops what was added.
func (b *Builder) Discard() { b.file.discard() }

// groupByTerm is a counting sort: it leaves term n's places, in order, in places[ends[n]:ends[n+1]].
func (b *Builder) groupByTerm() {
	ends := slices.Grow(b.ends[:0], b.terms.count()+2)[:b.terms.count()+2]
	clear(ends)
	for _, o := range b.occurrences {
		ends[o.term+2]++
	}
	for i := 1; i < len(ends); i++ {
		ends[i] += ends[i-1]
	}
	places := slices.Grow(b.places[:0], len(b.occurrences))[:len(b.occurrences)]
	for _, o := range b.occurrences {
		places[ends[o.term+1]] = o.place
		ends[o.term+1]++
	}
	b.places, b.ends = places, ends
}

func (b *Builder) writePostings(places []uint32) {
	for len(places) > 0 {
		unit := b.unitAt[places[0]>>spanBits/unitStride]
		limit := uint32(len(b.unitAt) * unitStride)
		if int(unit)+1 < len(b.starts) {
			limit = b.starts[unit+1]
		}
		encoded, previous, n := b.encoded[:0], b.starts[unit], 0
		for ; n < len(places) && places[n]>>spanBits < limit; n++ {
			pos := places[n] >> spanBits
			encoded = appendPosition(encoded, pos-previous, places[n]&(1<<spanBits-1))
			previous = pos
		}
		b.file.addPosting(posting{unit: unit, count: uint32(n), positions: encoded})
		b.encoded, places = encoded, places[n:]
	}
}
