package cluster

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
)

func TestLifecycle(t *testing.T) {
	for name, value := range map[string]string{
		"PGHOST": "/nowhere", "PGPORT": "1", "PGUSER": "x", "PGDATABASE": "x", "PGDATA": "/nowhere", "PGSERVICE": "x",
		"PGOPTIONS": "-c jit=on", "PGTZ": "x", "PGSSLMODE": "require", "PGTARGETSESSIONATTRS": "standby",
		"PGCHANNELBINDING": "require", "PGREQUIREAUTH": "md5", "PGCONNECT_TIMEOUT": "x", "LC_ALL": "xx_XX.bad",
	} {
		t.Setenv(name, value)
	}
	home := newHome(t)
	must(t, os.Mkdir(optionsIn(home).DataDir, 0o755))
	c := start(t, home)
	for setting, want := range map[string]string{
		"jit": "off", "listen_addresses": "", "fsync": "on", "wal_level": "minimal", "server_encoding": "UTF8",
	} {
		if got := query[string](t, c, "SHOW "+setting); got != want {
			t.Errorf("%s is %q, want %q", setting, got, want)
		}
	}
	if got := query[string](t, c, "SELECT datcollate FROM pg_database WHERE datname = current_database()"); got != "C" {
		t.Errorf("the locale is %s", got)
	}
	pid, _ := c.postmaster()
	if group, err := syscall.Getpgid(pid); err != nil || group == syscall.Getpgrp() {
		t.Errorf("the server is in our process group (%v)", err)
	}
	writeMarker(t, c)
	stopAndWantNothingLeft(t, c)
	wantMarker(t, start(t, home))
}

func TestErrorsStayOutOfTheLog(t *testing.T) {
	c := start(t, newHome(t))
	_, err := connect(t, c).Exec(t.Context(), "SELECT 'private words'::int")
	wantError(t, err, "private words")
	must(t, c.Stop())
	log, err := os.ReadFile(filepath.Join(c.dataDir, "server.log"))
	must(t, err)
	if len(log) == 0 || bytes.Contains(log, []byte("private words")) {
		t.Errorf("the log is %q", log)
	}
}

func TestRestartsWhenAnyProcessDies(t *testing.T) {
	c := start(t, newHome(t))
	writeMarker(t, c)
	for _, victim := range []func() int{
		func() int { pid, _ := c.postmaster(); return pid },
		func() int { return query[int](t, c, "SELECT pg_backend_pid()") },
	} {
		select {
		case <-c.Restarted():
			t.Fatal("a restart was reported before the kill")
		default:
		}
		signal(t, victim(), syscall.SIGKILL)
		<-c.Restarted()
		wantMarker(t, c)
	}
	stopAndWantNothingLeft(t, c)
}

func TestCancelledStartLeavesNothing(t *testing.T) {
	home := newHome(t)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		waitFor(func() bool { entries, _ := os.ReadDir(home); return len(entries) > 0 })
	}()
	if _, err := Start(ctx, optionsIn(home)); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if _, err := os.Stat(optionsIn(home).DataDir); err == nil {
		t.Error("a half-made cluster is in place")
	}
}

func TestRefusalsLeaveTheDataAlone(t *testing.T) {
	for _, c := range []struct{ file, content, want string }{
		{"base", "data", "no valid PG_VERSION"},
		{"PG_VERSION", "", "no valid PG_VERSION"},
		{"PG_VERSION", "99\n", "needs version 99; install that and set GARAGE_POSTGRES_BIN"},
	} {
		options := optionsIn(newHome(t))
		must(t, os.Mkdir(options.DataDir, 0o700))
		must(t, os.WriteFile(filepath.Join(options.DataDir, c.file), []byte(c.content), 0o600))
		_, err := Start(t.Context(), options)
		wantError(t, err, c.want)
		if entries, _ := os.ReadDir(options.DataDir); len(entries) != 1 {
			t.Errorf("the folder now holds %v", entries)
		}
	}
}

func TestFailedStartQuotesTheServer(t *testing.T) {
	home := newHome(t)
	c := start(t, home)
	must(t, c.Stop())
	must(t, os.WriteFile(filepath.Join(c.dataDir, "postgresql.auto.conf"), []byte("no_such_setting = 1\n"), 0o600))
	_, err := Start(t.Context(), optionsIn(home))
	wantError(t, err, "no_such_setting")
}

func TestBuffersFollowMemoryWithinBounds(t *testing.T) {
	for memory, want := range map[uint64]string{0: "shared_buffers=16MB", 32 << 30: "shared_buffers=32MB", 1 << 40: "shared_buffers=64MB"} {
		if got := tuning(memory, oldestMajor); !slices.Contains(got, want) {
			t.Errorf("%d bytes: %v lacks %s", memory, got, want)
		}
	}
}
