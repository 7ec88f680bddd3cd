package ingest

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"garage/internal/corpus"
	"garage/store"
)

func (f *fixture) forget(name string, members ...string) error {
	_, err := f.Forget(f.Context(), corpus.Location{Path: f.path(name), Members: members})
	return err
}

func TestWhatIsForgottenStaysOutWhenItMoves(t *testing.T) {
	f := newFixture(t)
	for _, name := range []string{"a/diary.txt", "a/other.txt", "b/x.txt", "c.txt"} {
		f.write("src/"+name, name)
	}
	f.write("src/z.zip", zipOf(t, "tax/m.txt", "member"))
	f.scan()
	for _, name := range []string{"src/a/diary.txt", "src/b", "src/c.txt"} {
		must(t, f.forget(name))
	}
	if f.forget("src/z.zip", "tax") == nil {
		t.Error("forgetting what is no member succeeded")
	}
	must(t, f.forget("src/z.zip", "tax/m.txt"))

	f.write("src/a/.saved", "a new entry")
	for _, move := range [][2]string{{"a/.saved", "a/diary.txt"}, {"a", "a2"}, {"b", "a2/b2"}, {"c.txt", "c2.txt"}, {"z.zip", "z2.zip"}} {
		f.rename("src/"+move[0], "src/"+move[1])
	}
	f.scan()
	f.expect("src/a2/other.txt=a/other.txt", "src/z2.zip:indexed")

	_, err := f.Unforget(t.Context(), corpus.Location{Path: f.path("src/c2.txt")})
	must(t, err)
	f.scan()
	f.expect("src/a2/other.txt=a/other.txt", "src/c2.txt=c.txt", "src/z2.zip:indexed")
}

func TestExclusionsReachMembersAndWhatIsOffline(t *testing.T) {
	f := newFixture(t)
	f.write("src/d/private/a.txt", "one")
	f.write("src/d/b.txt", "two")
	f.write("src/z.zip", zipOf(t, "private/m.txt", "three", "n.secret", "four", "o.txt", "five"))
	f.scan()
	f.write("src/.garageignore", "*.secret")
	f.scan()
	f.rename("src", "away")
	f.scan()
	f.settings.Index.Exclude = []string{"private/"}
	f.scan()
	f.expect("src:failed", "src/d/b.txt=two", "src/z.zip:indexed", "src/z.zip!o.txt=five")
}

// interrupt runs an operation when a scan reaches the folder, and has the scan give way to it.
func (f *fixture) interrupt(folder string, operation func()) (wait func()) {
	var once sync.Once
	var running sync.WaitGroup
	f.options.Watch = func(watched string) {
		if watched == f.path(folder) {
			once.Do(func() {
				running.Go(operation)
				for time.Sleep(minTurn); f.waiting.Load() == 0; {
					time.Sleep(time.Millisecond)
				}
			})
		}
	}
	return running.Wait
}

func TestAnExclusionMadeDuringAScanHolds(t *testing.T) {
	f := newFixture(t)
	for i := range 3 * roundFolders {
		f.write(fmt.Sprintf("src/d/%03d/a.secret", i), "secret")
	}
	wait := f.interrupt("src/d/000", func() {
		f.write("src/.garageignore", "*.secret")
		_, _, err := f.AddSource(t.Context(), f.path("src"), SourceSettings{})
		must(t, err)
	})
	f.scan()
	if wait(); len(f.live()) > roundFolders {
		t.Errorf("%d files were indexed, though most were listed after the exclusion", len(f.live()))
	}
}

func longArchive(t *testing.T) string {
	var members []string
	for i := range 12_000 {
		members = append(members, fmt.Sprint(i, ".txt"), fmt.Sprint("member ", i))
	}
	return zipOf(t, members...)
}

func TestASaveDoesNotWaitForALongArchive(t *testing.T) {
	f := newFixture(t)
	f.write("src/d/z.zip", longArchive(t))
	wait := f.interrupt("src/d", func() {
		f.write("src/note.txt", "saved")
		_, err := f.Scan(t.Context(), Request{Paths: []string{f.path("src/note.txt")}})
		must(t, err)
	})
	f.scan()
	wait()
	changes := f.changes()
	note := slices.IndexFunc(changes, func(c store.Change) bool { return c.Key == "note.txt" })
	if last := changes[len(changes)-1]; len(changes) != 12_004 || note < 0 || note > 11_000 || last.Key != "z.zip" || last.Outcome != corpus.Indexed {
		t.Errorf("the note is change %d of %d, and the last is %+v", note, len(changes), last)
	}
}

func TestADamagedContainerTakesItsMembersAlong(t *testing.T) {
	f := newFixture(t)
	f.addSource("other")
	whole := zipOf(t, "m.txt", "member")
	f.write("src/z.zip", whole)
	f.scan()
	f.write("src/z.zip", whole[:60])
	f.scan()
	f.rename("src/z.zip", "other/z.zip")
	_, err := f.Scan(t.Context(), Request{Paths: []string{f.path("other")}})
	must(t, err)
	must(t, f.RemoveSource(t.Context(), f.explain("src").Source.ID))
	f.expect("other/z.zip:failed", "other/z.zip!m.txt=member")
}

func TestASourceThatBecameALinkIsStillTheSameSource(t *testing.T) {
	f := newFixture(t)
	f.write("src/a.txt", "one")
	f.scan()
	f.rename("src", "moved")
	must(t, os.Symlink(f.path("moved"), f.path("src")))
	for _, name := range []string{"src", "moved"} {
		if _, added := f.addSource(name); added || !strings.HasSuffix(f.explain(name+"/a.txt").Item.Path, "src/a.txt") {
			t.Errorf("%s is taken for another folder", name)
		}
	}
}

func TestAForgottenPartOfABundleStaysOut(t *testing.T) {
	f := newFixture(t)
	f.write("src/b.rtfd/TXT.rtf", `{\rtf1 one}`)
	f.write("src/b.rtfd/x.txt", "part")
	f.scan()
	must(t, f.forget("src/b.rtfd/x.txt"))
	f.write("src/b.rtfd/TXT.rtf", `{\rtf1 two}`)
	f.scan()
	f.expect("src/b.rtfd=two")
}

func TestWhatIsForgottenWhileAReaderHoldsItIsNeverStored(t *testing.T) {
	f := newFixture(t)
	f.write("src/d/a.txt", "private")
	f.write("src/d/z.zip", longArchive(t))
	wait := f.interrupt("src/d", func() { must(t, f.forget("src/d/a.txt")) })
	f.scan()
	wait()
	changes := f.changes()
	if slices.ContainsFunc(changes, func(c store.Change) bool { return c.Key == "a.txt" }) || f.explain("src/d/z.zip", "11999.txt").Item == nil {
		t.Error("the file was stored, or the archive beside it was not finished")
	}
}
