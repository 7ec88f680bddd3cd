package keyword

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"garage/internal/corpus"
	"garage/internal/search/query"
)

// The model scores by brute force over words that the analyzer leaves alone.
var vocabulary = strings.Fields("ak bk ck dk dkk ek fk gk hk verylongwordk verylongwordkk zk")

type model map[corpus.ItemID]document

func (d document) fields() [textFields][]string {
	return [textFields][]string{strings.Fields(d.body), strings.Fields(d.Title), strings.Fields(d.Name)}
}

func occurrences(words []string, text query.Text) (count float64) {
	wanted := strings.Fields(text.Text)
	for i := range len(words) - len(wanted) + 1 {
		if slices.Equal(words[i:i+len(wanted)], wanted) {
			count++
		} else if text.Match == query.Prefix && strings.HasPrefix(words[i], text.Text) {
			count += float64(inexactWeight)
		}
	}
	return count
}

func (d document) holds(node query.Node) bool {
	switch node := node.(type) {
	case query.Text:
		fields := d.fields()
		return slices.ContainsFunc(fields[:], func(words []string) bool { return occurrences(words, node) > 0 })
	case query.Filter:
		return d.Profile.Class == node.Class
	case query.Not:
		return !d.holds(node.Operand)
	case query.And:
		return !slices.ContainsFunc(node, func(n query.Node) bool { return !d.holds(n) })
	default:
		return slices.ContainsFunc(node.(query.Or), d.holds)
	}
}

func (m model) bm25(text query.Text) map[corpus.ItemID]float64 {
	var lengths, filled [textFields]float64
	for _, d := range m {
		for f, words := range d.fields() {
			lengths[f], filled[f] = lengths[f]+float64(len(words)), filled[f]+float64(min(len(words), 1))
		}
	}
	scores := map[corpus.ItemID]float64{}
	for id, d := range m {
		for f, words := range d.fields() {
			if count, b := occurrences(words, text), float64(lengthEffect[f]); count > 0 {
				scores[id] += float64(fieldWeight[f]) * count / (1 - b + b*float64(len(words))*filled[f]/lengths[f])
			}
		}
	}
	found, k := float64(len(scores)), float64(saturation)
	for id, frequency := range scores {
		scores[id] = math.Log(1+(float64(len(m))-found+0.5)/(found+0.5)) * frequency * (k + 1) / (frequency + k)
	}
	return scores
}

type generator struct{ *rand.Rand }

func (g generator) words(most int) string {
	words := make([]string, g.IntN(most+1))
	for i := range words {
		words[i] = vocabulary[min(g.IntN(len(vocabulary)), g.IntN(len(vocabulary)))]
	}
	return strings.Join(words, " ")
}

func (g generator) document(item corpus.ItemID) document {
	d := prose(item, g.words(2), g.words([]int{3, 10, 300}[g.IntN(3)]))
	d.Title, d.Profile.Class = g.words(2), corpus.Class(1+g.IntN(2))
	return d
}

func (g generator) leaf() string {
	word := vocabulary[g.IntN(len(vocabulary))]
	return []string{`"` + word + `"`, word + "*", `"` + word + " " + g.words(2) + `"`}[g.IntN(3)]
}

func (g generator) query(depth int) string {
	switch choice := g.IntN(7); {
	case depth == 0 || choice == 0:
		return g.leaf()
	case choice == 1:
		return "class:code"
	case choice == 2:
		return "-(" + g.query(depth-1) + ")"
	default:
		return fmt.Sprintf("(%s %s %s)", g.query(depth-1), []string{"AND", "OR"}[choice%2], g.query(depth-1))
	}
}

