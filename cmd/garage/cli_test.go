package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"garage/internal/api"
)

func TestIndexSearchShowAndWhy(t *testing.T) {
	u := newUser(t)
	u.write("notes/trip.md", "---\ntitle: Lisbon trip\nauthor: Owner\ndate: 2021-05-04\n---\n# Plan\n\n## Food\n\nWe ate grilled sardines near the river.\n")
	u.write("copy/trip.md", "---\ntitle: Lisbon trip\nauthor: Owner\ndate: 2021-05-04\n---\n# Plan\n\n## Food\n\nWe ate grilled sardines near the river.\n")
	u.write("code/fish.go", "package fish\n\nfunc countSardines() int { return 7 }\n")
	u.write("2019-03-02 prices.csv", "fish;price\nsardine;3,50\n")
	u.write("escape\x1b[2J.txt", "a bell \a and sardine \x1b]0;title\x07 codes")
	u.write("caf\xe9.txt", "latin name")
	u.write("empty.txt", "")
	u.write("blob.bin", "\x00\x01\x02\x03\x00\xff\xfe\x00\x07")
	u.write(".hidden/secret.txt", "sardines")
	must(t, syscall.Mkfifo(u.path("pipe"), 0o600))

	run := asJSON(u, new(api.IndexResponse), "index", "--quick", u.dir).GetRuns()[0]
	if run.GetFound() != 8 || run.GetIndexed() != 6 || run.GetNotIndexed() != 2 {
		t.Errorf("the run is %v", run)
	}
	hit := u.search(`"grilled sardines"`).GetHits()[0]
	if hit.GetTitle() != "Lisbon trip" || hit.GetContext() != "Plan › Food" || len(hit.GetAlsoAt()) != 1 || hit.GetMediaType() != "text/markdown" ||
		!slices.Equal(api.SnippetParts(hit), []string{"…We ate ", "grilled sardines", " near the river."}) {
		t.Errorf("the hit is %v", hit)
	}
	u.expectHits("sardines type:code", "code/fish.go")
	u.expectHits("sardines in:notes", "notes/trip.md")
	u.expectHits("in:"+u.path("copy"), "copy/trip.md")
	u.expectHits("sardine before:2020", "2019-03-02 prices.csv")
	u.expectHits("after:2021-05-04 before:2021-05-05 in:notes", "notes/trip.md")
	u.expectHits("name:*.BIN source:Files", "blob.bin")
	u.expectHits("empty", "empty.txt")
	u.expectHits("latin", "caf\ufffd.txt")
	if got := u.search("sardnies").GetSuggestion(); got != "sardines" {
		t.Errorf("the suggestion is %q", got)
	}
	expectText(t, u.run("search", "--json", "absent"), `"hits": []`)
	if shown := u.run("search", "bell") + u.run("outcomes") + u.run("show", u.path("escape\x1b[2J.txt")); strings.ContainsAny(shown, "\x1b\a") {
		t.Errorf("control characters reach the terminal: %q", shown)
	}

	document := asJSON(u, new(api.GetDocumentResponse), "show", hit.GetUri()).GetDocument()
	if !strings.Contains(document.GetText(), "grilled") || document.GetAuthors()[0].GetName() != "Owner" ||
		document.GetCorpusClass() != api.CorpusClass_CORPUS_CLASS_DOCUMENT || len(document.GetVersions()) != 1 {
		t.Errorf("the document is %v", document)
	}
	expectText(t, u.run("show", u.path("caf\xe9.txt")), "latin name")
	expectText(t, u.run("outcomes", "--outcome", "no_text"), "empty.txt", "the file is empty")
	u.write("later.txt", "later")
	for path, want := range map[string]string{
		"blob.bin": "unsupported: binary", ".hidden/secret.txt": "it is hidden", "pipe": "FIFO", "later.txt": "not_scanned",
		"absent.txt": "no such file", "..": "no source covers it", "code/fish.go": "indexed",
	} {
		expectText(t, u.run("why", u.path(path)), want)
	}
	expectText(t, u.run("status"), "not running", "database: ready", "8 found, 6 indexed, 1 no_text, 1 unsupported")
}

