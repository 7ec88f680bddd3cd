package pdfium

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"github.com/samyfodil/wazy"
	"github.com/zeebo/xxh3"
)

const (
	lockPatience = time.Minute
	lockRetry    = 5 * time.Millisecond
)

// withCache runs compile with the user's cache of machine code, which saves seconds at each start.
// If that cannot be used, compile runs with a cache in memory.
func withCache(compile func(wazy.CompilationCache) error) error {
	if withCacheFolder(compile) == nil {
		return nil
	}
	return compile(wazy.NewCompilationCache())
}

// withCacheFolder holds a lock, so that of the workers that start together one compiles and the others wait for it.
func withCacheFolder(compile func(wazy.CompilationCache) error) error {
	folder, err := privateFolder()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	lock := flock.New(filepath.Join(folder, "lock"))
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return err
	}
	defer lock.Close()

	// The runtime checks its code but not the tables that point into it, so the whole folder has a checksum.
	code, seal := filepath.Join(folder, "code"), filepath.Join(folder, "checksum")
	sealed, _ := os.ReadFile(seal)
	if string(sealed) != checksum(code) {
		if err := os.RemoveAll(code); err != nil {
			return err
		}
	}
	cache, err := wazy.NewCompilationCacheWithDir(code)
	if err != nil {
		return err
	}
	if err := compile(cache); err != nil {
		return errors.Join(err, os.RemoveAll(code))
	}
	if sum := checksum(code); sum != string(sealed) {
		_ = os.WriteFile(seal, []byte(sum), 0o600) // Without it, the next start compiles again.
	}
	return nil
}

// privateFolder returns a folder that only this user can write, as what lies in it is run.
func privateFolder() (string, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(base, "garage", "pdfium")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	info, err := os.Stat(folder)
	if err != nil {
		return "", err
	}
	if stat, ok := info.Sys().(*syscall.Stat_t); !ok || int(stat.Uid) != os.Geteuid() || info.Mode()&0o022 != 0 {
		return "", fmt.Errorf("others can write to %s", folder)
	}
	return folder, nil
}

// checksum covers as much of a folder's files as can be read.
func checksum(folder string) string {
	hash := xxh3.New()
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = io.Copy(hash, file)
		return err
	})
	return fmt.Sprintf("%016x", hash.Sum64())
}
