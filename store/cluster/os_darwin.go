package cluster

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// processAttributes keep Ctrl-C from the child. If we are killed it runs on, until the next start.
func processAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func explainSpawnError(err error) error { return err }

// serverProcesses lists the live postgres processes whose working directory is dataDir.
func serverProcesses(dataDir string) ([]int, error) {
	if _, err := os.Stat(dataDir); err != nil {
		return nil, err
	}
	// lsof exits with 1 when it finds nothing.
	output, err := exec.Command("/usr/sbin/lsof", "-t", "-a", "-c", "/^postgres$/", "-d", "cwd", "--", dataDir).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
		return nil, err
	}
	var pids []int
	for field := range strings.FieldsSeq(string(output)) {
		pid, err := strconv.Atoi(field)
		if err != nil {
			return nil, err
		}
		pids = append(pids, pid)
	}
	return pids, nil
}

// physicalMemory is in bytes, or 0 if unknown.
func physicalMemory() uint64 {
	size, _ := unix.SysctlUint64("hw.memsize")
	return size
}
