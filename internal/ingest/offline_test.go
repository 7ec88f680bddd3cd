package ingest

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func (f *fixture) expectOffline(name, cause string) {
	f.Helper()
	if got := f.explain(name); got.State != Offline || !strings.Contains(got.Detail, cause) || got.Item.Gone {
		f.Errorf("%s is %+v, want it offline because %s", name, got, cause)
	}
}

func TestAMissingOrReplacedRootIsOfflineAndAnEmptiedOneIsNot(t *testing.T) {
	f := newFixture(t)
	f.write("src/a.txt", "one")
	f.scan()
	f.rename("src", "away")
	f.scan()
	f.expectOffline("src/a.txt", "missing")
	must(t, os.Mkdir(f.path("src"), 0o755))
	f.scan()
	f.expectOffline("src/a.txt", "not the folder")
	f.expect("src:failed", "src/a.txt=one")

	must(t, os.Remove(f.path("src")))
	f.rename("away", "src")
	if opened := f.scan(); opened != 0 {
		t.Errorf("coming back opened %d files", opened)
	}
	f.expect("src/a.txt=one")
	must(t, os.Remove(f.path("src/a.txt")))
	f.scan()
	f.expect()
}

// inChild runs the calling test again behind a wrapper command, and reports whether this is that second run.
func inChild(t *testing.T, wrapper ...string) bool {
	t.Helper()
	const marker = "GARAGE_TEST_WRAPPED"
	if os.Getenv(marker) != "" {
		return true
	}
	if out, err := exec.Command(wrapper[0], append(wrapper[1:], "true")...).CombinedOutput(); err != nil {
		t.Skipf("%s is not available: %v %s", wrapper[0], err, out)
	}
	child := exec.Command(wrapper[0], append(wrapper[1:], os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")...)
	child.Env = append(os.Environ(), marker+"=1")
	if out, err := child.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS") {
		t.Errorf("%v\n%s", err, out)
	}
	return false
}

func TestDrivesComeAndGo(t *testing.T) {
	if !inChild(t, "unshare", "--map-root-user", "--mount") {
		return
	}
	f := newFixture(t)
	run := func(args ...string) {
		t.Helper()
		if out, err := exec.Command(args[0], args[1:]...).CombinedOutput(); err != nil {
			t.Fatal(err, string(out))
		}
	}
	point, shelf := f.path("src/drive"), f.path("shelf")
	run("mkdir", point, shelf)
	run("mount", "-t", "tmpfs", "first", shelf)
	defer run("umount", shelf)
	f.write("shelf/a.txt", "one")
	run("mount", "--bind", shelf, point)
	f.scan()

	run("umount", point)
	f.scan()
	f.expectOffline("src/drive/a.txt", "not mounted")
	run("rmdir", point)
	f.write("src/copy.txt", "one")
	f.scan()
	f.expect("src/copy.txt=one", "src/drive:failed", "src/drive/a.txt=one")
	run("mkdir", point)
	run("mount", "--bind", shelf, point)
	f.scan()
	f.expect("src/copy.txt=one", "src/drive/a.txt=one")

	run("umount", point)
	run("mount", "-t", "tmpfs", "second", point)
	defer run("umount", point)
	f.write("src/drive/b.txt", "two")
	f.scan()
	f.expectOffline("src/drive/a.txt", "--accept-volumes")
	_, err := f.Scan(t.Context(), Request{Paths: []string{"/"}, AcceptVolumes: true})
	must(t, err)
	f.expect("src/copy.txt=one", "src/drive/b.txt=two")
}

func TestUnreadableIsNotDeleted(t *testing.T) {
	// Root reads everything, unless it is an ordinary user in a namespace.
	if os.Geteuid() == 0 && !inChild(t, "unshare", "--map-user=65534", "--map-group=65534") {
		return
	}
	f := newFixture(t)
	f.write("src/a.txt", "one")
	f.write("src/d/b.txt", "two")
	f.scan()
	f.write("src/new.txt", "three")
	chmod := func(mode os.FileMode) {
		for _, name := range []string{"src/a.txt", "src/d", "src/new.txt"} {
			must(t, os.Chmod(f.path(name), mode))
		}
		f.scan()
	}
	chmod(0)
	f.expect("src/a.txt=one", "src/d:failed", "src/d/b.txt=two", "src/new.txt:failed")
	f.expectOffline("src/d/b.txt", "permission denied")
	chmod(0o700)
	f.expect("src/a.txt=one", "src/d/b.txt=two", "src/new.txt=three")
}
