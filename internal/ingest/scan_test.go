package ingest

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"garage/internal/corpus"
)

func TestAnUnchangedTreeIsNeitherOpenedNorRewritten(t *testing.T) {
	f := newFixture(t)
	for name, content := range map[string]string{"a.txt": "one", "d/e.md": "two", "empty.txt": "", "x.bin": "\x00\x01\x00\x02", "v.mp4": "", "z.zip": zipOf(t, "m.txt", "three")} {
		f.write("src/"+name, content)
	}
	f.scan()
	before := f.changes()
	if opened := f.scan(); opened != 0 || !reflect.DeepEqual(f.changes(), before) {
		t.Errorf("the rescan opened %d files, or rewrote rows", opened)
	}

	info, err := os.Stat(f.path("src/a.txt"))
	must(t, err)
	f.write("src/a.txt", "uno")
	must(t, os.Chtimes(f.path("src/a.txt"), time.Time{}, info.ModTime()))
	if opened := f.scan(); opened != 1 || f.live()[0] != "src/a.txt=uno" {
		t.Errorf("an edit of the same size and mtime opened %d files and gives %q", opened, f.live())
	}
	f.settings.Chunks.Size++
	if opened := f.scan(); opened < 4 || len(f.document(f.explain("src/d/e.md").Item).Versions) != 1 {
		t.Errorf("a new setting opened %d files, or made a version", opened)
	}
}

func TestAFileKeepsItsIdentityWhenItMoves(t *testing.T) {
	f := newFixture(t)
	f.addSource("other")
	f.write("src/d/a.txt", "one")
	f.write("src/d/z.zip", zipOf(t, "m.txt", "member"))
	f.scan()
	id, memberID := f.explain("src/d/a.txt").Item.ID, f.explain("src/d/z.zip", "m.txt").Item.ID
	expectAt := func(name string) {
		t.Helper()
		if got := f.explain(name).Item; got.ID != id || got.Gone {
			t.Errorf("%s is %+v, want item %d", name, got, id)
		}
	}

	f.rename("src/d", "src/e")
	if opened := f.scan(); opened != 1 || f.explain("src/e/z.zip", "m.txt").Item.ID != memberID {
		t.Errorf("renaming a folder opened %d files, or made a new member", opened)
	}
	expectAt("src/e/a.txt")
	f.write("other/copied.txt", "one")
	f.scan()
	expectAt("src/e/a.txt")
	f.write("other/moved.txt", "one")
	must(t, os.RemoveAll(f.path("src/e")))
	f.scan()
	expectAt("other/moved.txt")
	f.expect("other/copied.txt=one", "other/moved.txt=one")

	must(t, os.Remove(f.path("other/moved.txt")))
	f.scan()
	f.write("other/moved.txt", "two")
	f.scan()
	if expectAt("other/moved.txt"); len(f.document(f.explain("other/moved.txt").Item).Versions) != 2 {
		t.Error("a file that came back lost its history")
	}
}

func TestMembersFollowTheirContainer(t *testing.T) {
	f := newFixture(t)
	var large strings.Builder
	for i := 0; large.Len() <= smallBytes; i++ {
		fmt.Fprint(&large, "word", i, " ")
	}
	f.write("src/z.zip", zipOf(t, "a.txt", "one", "in.zip", zipOf(t, "b.txt", "two"), "id_rsa", "key", "large.md", large.String()))
	f.scan()
	f.expect("src/z.zip:indexed", "src/z.zip!a.txt=one", "src/z.zip!id_rsa:rejected", "src/z.zip!in.zip:indexed", "src/z.zip!in.zip!b.txt=two", "src/z.zip!large.md=word0 word1 word2 wo")

	whole := zipOf(t, "a.txt", "one", "c.txt", "three")
	f.write("src/z.zip", whole)
	if opened := f.scan(); opened != 2 {
		t.Errorf("%d files were opened for one new member", opened)
	}
	f.write("src/z.zip", whole[:100])
	f.scan()
	f.expect("src/z.zip:failed", "src/z.zip!a.txt=one", "src/z.zip!c.txt=three")

	f.write("src/z.zip", whole)
	member := corpus.Location{Path: f.path("src/z.zip"), Members: []string{"c.txt"}}
	_, err := f.Forget(t.Context(), member)
	must(t, err)
	f.scan()
	f.expect("src/z.zip:indexed", "src/z.zip!a.txt=one")
	_, err = f.Unforget(t.Context(), member)
	must(t, err)
	f.scan()
	f.expect("src/z.zip:indexed", "src/z.zip!a.txt=one", "src/z.zip!c.txt=three")

	f.write("src/z.zip", "now only words")
	f.scan()
	f.expect("src/z.zip=now only words")
}

