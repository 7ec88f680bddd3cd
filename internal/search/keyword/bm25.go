package keyword

import (
	"math"

	"github.com/bits-and-blooms/bitset"
)

// BM25F: a clause's occurrences in all fields are weighed into one frequency, which then saturates.
var (
	lengthEffect = [textFields]float32{bodyField: 0.75, titleField: 0.5, nameField: 0.5}
	fieldWeight  = [textFields]float32{bodyField: 1, titleField: 2, nameField: 3}
)

const (
	saturation = 1.5
	// inexactWeight is what an inflection, a completion or a match by parts counts beside the word as written.
	inexactWeight = float32(0.7)
)

func (s *snapshot) frequency(f field, r *row, count float32) float32 {
	b := lengthEffect[f]
	return fieldWeight[f] * count / (1 - b + b*float32(r.lengths[f])/s.averageLength[f])
}

func saturate(frequency float32) float32 {
	return frequency * (saturation + 1) / (frequency + saturation)
}

// match finds the clause's live units and adds its share to their scores.
func (e *evaluation) match(c *clause) {
	c.resolve(e.snapshot)
	c.units = bitset.New(e.size)
	for n := range e.views {
		for f := range field(textFields) {
			e.matchField(c, n, f)
		}
	}
	found := float64(c.units.Count())
	c.idf = float32(math.Log(1 + (float64(e.live)-found+0.5)/(found+0.5)))
	for number := range c.units.EachSet() {
		e.scores[number] += c.weight * c.idf * saturate(e.frequencies[number])
		e.frequencies[number] = 0
	}
	if found > 0 {
		e.ceiling += c.weight * c.idf * (saturation + 1)
	}
}

func (e *evaluation) matchField(c *clause, n int, f field) {
	v := &e.views[n]
	add := func(unit uint32, count float32) {
		if !v.deleted.Test(uint(unit)) {
			number := v.base + uint(unit)
			c.units.Set(number)
			e.frequencies[number] += e.frequency(f, &v.rows[unit], count)
		}
	}
	if len(c.edges) > 1 {
		c.eachMatch(v, n, f, c.candidates(v, n, f), func(unit uint32, matches []span, whole int) {
			if c.edges[0].to < c.length {
				whole = len(matches)
			}
			add(unit, float32(whole)+inexactWeight*float32(len(matches)-whole))
		})
		return
	}
	for _, list := range c.edges[0].lists[n][f] {
		weight := inexactWeight
		if list.exact {
			weight = 1
		}
		for r := (postingReader{rest: list.data}); r.next(); {
			if list.accepts(v, r.unit) {
				add(r.unit, weight*float32(r.count))
			}
		}
	}
}
