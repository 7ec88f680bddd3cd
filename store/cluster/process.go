package cluster

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// shutdownPatience allows for a large checkpoint on a slow disk.
const shutdownPatience = time.Minute

// process is a child of ours that leads its own process group.
type process struct {
	cmd    *exec.Cmd
	exited chan struct{}
	err    error // set before exited is closed
}

// command prepares one of the installation's programs, free of the user's PG* variables, language and time zone.
func (i installation) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(i.binDir, program), args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "PG") })
	cmd.Env = append(cmd.Env, "LC_ALL=C", "TZ=UTC")
	cmd.SysProcAttr = processAttributes()
	return cmd
}

func spawn(cmd *exec.Cmd) (*process, error) {
	p := &process{cmd: cmd, exited: make(chan struct{})}
	started := make(chan error)
	go func() {
		// Linux sends the parent-death signal when the forking thread ends, so that thread waits here.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		started <- err
		if err == nil {
			p.err = cmd.Wait()
			close(p.exited)
		}
	}()
	if err := <-started; err != nil {
		return nil, explainSpawnError(err)
	}
	return p, nil
}

// stop interrupts the process, which to a server means a fast shutdown, and returns how it exited.
// It kills one that does not comply.
func (p *process) stop() error {
	for deadline := time.Now().Add(shutdownPatience); time.Now().Before(deadline); {
		// Repeated, because a server that has just started may still be ignoring the signal, as inherited.
		_ = p.cmd.Process.Signal(syscall.SIGINT)
		select {
		case <-p.exited:
			return p.err
		case <-time.After(time.Second):
		}
	}
	p.kill()
	return p.err
}

// kill ends the process and its group, and waits for it.
func (p *process) kill() {
	select {
	case <-p.exited: // Its id may be another program's by now.
	default:
		_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL)
		<-p.exited
	}
}

// lastWords puts the end of a program's output on one line.
func lastWords(output string) string {
	const kept = 4
	lines := strings.Split(strings.TrimSpace(output), "\n")
	return strings.Join(lines[max(0, len(lines)-kept):], "; ")
}
