package main

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// changePatience is three times the interval at which Recoll's monitor indexes by default.
const changePatience = 90 * time.Second

// probe is a file, alone in a subfolder, with a word that nothing else has.
type probe struct {
	// path is empty once the file is deleted.
	path, word string
	saves      int
	random     *rand.Rand
}

// change is something that a person does to a file.
type change struct {
	name  string
	apply func(*probe) error
}

var saveInPlace = change{"save in place", func(p *probe) error { return p.writeNewWord(p.path) }}

// changes are applied to one probe, in this order.
var changes = []change{
	saveInPlace,
	{"save by rename", func(p *probe) error {
		draft := filepath.Join(filepath.Dir(p.path), ".draft.tmp")
		if err := p.writeNewWord(draft); err != nil {
			return err
		}
		return os.Rename(draft, p.path)
	}},
	{"file rename", func(p *probe) error {
		old := p.path
		p.path = filepath.Join(filepath.Dir(old), "renamed.txt")
		return os.Rename(old, p.path)
	}},
	{"folder rename", func(p *probe) error {
		old := filepath.Dir(p.path)
		p.path = filepath.Join(old+"-renamed", filepath.Base(p.path))
		return os.Rename(old, filepath.Dir(p.path))
	}},
	{"delete", func(p *probe) error {
		old := p.path
		p.path = ""
		return os.Remove(old)
	}},
}

func newProbe(folder string, random *rand.Rand) (*probe, error) {
	p := &probe{path: filepath.Join(folder, inventWord(random, 5), "note.txt"), random: random}
	return p, p.writeNewWord(p.path)
}

// writeNewWord also changes the file's size, because Recoll's times are too coarse to tell two quick saves apart.
func (p *probe) writeNewWord(path string) error {
	p.word, p.saves = inventWord(p.random, 7), p.saves+1
	return writeText(path, "The word of the day is "+p.word+strings.Repeat(".", p.saves)+"\n")
}

// await returns once a search for the word finds the file where it now is, and nowhere else.
func (p *probe) await(ctx context.Context, opened searcher, interval time.Duration) error {
	var want []string
	if p.path != "" {
		want = []string{p.path}
	}
	return poll(ctx, interval, changePatience, func() (bool, error) {
		found, err := opened.search(ctx, p.word)
		return slices.Equal(found.paths, want), err
	})
}

// timeChange measures from just before the change until a search shows it.
func (p *probe) timeChange(ctx context.Context, c change, opened searcher, interval time.Duration) (time.Duration, error) {
	// A change right behind another would be part of its burst.
	const quiet = 500 * time.Millisecond
	if err := pause(ctx, quiet); err != nil {
		return 0, err
	}
	began := time.Now()
	if err := c.apply(p); err != nil {
		return 0, err
	}
	err := p.await(ctx, opened, interval)
	return time.Since(began), err
}
