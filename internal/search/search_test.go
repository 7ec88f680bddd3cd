package search

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"garage/internal/config"
	"garage/internal/corpus"
	"garage/internal/ingest"
	"garage/store"
	"garage/store/cluster/clustertest"
)

func TestMain(m *testing.M) { os.Exit(clustertest.Main(m)) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// engineOver indexes the files into a new store, and follows it with the index in indexDir.
func engineOver(t *testing.T, indexDir string, files map[string]string) *Engine {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	st, err := store.Open(t.Context(), clustertest.NewDatabase(t), true)
	must(t, err)
	t.Cleanup(st.Close)
	ingester := ingest.New(st, ingest.Options{Settings: config.Default})
	_, _, err = ingester.AddSource(t.Context(), dir, ingest.SourceSettings{})
	must(t, err)
	_, err = ingester.Scan(t.Context(), ingest.Request{Paths: []string{"/"}})
	must(t, err)
	engine, err := Open(st, indexDir, slog.New(slog.DiscardHandler))
	must(t, err)
	must(t, engine.CatchUp(t.Context()))
	return engine
}

func find(t *testing.T, e *Engine, request Request) *Result {
	t.Helper()
	result, err := e.Search(t.Context(), corpus.OwnerScope, request)
	must(t, err)
	return result
}

func marked(snippet Snippet) string {
	text := snippet.Text
	for i := len(snippet.Highlights) - 1; i >= 0; i-- {
		h := snippet.Highlights[i]
		text = text[:h.Start] + "[" + text[h.Start:h.End] + "]" + text[h.End:]
	}
	return text
}

func TestSnippetsShowTheBestPassage(t *testing.T) {
	var filler strings.Builder
	for i := range 30_000 {
		fmt.Fprintf(&filler, "Füller %d of the otter. ", i)
	}
	e := engineOver(t, t.TempDir(), map[string]string{
		"long.md":  filler.String() + "\n\n# Rivers\n\nThe otters   swim\nupstream at dawn.\n",
		"code.go":  "x := parseHTTPRequest(C++)",
		"tokyo.md": "私は東京都に住む。",
		"gap.md":   "start" + strings.Repeat(" ", 100_000) + "lonely word",
	})
	for text, want := range map[string]string{
		"otter upstream":    "…The [otters] swim [upstream] at dawn.",
		`"swim upstream"`:   "…The otters [swim upstream] at dawn.",
		"http":              "x := parse[HTTP]Request(C++)",
		"parsehttp* C++":    "x := [parseHTTPRequest]([C++])",
		"東京都":               "私は[東京都]に住む。",
		"lonely":            "…[lonely] word",
		"tokyo":             "私は東京都に住む。",
		`"Fuller 20000 of"`: "…[Füller 20000 of] the otter. Füller 20001",
	} {
		if got := marked(find(t, e, Request{Query: text}).Hits[0].Snippet); !strings.HasPrefix(got, want) {
			t.Errorf("%s shows %q, want %q", text, got, want)
		}
	}
}

func TestTypingCompletesOnlyTheUnfinishedWord(t *testing.T) {
	e := engineOver(t, t.TempDir(), map[string]string{"a.md": "marmalade toast"})
	for text, want := range map[string]int{"marm": 1, "marm ": 0, `"marm"`: 0, "marm zzz": 0, "type:md marm": 1, "toast -marm": 1, "m": 0} {
		if got := len(find(t, e, Request{Query: text, Typing: true}).Hits); got != want {
			t.Errorf("%q has %d hits, want %d", text, got, want)
		}
	}
}

func TestAnIndexOfAnotherHistoryResynchronises(t *testing.T) {
	dir := t.TempDir()
	must(t, engineOver(t, dir, map[string]string{"a.md": "lost", "b.md": "lost too", "c.md": "lost as well"}).Close())
	e := engineOver(t, dir, map[string]string{"a.md": "kept"})
	if lost, kept := find(t, e, Request{Query: "lost"}), find(t, e, Request{Query: "kept"}); lost.Total != 0 || kept.Total != 1 {
		t.Errorf("it finds %d lost and %d kept", lost.Total, kept.Total)
	}
}
