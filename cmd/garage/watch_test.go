package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"garage/internal/api"
)

func (d *daemon) versions(name string) int {
	d.Helper()
	response, err := d.GetDocument(d.Context(), &api.GetDocumentRequest{Location: d.path(name)})
	must(d.T, err)
	return len(response.GetDocument().GetVersions())
}

func TestTheDaemonFollowsChanges(t *testing.T) {
	u := newUser(t)
	u.write("a/b/note.txt", "apple")
	if runtime.GOOS == "linux" {
		// Only events can then explain what the test sees.
		u.run("config", "set", "watch.poll", "24h")
	}
	d := u.serve(u.dir)
	d.awaitHits("apple", "a/b/note.txt")

	u.write("a/b/note.txt", "banana")
	d.awaitHits("banana", "a/b/note.txt")
	u.write("a/b/.note.tmp", "cherry")
	u.rename("a/b/.note.tmp", "a/b/note.txt")
	d.awaitHits("cherry", "a/b/note.txt")
	u.rename("a/b/note.txt", "a/b/note.txt~")
	d.awaitHits("cherry", "a/b/note.txt~")
	u.write("a/b/note.txt", "damson")
	must(t, os.Remove(u.path("a/b/note.txt~")))
	d.awaitHits("apple OR banana OR cherry OR damson", "a/b/note.txt")

	u.rename("a", "z")
	d.awaitHits("damson", "z/b/note.txt")
	u.write("z/b/note.txt", "elder")
	d.awaitHits("elder", "z/b/note.txt")
	u.rename("z/b/note.txt", "z/moved.txt")
	d.awaitHits("elder", "z/moved.txt")
	if got := d.versions("z/moved.txt"); got != 5 {
		t.Errorf("the file has %d versions after five saves and two renames", got)
	}

	var burst []string
	for i := range 300 {
		burst = append(burst, fmt.Sprintf("new/%d/deep/%03d.txt", i%7, i))
		u.write(burst[i], fmt.Sprint("fig ", i))
	}
	d.awaitHits("fig", slices.Sorted(slices.Values(burst))...)
	u.write("new/.garageignore", "deep/\n")
	d.awaitHits("fig")
	must(t, os.RemoveAll(u.path("z")))
	d.awaitHits("elder")

	must(t, os.Rename(u.dir, u.dir+".away"))
	eventually(t, "the source is offline", func() bool { return strings.Contains(u.run("status"), "is offline") })
	must(t, os.Rename(u.dir+".away", u.dir))
	u.write("back.txt", "grape")
	d.awaitHits("grape", "back.txt")
	expectText(t, u.try("serve", "--listen", "127.0.0.1:0").stderr, "already running at "+d.url)
}

func TestPollsWithANoticeWhenWatchesRunOut(t *testing.T) {
	// In a user namespace of its own, the daemon can be given a small limit without touching the machine's.
	const limited = `echo 3 >/proc/sys/user/max_inotify_watches && exec "$@"`
	if out, err := exec.Command("unshare", "-Ur", "sh", "-c", limited, "sh", "true").CombinedOutput(); err != nil {
		t.Skipf("no user namespace to limit: %v %s", err, out)
	}
	u := newUser(t)
	for i := range 6 {
		u.write(fmt.Sprintf("%d/note.txt", i), "old")
	}
	u.run("config", "set", "watch.poll", "200ms")
	u.wrapper = []string{"unshare", "-Ur", "sh", "-c", limited, "sh"}
	d := u.serve(u.dir)
	eventually(t, "status says that it polls", func() bool {
		status, err := d.GetStatus(t.Context(), new(api.GetStatusRequest))
		return err == nil && strings.Contains(strings.Join(status.GetNotices(), "\n"), "max_user_watches")
	})
	var want []string
	for i := range 6 {
		want = append(want, fmt.Sprintf("%d/note.txt", i))
		u.write(want[i], fmt.Sprint("new ", i))
	}
	d.awaitHits("new", want...)
}

func TestTheDaemonOutlivesItsDatabase(t *testing.T) {
	u := newUser(t)
	u.write("a.txt", "before")
	d := u.serve(u.dir)
	d.awaitHits("before", "a.txt")
	must(t, syscall.Kill(u.postmaster(), syscall.SIGKILL))
	u.write("b.txt", "after")
	d.awaitHits("before OR after", "a.txt", "b.txt")
}
