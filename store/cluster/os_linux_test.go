package cluster

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const rerunVariable = "GARAGE_TEST_RERUN"

// rerun runs the named tests in a copy of this binary that any user can execute.
func rerun(t *testing.T, tests string, attributes *syscall.SysProcAttr) {
	t.Helper()
	dir := newHome(t)
	self, err := os.ReadFile("/proc/self/exe")
	must(t, err)
	program := filepath.Join(dir, "test")
	must(t, errors.Join(os.WriteFile(program, self, 0o700), os.Chmod(program, 0o755), os.Chmod(dir, 0o755)))
	cmd := exec.Command(program, "-test.v", "-test.run", tests)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = dir, append(os.Environ(), rerunVariable+"=1"), attributes
	output, err := cmd.CombinedOutput()
	switch {
	case err != nil && strings.Contains(string(output), errNotInstalled.Error()):
		t.Skip("PostgreSQL is installed only where root can reach it")
	case err != nil || !strings.Contains(string(output), "--- PASS"):
		t.Fatalf("%v\n%s", err, output)
	}
}

func TestAsAnOrdinaryUser(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("the other tests already run as one")
	}
	rerun(t, "^(TestLifecycle|TestRestartsWhenAnyProcessDies|TestTakesOver)$",
		&syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}})
}

func TestRootWithoutUserNamespacesIsToldWhatToDo(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("needs root")
	}
	if os.Getenv(rerunVariable) == "" {
		// A namespace that maps only root's user id cannot hold another: its creator's group is unmapped.
		rerun(t, "^"+t.Name()+"$", &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER,
			UidMappings: []syscall.SysProcIDMap{{Size: 1}},
		})
		return
	}
	_, err := Start(t.Context(), optionsIn(newHome(t)))
	wantError(t, err, "run Garage as an ordinary user, or set database.url")
}

func TestServerEndsWithAKilledDaemon(t *testing.T) {
	home := newHome(t)
	c := &Cluster{dataDir: optionsIn(home).DataDir}
	killDaemonWhen(t, home, func() bool { _, ready := c.postmaster(); return ready })
	waitFor(func() bool { pids, _ := serverProcesses(c.dataDir); return pids == nil })
	if pid, _ := c.postmaster(); pid != 0 {
		t.Error("the server did not shut down cleanly")
	}
}
