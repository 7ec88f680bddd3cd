package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"garage/internal/corpus"
	"garage/migrations"
	"garage/store/cluster/clustertest"
)

func TestMain(m *testing.M) { os.Exit(clustertest.Main(m)) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type fixture struct {
	*testing.T
	*Store
	*Writer
	url  string
	root *corpus.Item
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	f := &fixture{T: t, url: clustertest.NewDatabase(t)}
	var err error
	f.Store, err = Open(t.Context(), f.url, true)
	must(t, err)
	t.Cleanup(f.Store.Close)
	source := corpus.Source{Name: "s", Path: "/s"}
	must(t, f.AddSource(t.Context(), &source))
	f.Writer, err = f.Store.Writer(t.Context())
	must(t, err)
	t.Cleanup(f.Writer.Close)
	f.root = &corpus.Item{ID: f.NewItemID(), Source: source.ID, Kind: corpus.Folder, Location: corpus.Location{Path: "/s"}, Class: corpus.Document, Trust: corpus.Reference}
	f.commit(Batch{Added: []*corpus.Item{f.root}})
	return f
}

func (f *fixture) commit(batch Batch) {
	f.Helper()
	batch.KeepVersions = 3
	_, err := f.Commit(f.Context(), &batch)
	must(f.T, err)
}

// save stores content as the file with the key, new or not.
func (f *fixture) save(key, content string, chunks ...corpus.Chunk) *corpus.Item {
	f.Helper()
	text := EncodeText(&corpus.Extraction{Text: []byte(content)}, chunks)
	item := *f.root
	item.Parent, item.Kind, item.Key, item.Path = f.root.ID, corpus.File, key, "/s/"+key
	item.Outcome, item.Text = corpus.Indexed, text.ID
	copy(item.Hash[:], text.ID[:])
	known, err := f.Child(f.Context(), f.root.ID, key)
	if must(f.T, err); known == nil {
		item.ID = f.NewItemID()
		f.commit(Batch{Texts: []*Text{text}, Added: []*corpus.Item{&item}})
	} else {
		item.ID = known.ID
		f.commit(Batch{Texts: []*Text{text}, Updated: []*corpus.Item{&item}})
	}
	return &item
}

func (f *fixture) count(table string) (rows int) {
	f.Helper()
	must(f.T, f.read.QueryRow(f.Context(), `SELECT count(*) FROM `+table).Scan(&rows))
	return rows
}

func TestMigrations(t *testing.T) {
	f := newFixture(t)
	files := fstest.MapFS{}
	names, _ := fs.Glob(migrations.Files, "*.sql")
	for _, name := range names {
		script, err := fs.ReadFile(migrations.Files, name)
		must(t, err)
		files[name] = &fstest.MapFile{Data: script}
	}
	expect := func(want error, named string, change func(fstest.MapFS)) {
		t.Helper()
		changed := maps.Clone(files)
		change(changed)
		if err := migrate(t.Context(), f.maintenance, changed); !errors.Is(err, want) || !strings.Contains(fmt.Sprint(err), named) {
			t.Errorf("got %v, want %v naming %s", err, want, named)
		}
	}
	expect(nil, "", func(fstest.MapFS) {})
	expect(ErrIncompatible, names[0], func(m fstest.MapFS) { m[names[0]] = &fstest.MapFile{Data: []byte("SELECT 1")} })
	expect(ErrIncompatible, names[1], func(m fstest.MapFS) { delete(m, names[1]) })
	expect(ErrNeedsMigration, "901.sql", func(m fstest.MapFS) {
		m["900.sql"] = &fstest.MapFile{Data: []byte("CREATE TABLE kept ()")}
		m["901.sql"] = &fstest.MapFile{Data: []byte("CREATE TABLE undone (); SELECT 1/0")}
	})
	if f.count(`pg_tables WHERE tablename IN ('kept', 'undone')`) != 1 || f.count(`schema_migrations`) != len(names)+1 {
		t.Error("each migration must commit or roll back by itself")
	}
}

func TestOpenRefusesASecondWriterAndAnAbsentServer(t *testing.T) {
	f := newFixture(t)
	if _, err := Open(t.Context(), f.url, true); !strings.Contains(fmt.Sprint(err), "another Garage") {
		t.Errorf("a second writer gets %v", err)
	}
	if _, err := Open(t.Context(), "postgres:///x?host="+t.TempDir(), true); !errors.Is(err, ErrUnreachable) {
		t.Errorf("an absent server gives %v", err)
	}
}

func TestItemsKeepEveryField(t *testing.T) {
	f := newFixture(t)
	file := f.save("a.zip", "text")
	moment := time.Unix(1e9, 5000)
	want := corpus.Item{
		ID: f.NewItemID(), Source: file.Source, Parent: file.ID, Kind: corpus.Member, Key: "caf\xe9\x00", Location: file.Inside("caf\xe9\x00"),
		Stat: corpus.Stat{Size: 1, Mtime: -2, Ctime: 3, Inode: 1 << 63, Volume: 1<<64 - 1},
		Reading: corpus.Reading{
			Type: "a/b", Hash: corpus.Hash{9}, Revision: "r", Outcome: corpus.Failed, Reason: "why", Text: file.Text,
			Container: true, OCR: corpus.PictureWaits, ContentDate: moment,
		},
		Class: corpus.Communication, Trust: corpus.Received, Date: moment.Add(time.Hour), Offline: true, RetryAt: moment.Add(time.Minute), Attempts: 4,
	}
	f.commit(Batch{Added: []*corpus.Item{&want}})
	if got, err := f.Item(t.Context(), want.ID); err != nil || fmt.Sprint(*got) != fmt.Sprint(want) {
		t.Errorf("got  %v, %v\nwant %v", got, err, want)
	}
}

func TestConstraintsCatchBugs(t *testing.T) {
	f := newFixture(t)
	good := f.save("a", "text")
	for constraint, spoil := range map[string]func(*corpus.Item){
		"items_key":                  func(i *corpus.Item) { i.Key = "a" },
		"items_root":                 func(i *corpus.Item) { i.Parent = 0 },
		"items_parent_id_fkey":       func(i *corpus.Item) { i.Parent = 999 },
		"items_text_id_fkey":         func(i *corpus.Item) { i.Text = corpus.TextID{1} },
		"items_have_an_outcome":      func(i *corpus.Item) { i.Reading = corpus.Reading{} },
		"items_give_a_reason":        func(i *corpus.Item) { i.Outcome = corpus.Failed },
		"items_indexed_have_content": func(i *corpus.Item) { i.Text = corpus.TextID{} },
		"items_refused_have_no_text": func(i *corpus.Item) { i.Outcome, i.Reason = corpus.Rejected, "secret" },
		"items_members_lie_inside":   func(i *corpus.Item) { i.Kind = corpus.Member },
	} {
		item := *good
		item.ID, item.Key = f.NewItemID(), "b"
		spoil(&item)
		if _, err := f.Commit(t.Context(), &Batch{Added: []*corpus.Item{&item}}); !strings.Contains(fmt.Sprint(err), constraint) {
			t.Errorf("want %s, got %v", constraint, err)
		}
	}
}

func TestTextsAreSharedVersionedAndSwept(t *testing.T) {
	f := newFixture(t)
	f.save("copy", "1")
	var item *corpus.Item
	for _, content := range []string{"1", "2", "2", "3", "4", "5"} {
		item = f.save("a", content)
	}
	must(t, f.Tidy(t.Context(), time.Time{}))
	document, err := f.Document(t.Context(), item)
	if must(t, err); document.Text != "5" || fmt.Sprint(document.Versions) != "[{5 0 0} {4 0 0} {3 0 0}]" || f.count("texts") != 4 {
		t.Errorf("got %+v with %d texts", document, f.count("texts"))
	}
	f.commit(Batch{Gone: []*corpus.Item{item}})
	must(t, f.Tidy(t.Context(), time.Now().Add(-time.Hour)))
	if f.count("texts") != 4 {
		t.Error("a gone item lost its history early")
	}
	must(t, f.Tidy(t.Context(), time.Now().Add(time.Hour)))
	if f.count("texts") != 1 || f.count("text_blocks") != 1 || f.count("document_versions") != 0 {
		t.Error("a purged item left text behind")
	}
}

func TestAPassageSpansBlocks(t *testing.T) {
	f := newFixture(t)
	content := bytes.Repeat([]byte("0123456789é"), blockBytes/4)
	chunks := []corpus.Chunk{{End: 100}, {Start: 100, End: blockBytes + 50, Context: "middle"}, {Start: blockBytes + 50, End: len(content)}}
	item := f.save("a", string(content), chunks...)
	spans := []Span{{item.Text, blockBytes - 20, blockBytes + 20}, {item.Text, len(content) - 5, len(content) + 5000}, {corpus.TextID{}, 0, 10}}
	hits, passages, err := f.Hits(t.Context(), corpus.OwnerScope, []corpus.ItemID{item.ID}, spans)
	must(t, err)
	if len(hits) != 1 || !bytes.Equal(passages[0].Text, content[blockBytes-20:blockBytes+20]) || passages[0].Chunks[0] != chunks[1] ||
		!bytes.Equal(passages[1].Text, content[len(content)-5:]) || passages[2].Text != nil {
		t.Errorf("got %+v", passages)
	}
	if f.count("chunks WHERE (chunk_no, start_byte) IN ((0, 0), (1, 100), (2, 32818))") != 3 || f.count("chunks") != 3 {
		t.Error("the view must list each chunk once")
	}
}

func TestTheFeedNumbersEveryChangeAndKnowsALostCursor(t *testing.T) {
	f := newFixture(t)
	var cursor Cursor
	expect := func(limit int, want ...string) {
		t.Helper()
		changes, err := f.Changes(t.Context(), cursor, limit)
		must(t, err)
		var got []string
		for _, change := range changes {
			got, cursor = append(got, fmt.Sprint(change.ID, change.Gone)), change.Cursor
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	a, b := f.save("a", "1"), f.save("b", "2")
	expect(2, "1 false", "2 false")
	f.commit(Batch{Gone: []*corpus.Item{a}})
	_, err := f.Forget(t.Context(), corpus.Exclusion{Location: b.Location}, b.ID)
	must(t, err)
	f.save("c", "3")
	expect(9, "2 true", "3 true", "4 false")
	expect(9)

	cursor.Batch[0]++
	if _, err := f.Changes(t.Context(), cursor, 1); !errors.Is(err, ErrLostCursor) {
		t.Errorf("a batch that the store lacks gives %v", err)
	}
}

func TestRunHistoryIsBounded(t *testing.T) {
	f := newFixture(t)
	for n := range int64(keptRuns + 5) {
		must(t, f.AddRun(t.Context(), corpus.Run{Source: f.root.Source, Found: n, Indexed: n}))
	}
	if runs, err := f.Runs(t.Context()); err != nil || len(runs) != keptRuns || runs[0].Found != keptRuns+4 {
		t.Errorf("got %v, %v", runs, err)
	}
}
