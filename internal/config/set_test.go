package config

import (
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"testing"
)

func contentOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func modeOf(t *testing.T, path string) os.FileMode {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	return info.Mode().Perm()
}

func TestSetKeepsTheRestOfTheFile(t *testing.T) {
	for _, c := range []struct{ name, before, key, value, after string }{
		{"empty file", "", "index.workers", "2", "[index]\nworkers = 2\n"},
		{"in place", "# mine\n[index]\nworkers  = 1 # why\n", "index.workers", "2", "# mine\n[index]\nworkers  = 2 # why\n"},
		{"repair", "[index]\nworkers = 'x'\n", "index.workers", "2", "[index]\nworkers = 2\n"},
		{"long list", "[index]\nexclude = [\n 'a',\n] # end\n", "index.exclude", "*.log", "[index]\nexclude = [\"*.log\"] # end\n"},
		{"cleared list", "index.exclude = ['a']", "index.exclude", "", "index.exclude = []"},
		{"new key", "[chunks]\nsize = 900 # s\n\n[ocr]\n", "chunks.overlap", "5", "[chunks]\nsize = 900 # s\noverlap = 5\n\n[ocr]\n"},
		{"empty section", "[ocr] # o\n[index]\n", "ocr.enabled", "false", "[ocr] # o\nenabled = false\n[index]\n"},
		{"new section", "offline = true", "watch.poll", "5s", "offline = true\n\n[watch]\npoll = \"5s\"\n"},
		{"top-level key", "[ocr]\n", "offline", "true", "offline = true\n[ocr]\n"},
		{"dotted", "chunks.size = 900\n", "chunks.overlap", "5", "chunks.size = 900\nchunks.overlap = 5\n"},
		{"inline", "chunks = { size = 900 }\n", "chunks.overlap", "5", "chunks = { size = 900, overlap = 5 }\n"},
		{"CRLF", "[chunks]\r\nsize = 900\r\n", "chunks.overlap", "5", "[chunks]\r\nsize = 900\r\noverlap = 5\r\n"},
	} {
		path := fileWith(t, c.before)
		returned, err := Set(path, c.key, c.value)
		if got := contentOf(t, path); err != nil || got != c.after {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.after)
		}
		if loaded, _ := Load(path); !reflect.DeepEqual(loaded, returned) {
			t.Errorf("%s: Set returned %+v, but the file holds %+v", c.name, returned, loaded)
		}
	}
}

func TestRefusedSetWritesNothing(t *testing.T) {
	const before = "[chunks]\nsize = 400\n"
	path := fileWith(t, before)
	for _, c := range [][3]string{
		{"chunks.sise", "1", "did you mean chunks.size"},
		{"chunks.size", "many", "chunks.size must be a whole number"},
		{"chunks.size", "500\noverlap = 1", "chunks.size must be a whole number"},
		{"chunks.overlap", "300", "at most half of chunks.size"},
		{"watch.poll", "30", "with its unit"},
		{"index.exclude", "[a, b]", "must be a list"},
	} {
		_, err := Set(path, c[0], c[1])
		wantError(t, err, c[2])
	}
	if got := contentOf(t, path); got != before {
		t.Errorf("the file became %q", got)
	}
}

func TestWhatGetShowsCanBeSetEvenAllAtOnce(t *testing.T) {
	want := Default()
	want.Offline, want.Index.Workers, want.OCR.Enabled = true, 3, false
	want.Index.Exclude = []string{`a "b" \[c\] & é`, "/x"}
	path := filepath.Join(t.TempDir(), "new", "config.toml")
	var setters sync.WaitGroup
	for _, setting := range want.Settings() {
		setters.Go(func() {
			if _, err := Set(path, setting.Key, setting.Value); err != nil {
				t.Error(err)
			}
		})
	}
	setters.Wait()
	if got, err := Load(path); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestSetFollowsALinkAndClosesTheFile(t *testing.T) {
	target := fileWith(t, "")
	link := filepath.Join(t.TempDir(), "config.toml")
	must(t, os.Symlink(target, link))
	_, err := Set(link, "offline", "true")
	must(t, err)
	if got, mode := contentOf(t, target), modeOf(t, target); got != "offline = true\n" || mode != 0o600 {
		t.Errorf("the target holds %q with mode %o", got, mode)
	}
	must(t, os.Remove(target))
	_, err = Set(link, "offline", "true")
	wantError(t, err, "which is missing")
}