func (m model) check(t *testing.T, x *Index, g generator) {
	t.Helper()
	text := g.query(3)
	parsed, _ := query.Parse(text)
	want := []corpus.ItemID{}
	for _, id := range slices.Sorted(maps.Keys(m)) {
		if m[id].holds(query.And(parsed.Strict)) {
			want = append(want, id)
		}
	}
	result := search(t, x, text, nil)
	if got := slices.Sorted(slices.Values(itemsOf(result))); !slices.Equal(got, want) || result.Total != len(want) {
		t.Fatalf("%s finds %v (total %d), want %v", text, got, result.Total, want)
	}

	first, second := g.leaf(), g.leaf()
	parsed, _ = query.Parse(first + " " + second)
	scores := m.bm25(parsed.Strict[0].(query.Text))
	if a, b := parsed.Strict[0].(query.Text), parsed.Strict[1].(query.Text); a.Match != b.Match || !slices.Equal(strings.Fields(a.Text), strings.Fields(b.Text)) {
		for id, score := range m.bm25(b) {
			scores[id] += score
		}
	}
	hits := search(t, x, first+" OR "+second, nil).Hits
	for i, hit := range hits {
		if len(hits) != len(scores) || math.Abs(float64(hit.Score)-scores[hit.Item]) > 1e-4 || i > 0 && hit.Score > hits[i-1].Score {
			t.Fatalf("%s OR %s scores item %d as %v, want %v", first, second, hit.Item, hit.Score, scores[hit.Item])
		}
	}

	text = g.words(3)
	whole, offset := itemsOf(search(t, x, text, nil)), g.IntN(40)
	page := search(t, x, text, func(r *Request) { r.Offset, r.Limit = offset, 5 })
	if !slices.Equal(itemsOf(page), whole[min(offset, len(whole)):min(offset+5, len(whole))]) || page.More != (len(whole) > offset+5) {
		t.Fatalf("%q at offset %d gives %v, but the whole order is %v", text, offset, itemsOf(page), whole)
	}
}

func TestAgreesWithBruteForceThroughChangesMergesAndRestarts(t *testing.T) {
	dir, g, m := t.TempDir(), generator{rand.New(rand.NewPCG(5, 6))}, model{}
	x := openIndex(t, dir)
	merges := 0
	for step := range 300 {
		// A merge runs beside each change, so that deletions arrive while it copies.
		var merging sync.WaitGroup
		merging.Go(func() {
			if merged, err := x.Merge(t.Context()); err != nil {
				t.Error(err)
			} else if merged {
				merges++
			}
		})
		var changed []document
		for _, n := range g.Perm(120)[:1+g.IntN(5)] {
			changed = append(changed, g.document(corpus.ItemID(n+1)))
			m[corpus.ItemID(n+1)] = changed[len(changed)-1]
		}
		put(t, x, changed...)
		removed := corpus.ItemID(1 + g.IntN(120))
		delete(m, removed)
		x.Apply([]corpus.ItemID{removed}, nil, Cursor{})
		m.check(t, x, g)
		if merging.Wait(); step%50 == 49 {
			if err := x.Close(); err != nil {
				t.Fatal(err)
			}
			x = openIndex(t, dir)
		}
	}
	if merges < 10 {
		t.Errorf("only %d merges were tested", merges)
	}
}

func TestDeletionDuringAMergeIsKept(t *testing.T) {
	x := openIndex(t, t.TempDir())
	put(t, x, prose(1, "a", "ak"), prose(2, "b", "ak"))
	put(t, x, prose(3, "c", "ak"))
	s := x.acquire()
	defer s.release()
	w := newSegmentWriter(x.newSegmentPath())
	renumbered := mergeUnits(w, s.views)
	if err := mergeTerms(t.Context(), w, s.views, renumbered); err != nil {
		t.Fatal(err)
	}
	merged, err := w.finish()
	if err != nil {
		t.Fatal(err)
	}
	x.Apply([]corpus.ItemID{1, 3}, nil, Cursor{})
	x.replace(s.views, renumbered, merged)
	if got := itemsOf(search(t, x, "ak", nil)); !slices.Equal(got, []corpus.ItemID{2}) {
		t.Errorf("finds %v", got)
	}
}
