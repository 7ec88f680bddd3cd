package config

import (
	"fmt"
	"strings"
	"time"
)

// Setting is a dotted key and its value, in the form that Set takes.
type Setting struct{ Key, Value string }

// field binds a key to its place in one Config.
type field struct {
	key string
	value
}

func (c *Config) fields() []field {
	const day = 24 * time.Hour
	return []field{
		{"offline", toggle(&c.Offline)},
		{"server.listen", listenAddress(&c.Server.Listen)},
		{"database.url", databaseURL(&c.Database.URL)},
		{"index.exclude", patterns(&c.Index.Exclude)},
		{"index.workers", number(&c.Index.Workers, 0, 256)},
		{"index.purge_after_days", number(&c.Index.PurgeAfterDays, 0, 36500)},
		{"index.keep_versions", number(&c.Index.KeepVersions, 1, 1000)},
		{"chunks.size", number(&c.Chunks.Size, 200, 20000)},
		{"chunks.overlap", number(&c.Chunks.Overlap, 0, 10000)},
		{"watch.debounce", interval(&c.Watch.Debounce, time.Millisecond, time.Minute)},
		{"watch.rescan", interval(&c.Watch.Rescan, time.Second, 30*day)},
		{"watch.poll", interval(&c.Watch.Poll, 100*time.Millisecond, day)},
		{"semantic.enabled", toggle(&c.Semantic.Enabled)},
		{"ocr.enabled", toggle(&c.OCR.Enabled)},
		{"ocr.languages", languages(&c.OCR.Languages)},
	}
}

func (c *Config) field(key string) (field, error) {
	section, name := splitKey(key)
	var near []string
	for _, f := range c.fields() {
		if f.key == key {
			return f, nil
		}
		if s, n := splitKey(f.key); s == key || (s == section && s != "") || n == name {
			near = append(near, f.key)
		}
	}
	// What follows the sign in a mistyped KEY=VALUE may be a password.
	key, _, _ = strings.Cut(key, "=")
	if near != nil {
		return field{}, fmt.Errorf("unknown setting %q; did you mean %s?", key, strings.Join(near, " or "))
	}
	return field{}, fmt.Errorf("unknown setting %q; config.example.toml lists them all", key)
}

// splitKey returns an empty section for a key at the top of the file.
func splitKey(key string) (section, name string) {
	dot := strings.LastIndexByte(key, '.')
	return key[:max(dot, 0)], key[dot+1:]
}

// Settings lists every setting, with passwords masked.
func (c Config) Settings() []Setting {
	var settings []Setting
	for _, f := range c.fields() {
		settings = append(settings, Setting{f.key, f.display()})
	}
	return settings
}

// Get returns one setting's value, with passwords masked.
func (c Config) Get(key string) (string, error) {
	f, err := c.field(key)
	if err != nil {
		return "", err
	}
	return f.display(), nil
}

// NeedsRestart reports whether a running daemon keeps the old value of key.
func NeedsRestart(key string) bool {
	section, _ := splitKey(key)
	return key == "offline" || section == "server" || section == "database"
}
