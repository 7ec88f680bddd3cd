package cluster

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
)

const daemonVariable = "GARAGE_TEST_DAEMON_HOME"

// TestMain lets the test binary stand in for a daemon, which runs until it is killed or its input ends.
func TestMain(m *testing.M) {
	home := os.Getenv(daemonVariable)
	if home == "" {
		os.Exit(m.Run())
	}
	if _, err := Start(context.Background(), optionsIn(home)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	_, _ = io.Copy(io.Discard, os.Stdin)
}

// killDaemonWhen starts a daemon and kills it as soon as moment is true.
func killDaemonWhen(t *testing.T, home string, moment func() bool) {
	t.Helper()
	cmd := exec.Command(os.Args[0])
	cmd.Env, cmd.Stderr = append(os.Environ(), daemonVariable+"="+home), os.Stderr
	_, err := cmd.StdinPipe()
	must(t, err)
	daemon, err := spawn(cmd)
	must(t, err)
	waitFor(func() bool {
		select {
		case <-daemon.exited:
			t.Fatal("the daemon did not start")
		default:
		}
		return moment()
	})
	must(t, cmd.Process.Kill())
	<-daemon.exited
}

func TestDaemonKilledWhileCreating(t *testing.T) {
	home := newHome(t)
	for _, sign := range []string{"*/PG_VERSION", "*/global/pg_control"} {
		killDaemonWhen(t, home, func() bool {
			found, _ := fs.Glob(os.DirFS(home), sign)
			return found != nil
		})
	}
	c := start(t, home)
	writeMarker(t, c)
	stopAndWantNothingLeft(t, c)
	if drafts, _ := fs.Glob(os.DirFS(home), c.draftPrefix()+"*"); drafts != nil {
		t.Errorf("left behind: %v", drafts)
	}
}

// orphan starts a server that nobody supervises, as a killed daemon leaves on macOS.
func orphan(t *testing.T, c *Cluster) *process {
	t.Helper()
	server, err := c.launch(t.Context())
	must(t, err)
	t.Cleanup(server.kill)
	return server
}

// bystander is another program, which even works in the data directory.
func bystander(t *testing.T, c *Cluster) *exec.Cmd {
	t.Helper()
	cmd := exec.Command("sleep", "600")
	cmd.Dir = c.dataDir
	must(t, cmd.Start())
	return cmd
}

func writeLocks(t *testing.T, c *Cluster, content string) {
	t.Helper()
	for _, lock := range []string{c.pidFile(), filepath.Join(c.socketDir, ".s.PGSQL.5432.lock")} {
		must(t, os.WriteFile(lock, []byte(content), 0o600))
	}
}

func TestTakesOver(t *testing.T) {
	home := newHome(t)
	old := start(t, home)
	writeMarker(t, old)
	must(t, old.Stop())

	for name, leave := range map[string]func(t *testing.T){
		"daemon killed in mid-start": func(t *testing.T) {
			killDaemonWhen(t, home, func() bool { pid, _ := old.postmaster(); return pid != 0 })
		},
		"daemon killed": func(t *testing.T) {
			killDaemonWhen(t, home, func() bool { _, ready := old.postmaster(); return ready })
		},
		"orphaned postmaster": func(t *testing.T) { orphan(t, old) },
		"orphaned postmaster without its pid file": func(t *testing.T) {
			orphan(t, old)
			must(t, os.Remove(old.pidFile()))
		},
		"orphaned busy backend": func(t *testing.T) {
			server, conn := orphan(t, old), connect(t, old)
			conn.PgConn().Exec(context.Background(), "DO $$ BEGIN LOOP END LOOP; END $$")
			waitFor(func() bool {
				return query[bool](t, old, "SELECT count(*) > 0 FROM pg_stat_activity WHERE query LIKE 'DO%'")
			})
			server.kill()
			if pids, _ := serverProcesses(old.dataDir); !slices.Contains(pids, int(conn.PgConn().PID())) {
				t.Fatal("the backend did not outlive the postmaster")
			}
		},
		"empty locks": func(t *testing.T) { writeLocks(t, old, "") },
		"zombie pid": func(t *testing.T) {
			zombie := bystander(t, old)
			must(t, zombie.Process.Kill())
			t.Cleanup(func() { _ = zombie.Wait() })
			writeLocks(t, old, fmt.Sprintln(zombie.Process.Pid))
		},
		"pid recycled by another program": func(t *testing.T) {
			other := bystander(t, old)
			writeLocks(t, old, fmt.Sprintln(other.Process.Pid))
			t.Cleanup(func() {
				signal(t, other.Process.Pid, syscall.SIGTERM)
				wantError(t, other.Wait(), "terminated")
			})
		},
		"pid recycled by another cluster": func(t *testing.T) {
			other := start(t, newHome(t))
			pid, _ := other.postmaster()
			session := connect(t, other)
			writeLocks(t, old, fmt.Sprintln(pid))
			t.Cleanup(func() { must(t, session.Ping(context.Background())) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			leave(t)
			c := start(t, home)
			wantMarker(t, c)
			stopAndWantNothingLeft(t, c)
		})
	}
}
