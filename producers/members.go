package producers

import (
	"crypto/sha256"
	"fmt"
	"path"
	"strings"
)

// maxKeyBytes keeps a key within what a database index can hold.
const maxKeyBytes = 1024

// memberKeys gives the members of one archive distinct keys.
type memberKeys map[string]int

// add returns the key for a member's name, and false if the rules skip it.
func (k memberKeys) add(name string) (string, bool) {
	name = strings.ReplaceAll(name, `\`, "/")
	key := path.Clean("/" + name)[1:]
	if key == "" || strings.HasSuffix(name, "/") {
		return "", false
	}
	for rest, isDir := key, true; isDir; {
		var element string
		if element, rest, isDir = strings.Cut(rest, "/"); skipsName(element, isDir) != "" {
			return "", false
		}
	}
	if len(key) > maxKeyBytes {
		key = fmt.Sprintf("%x/%s", sha256.Sum256([]byte(key)), key[len(key)-maxKeyBytes/2:])
	}
	// A repeated name goes under a hidden folder, which no other key can have.
	if k[key]++; k[key] > 1 {
		key = fmt.Sprintf(".%d/%s", k[key], key)
	}
	return key, true
}
