package ingest

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"garage/extract"
	"garage/extract/worker"
	"garage/internal/config"
	"garage/internal/corpus"
	"garage/store"
	"garage/store/cluster/clustertest"
)

func TestMain(m *testing.M) {
	if worker.Asked() {
		worker.Serve(extract.Extract, nil)
	}
	os.Exit(clustertest.Main(m))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fixture is a store with one source, "src", in a folder that has room for others.
type fixture struct {
	*testing.T
	*Ingester
	dir      string
	settings config.Config
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	st, err := store.Open(t.Context(), clustertest.NewDatabase(t), true)
	must(t, err)
	t.Cleanup(st.Close)
	self, err := os.Executable()
	must(t, err)
	parsers := worker.NewPool(worker.Program{Path: self}, worker.DefaultLimits)
	t.Cleanup(parsers.Close)
	f := &fixture{T: t, dir: Resolve(t.TempDir()), settings: config.Default()}
	f.Ingester = New(st, Options{Settings: func() config.Config { return f.settings }, SpoolDir: t.TempDir(), Parsers: parsers})
	f.addSource("src")
	return f
}

func (f *fixture) path(name string) string { return filepath.Join(f.dir, name) }

func (f *fixture) addSource(name string) (corpus.Source, bool) {
	f.Helper()
	must(f.T, os.MkdirAll(f.path(name), 0o755))
	source, added, err := f.AddSource(f.Context(), f.path(name), SourceSettings{})
	must(f.T, err)
	return source, added
}

func (f *fixture) write(name, content string) {
	f.Helper()
	must(f.T, os.MkdirAll(filepath.Dir(f.path(name)), 0o755))
	must(f.T, os.WriteFile(f.path(name), []byte(content), 0o644))
}

func (f *fixture) rename(from, to string) {
	f.Helper()
	must(f.T, os.Rename(f.path(from), f.path(to)))
}

// scan looks at everything, once the last write is too old to be racy, and returns how many files it opened.
func (f *fixture) scan() int64 {
	f.Helper()
	time.Sleep(30 * time.Millisecond)
	var progress Progress
	_, err := f.Scan(f.Context(), Request{Paths: []string{"/"}, Progress: &progress})
	must(f.T, err)
	return progress.Opened()
}

func (f *fixture) explain(name string, members ...string) *Explanation {
	f.Helper()
	explanation, err := f.Explain(f.Context(), corpus.Location{Path: f.path(name), Members: members})
	must(f.T, err)
	return explanation
}

func (f *fixture) document(item *corpus.Item) store.Document {
	f.Helper()
	document, err := f.store.Document(f.Context(), item)
	must(f.T, err)
	return document
}

// live describes each item as name=text, or as name:outcome if it has none.
func (f *fixture) live() []string {
	f.Helper()
	items, err := f.store.Outcomes(f.Context(), store.OutcomeFilter{})
	must(f.T, err)
	var described []string
	for _, item := range items {
		name := strings.Join(append([]string{relative(item.Path, f.dir)}, item.Members...), "!")
		if text := f.document(&item).Text; text != "" {
			described = append(described, name+"="+text[:min(len(text), 20)])
		} else {
			described = append(described, name+":"+item.Outcome.String())
		}
	}
	return described
}

func (f *fixture) expect(want ...string) {
	f.Helper()
	if got := f.live(); !slices.Equal(got, want) {
		f.Errorf("got  %q\nwant %q", got, want)
	}
}

func (f *fixture) changes() []store.Change {
	f.Helper()
	changes, err := f.store.Changes(f.Context(), store.Cursor{}, 1e6)
	must(f.T, err)
	return changes
}

// zipOf takes names and contents in turn.
func zipOf(t *testing.T, files ...string) string {
	t.Helper()
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for file := range slices.Chunk(files, 2) {
		member, err := writer.Create(file[0])
		must(t, err)
		_, err = member.Write([]byte(file[1]))
		must(t, err)
	}
	must(t, writer.Close())
	return packed.String()
}