func TestLimits(t *testing.T) {
	f := newFixture(t)
	deep := zipOf(t, "a.txt", "bottom")
	for range corpus.MaxContainerDepth {
		deep = zipOf(t, "z.zip", deep)
	}
	f.write("src/deep.zip", deep)
	f.write("src/bomb.zip", zipOf(t, "z.zip", zipOf(t, "a.txt", strings.Repeat("ab ", 200_000), "b.txt", strings.Repeat("cd ", 200_000))))
	f.write("src/huge.txt", strings.Repeat("words ", 1000))
	must(t, os.Truncate(f.path("src/huge.txt"), corpus.MaxFileBytes+1))
	f.scan()
	for want, item := range map[string]*corpus.Item{
		"limit of 8":     f.explain("src/deep.zip", slices.Repeat([]string{"z.zip"}, corpus.MaxContainerDepth)...).Item,
		"limit of 1000":  f.explain("src/bomb.zip", "z.zip").Item,
		"limit of 2 GiB": f.explain("src/huge.txt").Item,
	} {
		if item.Outcome != corpus.Rejected || !strings.Contains(item.Reason, want) {
			t.Errorf("want %q, got %v: %s", want, item.Outcome, item.Reason)
		}
	}
}

func TestAFailureOfTheSurroundingsKeepsTheTextAndBacksOff(t *testing.T) {
	f := newFixture(t)
	f.write("src/a.txt", "one")
	f.scan()
	known := f.explain("src/a.txt")
	p, err := f.loadPlan(t.Context())
	must(t, err)
	r := newReader(f.options, p, new(Progress))
	for cause, want := range map[error]string{syscall.ENOENT: "vanished", syscall.EACCES: "permission denied"} {
		w := work{source: known.Source, at: known.Location, known: known.Item}
		w.Kind, w.Open = corpus.File, func() (io.ReadCloser, *corpus.Stat, error) { return nil, nil, cause }
		r.load(&w)
		first := r.itemOf(&w)
		w.known = &first
		if second := r.itemOf(&w); first.Outcome != corpus.Failed || !strings.Contains(first.Reason, want) || second.Text != known.Item.Text ||
			second.RetryAt.Sub(first.RetryAt) < firstRetry {
			t.Errorf("got %+v, then %+v", first, second)
		}
	}
}

func TestAFileThatVanishesGetsAnOutcomeAndStopsNothing(t *testing.T) {
	f := newFixture(t)
	f.write("src/a.txt", "one")
	f.write("src/b.rtfd/TXT.rtf", `{\rtf1 two}`)
	f.write("src/c.txt", "three")
	// A bundle is watched after its folder has been listed, and before what follows it is read.
	f.options.Watch = func(folder string) {
		if folder == f.path("src/b.rtfd") {
			_ = os.Remove(f.path("src/c.txt"))
		}
	}
	f.scan()
	f.expect("src/a.txt=one", "src/b.rtfd=two", "src/c.txt:failed")
	f.write("src/b.rtfd/TXT.rtf", `{\rtf1 2}`)
	f.scan()
	f.expect("src/a.txt=one", "src/b.rtfd=2")
}

func TestAnEvictedFileKeepsItsText(t *testing.T) {
	f := newFixture(t)
	f.write("src/a.txt", "one")
	f.scan()
	must(t, os.Remove(f.path("src/a.txt")))
	f.write("src/.a.txt.icloud", "stub")
	if opened := f.scan(); opened != 0 || f.explain("src/a.txt").Item.Outcome != corpus.Placeholder {
		t.Errorf("%d files were opened, and the item is %+v", opened, f.explain("src/a.txt").Item)
	}
	f.expect("src/a.txt=one")
}

func TestNothingIsIndexedTwice(t *testing.T) {
	f := newFixture(t)
	f.write("src/d/a.txt", "one")
	f.write("src/.hidden/b.txt", "two")
	f.write("top.txt", "three")
	f.scan()
	id := f.explain("src/d/a.txt").Item.ID
	must(t, os.Symlink(f.path("src"), f.path("link")))
	for name, want := range map[string]bool{"src/d": false, "link": false, "src/.hidden": true} {
		if _, added := f.addSource(name); added != want {
			t.Errorf("%s: added is %v", name, added)
		}
	}
	f.addSource(".")
	f.scan()
	if f.expect("src/.hidden/b.txt=two", "src/d/a.txt=one", "top.txt=three"); f.explain("link/d/a.txt").Item.ID != id {
		t.Error("adding a parent lost a file's history")
	}
}

