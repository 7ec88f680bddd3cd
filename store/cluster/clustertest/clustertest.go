// Package clustertest gives tests empty databases on a real, throw-away PostgreSQL.
package clustertest

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"

	"garage/store/cluster"
)

var (
	inMain    bool
	dir       string
	running   *cluster.Cluster
	startOnce = sync.OnceValue(start)
	databases atomic.Int64
)

// Main runs the tests, then stops and removes the cluster if any of them needed it. Use it as
//
//	func TestMain(m *testing.M) { os.Exit(clustertest.Main(m)) }
func Main(m *testing.M) int {
	inMain = true
	code := m.Run()
	var err error
	if running != nil {
		err = running.Stop()
	}
	if err = errors.Join(err, os.RemoveAll(dir)); err != nil {
		fmt.Fprintln(os.Stderr, "clustertest:", err)
		return max(code, 1)
	}
	return code
}

// NewDatabase returns the URL of an empty database, which is dropped when the test ends.
func NewDatabase(t testing.TB) string {
	t.Helper()
	if !inMain {
		t.Fatal("call clustertest.Main from this package's TestMain")
	}
	if err := startOnce(); err != nil {
		t.Fatal(err)
	}
	name := fmt.Sprintf("test_%d", databases.Add(1))
	if err := execute("CREATE DATABASE " + name); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := execute("DROP DATABASE IF EXISTS " + name + " WITH (FORCE)"); err != nil {
			t.Error(err)
		}
	})
	address, err := url.Parse(running.URL())
	if err != nil {
		t.Fatal(err)
	}
	address.Path = "/" + name
	return address.String()
}

func start() (err error) {
	// Not TMPDIR, which can be too long for a socket's path.
	if dir, err = os.MkdirTemp("/tmp", "garage-test-"); err != nil {
		return err
	}
	running, err = cluster.Start(context.Background(), cluster.Options{DataDir: filepath.Join(dir, "postgres"), SocketDir: dir})
	if err != nil {
		return err
	}
	// This data need not survive a power cut.
	return execute("ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()")
}

func execute(statements ...string) (err error) {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, running.URL())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, conn.Close(ctx)) }()
	for _, statement := range statements {
		if _, err := conn.Exec(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}
