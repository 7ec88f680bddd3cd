package cluster

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") {
		t.Fatalf("got error %v, want one line with %q", err, part)
	}
}

// newHome is short enough for a socket, and has a name that needs quoting.
func newHome(t testing.TB) string {
	t.Helper()
	home, err := os.MkdirTemp("/tmp", "garage [it's] é+")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(home)) })
	return home
}

func optionsIn(home string) Options {
	return Options{DataDir: filepath.Join(home, "postgres"), SocketDir: filepath.Join(home, "run")}
}

func start(t testing.TB, home string) *Cluster {
	t.Helper()
	c, err := Start(t.Context(), optionsIn(home))
	must(t, err)
	t.Cleanup(func() { must(t, c.Stop()) })
	return c
}

func connect(t testing.TB, c *Cluster) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), c.URL())
	must(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

func query[T any](t testing.TB, c *Cluster, sql string) (result T) {
	t.Helper()
	must(t, connect(t, c).QueryRow(t.Context(), sql).Scan(&result))
	return result
}

func writeMarker(t *testing.T, c *Cluster) {
	t.Helper()
	_, err := connect(t, c).Exec(t.Context(), "CREATE TABLE marker AS SELECT 42 AS n")
	must(t, err)
}

func wantMarker(t *testing.T, c *Cluster) {
	t.Helper()
	if n := query[int](t, c, "SELECT n FROM marker"); n != 42 {
		t.Fatalf("the marker is %d", n)
	}
}

// stopAndWantNothingLeft checks that Stop leaves no process and no pid file.
func stopAndWantNothingLeft(t *testing.T, c *Cluster) {
	t.Helper()
	must(t, c.Stop())
	pids, err := serverProcesses(c.dataDir)
	must(t, err)
	if pid, _ := c.postmaster(); pid != 0 || pids != nil {
		t.Fatalf("left behind: pid file for %d, processes %v", pid, pids)
	}
}

func signal(t *testing.T, pid int, signal syscall.Signal) {
	t.Helper()
	if pid <= 0 {
		t.Fatalf("%d is not one process", pid)
	}
	must(t, syscall.Kill(pid, signal))
}

// waitFor leaves the deadline to go test's own.
func waitFor(condition func() bool) {
	for !condition() {
		time.Sleep(time.Millisecond)
	}
}
