package config

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// maxSocketDir leaves room for a 22-byte name within macOS's 103 bytes for a socket's path.
const maxSocketDir = 80

// SocketDir creates and returns the private folder for this home's Unix sockets. It depends only on the
// user and on where the home really is, so every process finds the same one whatever its environment.
func (h Home) SocketDir() (string, error) {
	if err := h.Create(); err != nil {
		return "", err
	}
	dataDir, err := filepath.EvalSymlinks(h.DataDir)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(dataDir, "run")
	// PostgreSQL and its clients read a socket folder as a list, with commas and quotes.
	if len(dir) > maxSocketDir || strings.ContainsAny(dir, ",\"\n") {
		digest := sha256.Sum256([]byte(dataDir))
		dir = fmt.Sprintf("/tmp/garage-%d-%x", os.Geteuid(), digest[:8])
	}
	if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return "", err
	}
	if !info.IsDir() || !ownedByUser(info) {
		return "", fmt.Errorf("%s is a link, a file or another user's folder, so Garage's sockets are not safe there; remove it", dir)
	}
	return dir, makePrivate(dir)
}

func ownedByUser(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid()
}
