package pdfium

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/samyfodil/wazy"
)

// oneFunction is a WebAssembly module with a function that does nothing.
const oneFunction = "\x00asm\x01\x00\x00\x00\x01\x04\x01\x60\x00\x00\x03\x02\x01\x00\x0a\x04\x01\x02\x00\x0b"

func useCacheHome(t *testing.T, home string) {
	t.Setenv("HOME", home)
	t.Setenv("XDG_CACHE_HOME", home)
}

func entries(t *testing.T) []string {
	base, _ := os.UserCacheDir()
	paths, err := filepath.Glob(filepath.Join(base, "garage", "pdfium", "code", "*", "*"))
	if err != nil {
		t.Error(err)
	}
	return paths
}

// start compiles a module, and reports whether the cache was empty.
func start(t *testing.T) (cold bool) {
	err := withCache(func(cache wazy.CompilationCache) error {
		cold = len(entries(t)) == 0
		runtime := wazy.NewRuntimeWithConfig(t.Context(), wazy.NewRuntimeConfig().WithCompilationCache(cache))
		defer runtime.Close(t.Context())
		_, err := runtime.CompileModule(t.Context(), []byte(oneFunction))
		return err
	})
	if err != nil {
		t.Error(err)
	}
	return cold
}

func TestOnlyOneOfSeveralWorkersCompiles(t *testing.T) {
	useCacheHome(t, t.TempDir())
	var workers sync.WaitGroup
	var compiled atomic.Int32
	for range 4 {
		workers.Go(func() {
			if start(t) {
				compiled.Add(1)
			}
		})
	}
	workers.Wait()
	if compiled.Load() != 1 {
		t.Errorf("%d workers compiled", compiled.Load())
	}
}

func TestCorruptCacheIsRebuilt(t *testing.T) {
	useCacheHome(t, t.TempDir())
	start(t)
	entry := entries(t)[0]
	data, err := os.ReadFile(entry)
	if err != nil {
		t.Fatal(err)
	}
	data[len(data)/2]++
	if err := os.WriteFile(entry, data, 0o600); err != nil {
		t.Fatal(err)
	}
	if !start(t) || start(t) {
		t.Error("the cache was not emptied once and then used again")
	}
}

func TestUnusableCacheIsLeftAlone(t *testing.T) {
	useCacheHome(t, os.DevNull)
	start(t)

	useCacheHome(t, t.TempDir())
	folder, err := privateFolder()
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Chmod(folder, fs.ModePerm); err != nil {
		t.Fatal(err)
	}
	if start(t); len(entries(t)) != 0 {
		t.Error("a folder that others can write was used")
	}
}