func TestDates(t *testing.T) {
	mtime, stated := time.Unix(1e9, 0), time.Date(2015, 6, 7, 8, 0, 0, 0, time.UTC)
	named := time.Date(2019, 3, 2, 0, 0, 0, 0, time.Local)
	for _, c := range []struct {
		name         string
		stated, want time.Time
	}{
		{"2019-03-02.md", stated, stated},
		{"2019-03-02.md", time.Unix(0, 0), named},
		{"IMG_20190302_1200.jpg", time.Time{}, named},
		{"order 120190302.txt", time.Time{}, mtime},
		{"2019-13-40.md", time.Time{}, mtime},
	} {
		item := corpus.Item{Location: corpus.Location{Path: "/" + c.name}, Stat: corpus.Stat{Mtime: mtime.UnixNano()}, Reading: corpus.Reading{ContentDate: c.stated}}
		if got := dateOf(&item); !got.Equal(c.want) {
			t.Errorf("%s is dated %v, want %v", c.name, got, c.want)
		}
	}
}

// Looks at only the changed paths, taking turns with full scans, must leave what one fresh scan would.
func TestRandomChangesEndAsAFreshScanWould(t *testing.T) {
	f, random := newFixture(t), rand.New(rand.NewPCG(9, 10))
	for i := range 600 {
		f.write(fmt.Sprintf("src/%c/bulk/%d.txt", 'a'+i%3, i), fmt.Sprint("bulk ", i))
	}
	name := func() string {
		path := "src"
		for range 1 + random.IntN(3) {
			path += "/" + []string{"a", "b", "c", "d.txt", "e.zip"}[random.IntN(5)]
		}
		return f.path(path)
	}
	var scans sync.WaitGroup
	look := func(paths ...string) {
		scans.Go(func() {
			if _, err := f.Scan(t.Context(), Request{Paths: paths}); err != nil {
				t.Error(err)
			}
		})
	}
	look("/")
	for step := range 250 {
		// An operation that the tree does not allow changes nothing.
		path, other, content := name(), name(), fmt.Sprint("text ", random.IntN(8))
		switch random.IntN(7) {
		case 0:
			_ = os.RemoveAll(path)
		case 1, 2:
			_ = os.Rename(path, other)
		case 3:
			content = zipOf(t, fmt.Sprint(random.IntN(2), ".txt"), content)
			fallthrough
		default:
			_ = os.MkdirAll(filepath.Dir(path), 0o755)
			_ = os.WriteFile(path, []byte(content), 0o644)
		}
		if look(path, other); step%5 == 0 {
			scans.Wait()
		}
	}
	scans.Wait()
	// What vanished under a scan has an outcome until the next look at its folder, which its event would bring.
	f.scan()

	fresh := newFixture(t)
	fresh.dir = f.dir
	fresh.addSource("src")
	fresh.scan()
	if f.expect(fresh.live()...); len(f.live()) < 10 {
		t.Error("too little is left to compare")
	}
}

func TestDocumentsAreReadAsWhatTheyAreWithTheirComments(t *testing.T) {
	f := newFixture(t)
	var padding strings.Builder
	for i := range 5000 {
		fmt.Fprint(&padding, i*i, " ")
	}
	const namespace = `xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"`
	f.write("src/letter", zipOf(t, "padding.txt", padding.String(), "[Content_Types].xml", "<Types/>",
		"word/document.xml", `<w:document `+namespace+`><w:body><w:p><w:r><w:t>Kept</w:t></w:r>`+
			`<w:del w:author="Editor" w:date="2020-01-02T03:04:05Z"><w:r><w:delText>struck</w:delText></w:r></w:del></w:p></w:body></w:document>`))
	f.scan()
	document := f.document(f.explain("src/letter").Item)
	if len(document.Comments) != 1 || !strings.HasPrefix(document.Text, "Kept") {
		t.Fatalf("got %+v", document)
	}
	if c := document.Comments[0]; c.Kind != corpus.Deletion || c.Author != "Editor" || c.Time.Unix() != 1577934245 || document.Text[c.Start:c.End] != "struck" {
		t.Errorf("got %+v", c)
	}
}
