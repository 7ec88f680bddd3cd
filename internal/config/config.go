// Package config reads and edits the settings, and knows where Garage keeps its files.
package config

import "time"

// Config is every setting. config.example.toml documents them.
type Config struct {
	// Offline refuses every connection off this machine.
	Offline  bool     `toml:"offline"`
	Server   Server   `toml:"server"`
	Database Database `toml:"database"`
	Index    Index    `toml:"index"`
	Chunks   Chunks   `toml:"chunks"`
	Watch    Watch    `toml:"watch"`
	Semantic Semantic `toml:"semantic"`
	OCR      OCR      `toml:"ocr"`
}

// Server says where the search page and the API are served.
type Server struct {
	Listen string `toml:"listen"`
}

// Database selects the PostgreSQL server. An empty URL means the private one.
type Database struct {
	URL string `toml:"url"`
}

// Index decides what is indexed and how much history is kept.
type Index struct {
	// Exclude holds gitignore-style patterns, and paths that start with / or ~/.
	Exclude []string `toml:"exclude"`
	// Workers is how many files are read at once; 0 means one per core.
	Workers        int `toml:"workers"`
	PurgeAfterDays int `toml:"purge_after_days"`
	KeepVersions   int `toml:"keep_versions"`
}

// Chunks sizes passages, in characters.
type Chunks struct {
	Size    int `toml:"size"`
	Overlap int `toml:"overlap"`
}

// Watch paces the watcher.
type Watch struct {
	Debounce Duration `toml:"debounce"`
	Rescan   Duration `toml:"rescan"`
	Poll     Duration `toml:"poll"`
}

// Semantic is the switch for vectors.
type Semantic struct {
	Enabled bool `toml:"enabled"`
}

// OCR sets up text recognition.
type OCR struct {
	Enabled bool `toml:"enabled"`
	// Languages are Tesseract's names. None means English and the locale's.
	Languages []string `toml:"languages"`
}

// Default returns the settings that apply where the file says nothing.
func Default() Config {
	return Config{
		Server: Server{Listen: "127.0.0.1:7717"},
		Index:  Index{Exclude: []string{}, PurgeAfterDays: 30, KeepVersions: 10},
		Chunks: Chunks{Size: 1000, Overlap: 100},
		Watch: Watch{
			Debounce: Duration(50 * time.Millisecond),
			Rescan:   Duration(time.Hour),
			Poll:     Duration(30 * time.Second),
		},
		Semantic: Semantic{Enabled: true},
		OCR:      OCR{Enabled: true, Languages: []string{}},
	}
}
