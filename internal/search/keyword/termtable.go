package keyword

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"slices"
)

// termTable numbers the distinct terms of a segment. It is the hottest code in indexing: a term of up to
// eight bytes is found in its slot alone.
type termTable struct {
	slots []termSlot
	// Term n, after its field, is arena[ends[n]:ends[n+1]].
	arena []byte
	ends  []uint32
}

type termSlot struct {
	head uint64
	// tag is the hash above the field and the length, and zero in an empty slot.
	tag uint32
	id  uint32
}

var termSeed = maphash.MakeSeed()

func (t *termTable) reset() {
	if t.slots == nil {
		t.slots = make([]termSlot, 1<<12)
	}
	clear(t.slots)
	t.arena, t.ends = t.arena[:0], append(t.ends[:0], 0)
}

func (t *termTable) count() int { return len(t.ends) - 1 }

func (t *termTable) term(id uint32) []byte { return t.arena[t.ends[id]:t.ends[id+1]] }

const tagHashShift = 10

// intern takes a term of 1 to 127 bytes.
func (t *termTable) intern(f field, term []byte) uint32 {
	head := headOf(term)
	hash := (head + uint64(f)) * 0x9e3779b97f4a7c15
	if len(term) > 8 {
		hash = maphash.Bytes(termSeed, term)
	}
	tag := uint32(hash>>32)>>tagHashShift<<tagHashShift | uint32(f)<<7 | uint32(len(term))
	mask := uint32(len(t.slots) - 1)
	i := t.home(tag)
	for ; t.slots[i].tag != 0; i = (i + 1) & mask {
		if slot := &t.slots[i]; slot.tag == tag && slot.head == head && (len(term) <= 8 || bytes.Equal(t.term(slot.id)[1:], term)) {
			return slot.id
		}
	}
	id := uint32(t.count())
	t.slots[i] = termSlot{head, tag, id}
	t.arena = append(append(t.arena, byte(f)), term...)
	t.ends = append(t.ends, uint32(len(t.arena)))
	if t.count()*2 > len(t.slots) {
		t.grow()
	}
	return id
}

func (t *termTable) home(tag uint32) uint32 { return uint32(uint64(tag) * uint64(len(t.slots)) >> 32) }

func headOf(term []byte) uint64 {
	if cap(term) < 8 {
		term = append(make([]byte, 0, 8), term...)
	}
	head := binary.LittleEndian.Uint64(term[:8])
	if len(term) < 8 {
		head &= 1<<(8*len(term)) - 1
	}
	return head
}

func (t *termTable) grow() {
	old := t.slots
	t.slots = make([]termSlot, 2*len(old))
	for _, slot := range old {
		if slot.tag == 0 {
			continue
		}
		i := t.home(slot.tag)
		for t.slots[i].tag != 0 {
			i = (i + 1) & uint32(len(t.slots)-1)
		}
		t.slots[i] = slot
	}
}

// sorted returns the terms in dictionary order. It reuses the slots, so only reset may follow.
func (t *termTable) sorted() []termSlot {
	terms := t.slots[:t.count()]
	for id := range terms {
		terms[id] = termSlot{head: bits.ReverseBytes64(headOf(t.term(uint32(id)))), id: uint32(id)}
	}
	slices.SortFunc(terms, func(a, b termSlot) int {
		if a.head != b.head {
			return cmp.Compare(a.head, b.head)
		}
		return bytes.Compare(t.term(a.id), t.term(b.id))
	})
	return terms
}
