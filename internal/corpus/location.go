package corpus

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
)

// Location is where an item lies. Its strings hold the bytes that the file system gave, which need not be UTF-8.
type Location struct {
	// Path is the absolute path of the file on disk that is or holds the item.
	Path string
	// Members are the keys that lead from that file to the item, one for each container.
	Members []string
}

const (
	uriScheme       = "file://"
	memberSeparator = "!/"
)

// Inside returns the location of the member with the given key.
func (l Location) Inside(key string) Location {
	return Location{Path: l.Path, Members: append(slices.Clip(l.Members), key)}
}

// Equal reports whether both name the same place.
func (l Location) Equal(other Location) bool {
	return l.Path == other.Path && slices.Equal(l.Members, other.Members)
}

// Name is the item's own file name.
func (l Location) Name() string {
	if len(l.Members) > 0 {
		return path.Base(l.Members[len(l.Members)-1])
	}
	return path.Base(l.Path)
}

// Dir is the folder that holds the item, with containers counted as folders.
func (l Location) Dir() string {
	return path.Dir(strings.Join(append([]string{l.Path}, l.Members...), "/"))
}

// URI is exact and ASCII: file:///a/b.zip!/c/d.txt. A "!" in a name is escaped.
func (l Location) URI() string {
	uri := uriScheme + escape(l.Path)
	for _, key := range l.Members {
		uri += memberSeparator + escape(key)
	}
	return uri
}

func escape(name string) string { return (&url.URL{Path: name}).EscapedPath() }

// IsURI tells a URI from a path.
func IsURI(text string) bool { return strings.HasPrefix(text, uriScheme) }

// ParseLocation reads an absolute path or the result of Location.URI.
func ParseLocation(text string) (Location, error) {
	parts := []string{text}
	if IsURI(text) {
		parts = strings.Split(strings.TrimPrefix(text, uriScheme), memberSeparator)
		for i, part := range parts {
			var err error
			if parts[i], err = url.PathUnescape(part); err != nil {
				return Location{}, fmt.Errorf("%q is not a valid URI: %w", text, err)
			}
		}
	}
	if !path.IsAbs(parts[0]) {
		return Location{}, fmt.Errorf("%q is neither an absolute path nor a file URI", text)
	}
	return Location{Path: path.Clean(parts[0]), Members: parts[1:]}, nil
}

// Within reports whether the clean path name is dir or lies below it.
func Within(name, dir string) bool {
	rest, found := strings.CutPrefix(name, dir)
	return found && (rest == "" || rest[0] == '/' || dir == "/")
}

// Printable replaces what is not UTF-8, and NUL, so that a name can go into a message or a text column.
func Printable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\ufffd"), "\x00", "\ufffd")
}
