package config

import (
	"fmt"
	"slices"
	"strings"
)

// Load reads the settings at path; a missing file means the defaults.
// A mistake in the file is a one-line error that names its line and key.
func Load(path string) (Config, error) {
	doc, err := readDocument(path)
	if err != nil {
		return Config{}, err
	}
	return doc.config()
}

func (d *document) config() (Config, error) {
	c := Default()
	lastChunkSetting := 0
	for _, a := range d.assignments {
		f, err := c.field(a.key)
		if err != nil {
			return Config{}, d.errorAt(a.start, err)
		}
		if err := f.assign(d.text[a.start:a.end]); err != nil {
			return Config{}, d.errorAt(a.start, fmt.Errorf("%s %w", a.key, err))
		}
		if strings.HasPrefix(a.key, "chunks.") {
			lastChunkSetting = a.start
		}
	}
	for _, h := range d.headers {
		if !slices.ContainsFunc(c.fields(), func(f field) bool { return strings.HasPrefix(f.key, h.section+".") }) {
			return Config{}, d.errorAt(h.offset, fmt.Errorf("unknown section %q; `garage config get` lists the settings", h.section))
		}
	}
	if c.Chunks.Overlap > c.Chunks.Size/2 {
		err := fmt.Errorf("chunks.overlap (%d) must be at most half of chunks.size (%d)", c.Chunks.Overlap, c.Chunks.Size)
		return Config{}, d.errorAt(lastChunkSetting, err)
	}
	return c, nil
}