func TestMistakesGetOneLineAndAFailingExit(t *testing.T) {
	u := newUser(t)
	for _, c := range []struct{ args, want string }{
		{"index /no/such/folder", "no such folder"},
		{"serve --listen 127.0.0.1:0 /no/such/folder", "no such folder"},
		{"serve --listen nonsense", "cannot listen"},
		{"index", "nothing to index"},
		{"index --fast", "unknown flag"},
		{"search", "takes a query"},
		{"search a --mode psychic", "hybrid, keyword, semantic"},
		{"search a --limit -1", "limit"},
		{"search " + strings.Repeat("a", 9000), "8 KiB"},
		{"serch a", "unknown command"},
		{"source lst", "unknown command"},
		{"source remove nothing", "is not a source"},
		{"source add " + u.dir + " --encoding klingon", "unknown encoding"},
		{"show /no/such/file", "no such file"},
		{"config set watch.rescn 1h", "watch.rescan"},
		{"open", "not running"},
	} {
		out := u.try(strings.Fields(c.args)...)
		if out.code == 0 || out.stdout != "" || strings.Count(out.stderr, "\n") != 1 || !strings.Contains(out.stderr, c.want) {
			t.Errorf("garage %.40s gives %+v", c.args, out)
		}
	}
	must(t, os.WriteFile(filepath.Join(u.home, "config.toml"), []byte("[watch]\n\nrescn = '1h'\n"), 0o600))
	expectText(t, u.try("status").stderr, "config.toml:3", "rescn")
}

func TestAnUnreachableDatabaseIsAStateAndCanBeCorrected(t *testing.T) {
	u := newUser(t)
	u.run("config", "set", "database.url", "postgres://garage:hunter2@/garage?host="+u.dir)
	out := u.try("status")
	if out.code == 0 || strings.Contains(out.stdout+out.stderr+u.run("config", "get"), "hunter2") {
		t.Errorf("status gives %+v", out)
	}
	expectText(t, out.stdout, "database: unreachable")
	u.run("config", "set", "database.url", "")
	expectText(t, u.run("status"), "database: ready")
}

func TestForgetExcludeAndRemove(t *testing.T) {
	u := newUser(t)
	u.write("diary/a.txt", "plum")
	u.write("b.txt", "plum jam")
	u.write("c.tmp.txt", "plum cake")
	u.run("index", u.dir)

	expectText(t, u.run("forget", u.path("diary")), "2 items")
	u.run("config", "set", "index.exclude", "*.tmp.txt")
	u.expectHits("plum", "b.txt")
	u.run("index")
	u.expectHits("plum", "b.txt")
	expectText(t, u.run("forget", "--list"), u.path("diary"))
	expectText(t, u.run("why", u.path("diary/a.txt")), "forgotten")
	expectText(t, u.run("why", u.path("c.tmp.txt")), "*.tmp.txt")
	u.run("forget", "--undo", u.path("diary"))
	u.expectHits("plum", "b.txt", "diary/a.txt")

	u.write("b.txt", "plum jam, second batch")
	u.run("index")
	expectText(t, u.try("source", "remove", "files").stderr, "1 earlier version", "--yes")
	u.expectHits("batch", "b.txt")
	u.run("source", "remove", "--yes", u.dir)
	u.expectHits("plum")
}

func TestCommandsAtOnceShareOneHome(t *testing.T) {
	u := newUser(t)
	u.write("a.txt", "quince")
	u.run("index", u.dir)
	var commands sync.WaitGroup
	for i := range 8 {
		commands.Go(func() {
			time.Sleep(time.Duration(i*i) * 5 * time.Millisecond)
			if out := u.try("search", "quince"); out.code != 0 || !strings.Contains(out.stdout, "a.txt") {
				t.Errorf("got %+v", out)
			}
		})
	}
	commands.Wait()
}

func TestProgressLine(t *testing.T) {
	progress := &api.Progress{Phase: api.Phase_PHASE_SCANNING, Files: 250, TotalFiles: 1000, BytesRead: 50e6, ElapsedSeconds: 10}
	if got, want := progressLine(progress, 80), "[#####---------------] 250/1000  25 files/s  5 MB/s  30s left"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSnippetsAreColouredOnlyOnATerminal(t *testing.T) {
	if got := (terminal{colour: true}).paint(highlight, "a\x1b"); got != "\x1b[1;33ma\ufffd\x1b[0m" {
		t.Errorf("got %q", got)
	}
	if got := (terminal{}).paint(highlight, "a"); got != "a" {
		t.Errorf("got %q", got)
	}
}
