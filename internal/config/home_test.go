package config

import (
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestFindHome(t *testing.T) {
	t.Setenv("HOME", "/u")
	t.Setenv("XDG_CONFIG_HOME", "relative/is/ignored")
	t.Setenv("XDG_DATA_HOME", "/data")
	t.Setenv("GARAGE_HOME", "")
	want := Home{"/u/.config/garage", "/data/garage"}
	if runtime.GOOS == "darwin" {
		want = Home{"/u/Library/Application Support/Garage", "/u/Library/Application Support/Garage"}
	}
	if got, err := FindHome(); err != nil || got != want {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}

	dir := t.TempDir()
	t.Chdir(dir)
	t.Setenv("GARAGE_HOME", "here")
	if got, err := FindHome(); err != nil || got != (Home{dir + "/here", dir + "/here"}) {
		t.Errorf("with GARAGE_HOME: got %v, %v", got, err)
	}
	if got, err := RuntimeDir(); err != nil || got != "/data/garage-runtime" {
		t.Errorf("RuntimeDir is %v, %v", got, err)
	}
}

func TestCreateClosesFoldersButNotSharedOnes(t *testing.T) {
	loose := t.TempDir()
	must(t, os.Chmod(loose, 0o755))
	home := Home{loose, filepath.Join(t.TempDir(), "a", "b")}
	must(t, home.Create())
	if config, data := modeOf(t, home.ConfigDir), modeOf(t, home.DataDir); config != 0o700 || data != 0o700 {
		t.Errorf("the modes are %o and %o", config, data)
	}

	must(t, os.Chmod(loose, 0o777|os.ModeSticky))
	wantError(t, home.Create(), "all users share it")
	if modeOf(t, loose) != 0o777 {
		t.Error("a shared folder was closed")
	}
}

func TestSocketDir(t *testing.T) {
	for _, name := range []string{"h", "a,b", strings.Repeat("long", 40)} {
		base := t.TempDir()
		dir, link := filepath.Join(base, name), filepath.Join(base, "link")
		sockets, err := Home{dir, dir}.SocketDir()
		must(t, err)
		t.Cleanup(func() { must(t, os.RemoveAll(sockets)) })
		if modeOf(t, sockets) != 0o700 || strings.Contains(sockets, ",") {
			t.Errorf("%s is open to others or reads as a list", sockets)
		}
		listener, err := net.Listen("unix", filepath.Join(sockets, ".s.PGSQL.5432"))
		must(t, err)
		must(t, listener.Close())

		must(t, os.Symlink(dir, link))
		t.Setenv("TMPDIR", base)
		t.Setenv("XDG_RUNTIME_DIR", base)
		if again, err := (Home{link, link}).SocketDir(); err != nil || again != sockets {
			t.Errorf("another process would use %s (%v), not %s", again, err, sockets)
		}

		must(t, os.Remove(sockets))
		must(t, os.Symlink(base, sockets))
		_, err = Home{dir, dir}.SocketDir()
		wantError(t, err, "not safe")
	}
}

func TestAnotherUsersSocketDirIsRefused(t *testing.T) {
	dir := t.TempDir()
	sockets, err := Home{dir, dir}.SocketDir()
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(sockets)) })
	if err := os.Chown(sockets, os.Geteuid()+1, -1); err != nil {
		t.Skip("only root can give a folder away")
	}
	_, err = Home{dir, dir}.SocketDir()
	wantError(t, err, "not safe")
}
