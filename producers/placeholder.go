package producers

import (
	"bytes"
	"strings"

	"golang.org/x/sys/unix"
)

// evictedName returns "report.pdf" for ".report.pdf.icloud", the stub that iCloud leaves in a file's place.
func evictedName(name string) (string, bool) {
	inner, hidden := strings.CutPrefix(name, ".")
	inner, stub := strings.CutSuffix(inner, ".icloud")
	return inner, hidden && stub && inner != ""
}

var providerAttributes = []string{"com.dropbox.placeholder", "com.apple.fileprovider", "com.apple.icloud"}

func hasProviderAttribute(path string) bool {
	names := make([]byte, 4096)
	n, err := unix.Llistxattr(path, names)
	if err != nil {
		return false
	}
	for _, attribute := range providerAttributes {
		if bytes.Contains(names[:n], []byte(attribute)) {
			return true
		}
	}
	return false
}
