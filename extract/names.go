package extract

import (
	"path"
	"strings"
	"sync"

	"garage/internal/corpus"
)

type formatIndex struct {
	byName map[string]Format
	byType map[corpus.MediaType]Format
}

// index is built on first use, because most commands identify nothing.
var index = sync.OnceValue(func() formatIndex {
	built := formatIndex{byName: map[string]Format{}, byType: map[corpus.MediaType]Format{}}
	for _, r := range formats {
		format := Format{Type: r.mediaType, Family: r.family, Class: r.family.class(), Label: r.label, storage: r.storage}
		built.byType[r.mediaType] = format
		for name := range strings.FieldsSeq(r.names) {
			built.byName[name] = format
		}
	}
	return built
})

// ByName returns the format that a file name or slash-separated path claims, ignoring case.
func ByName(name string) (Format, bool) {
	byName := index().byName
	name = strings.ToLower(path.Base(name))
	if original := Original(name); original != name {
		if format, _ := ByName(original); format.storage == secret {
			return format, true
		}
	}
	if format, ok := byName[name]; ok {
		return format, true
	}
	// Going from the first dot to the last lets ".js.map" win over ".map".
	for i := range len(name) {
		if name[i] != '.' {
			continue
		}
		if format, ok := byName[name[:i]+".*"]; ok {
			return format, true
		}
		if format, ok := byName["*"+name[i:]]; ok {
			return format, true
		}
	}
	return Format{}, false
}

// IsBundle reports whether a folder of this name is one document. Its extractor takes a ZIP file of the folder's
// files, with paths relative to the folder.
func IsBundle(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".pages", ".numbers", ".key", ".rtfd", ".epub":
		return true
	}
	return false
}

// Original returns the name or path that a backup was made from, or name itself if it is not a backup's.
func Original(name string) string {
	for _, ending := range [...]string{"~", ".bak", ".backup", ".old", ".orig", ".save", ".tmp", "___jb_old___"} {
		if original, found := strings.CutSuffix(name, ending); found && original != "" {
			return original
		}
	}
	return name
}

// NeedsOpening is false when the name alone settles that nothing reads the file.
// Extract then gives the refusal for that format from an empty Blob.
func NeedsOpening(name string) bool {
	format, known := ByName(name)
	return !known || format.needsOpening()
}

func (f Format) needsOpening() bool {
	if f.storage == opaque {
		_, readable := extractorFor(f.Type)
		return readable
	}
	return f.storage != secret
}

// FormatOf describes a media type, also one that only sniffing knows.
func FormatOf(mediaType corpus.MediaType) Format {
	if format, ok := index().byType[mediaType]; ok {
		return format
	}
	format := Format{Type: mediaType, Family: Other, Class: corpus.Document, Label: string(mediaType)}
	for _, family := range []Family{Image, Audio, Video} {
		if strings.HasPrefix(string(mediaType), family.String()+"/") {
			format.Family = family
		}
	}
	return format
}

// TypesFor returns the test behind the filter "type:word".
// The word is a family, an ending or whole file name, a media type, or a pattern such as "image/*".
func TypesFor(word string) func(corpus.MediaType) bool {
	word = strings.ToLower(word)
	if top, ok := strings.CutSuffix(word, "/*"); ok {
		return func(t corpus.MediaType) bool { return strings.HasPrefix(string(t), top+"/") }
	}
	named, known := index().byName["*."+strings.TrimLeft(word, "*.")]
	if !known {
		named, known = index().byName[word]
	}
	return func(t corpus.MediaType) bool {
		return string(t) == word || known && t == named.Type || t != "" && FormatOf(t).Family.String() == word
	}
}
