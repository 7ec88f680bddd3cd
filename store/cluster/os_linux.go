package cluster

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// nobody is an id that initdb can look up on any system.
const nobody = 65534

// processAttributes keep Ctrl-C from the child, and shut it down if we are killed.
func processAttributes() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGINT}
	if os.Geteuid() == 0 {
		// PostgreSQL refuses root. In a user namespace it is nobody, has no capabilities, and still owns our files.
		attributes.Cloneflags = syscall.CLONE_NEWUSER
		attributes.UidMappings = []syscall.SysProcIDMap{{ContainerID: nobody, HostID: 0, Size: 1}}
		attributes.GidMappings = []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Getegid(), Size: 1}}
	}
	return attributes
}

func explainSpawnError(err error) error {
	errno, _ := errors.AsType[syscall.Errno](err)
	namespaceDenied := errno == unix.EPERM || errno == unix.ENOSPC || errno == unix.EINVAL || errno == unix.ENOSYS
	if namespaceDenied && os.Geteuid() == 0 {
		return fmt.Errorf("PostgreSQL does not run as root, and this system denies the user namespace that gets around that (%w); run Garage as an ordinary user, or set database.url", errno)
	}
	return err
}

// serverProcesses lists the live postgres processes whose working directory is dataDir.
func serverProcesses(dataDir string) ([]int, error) {
	want, err := os.Stat(dataDir)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir("/proc")
	if err != nil {
		return nil, err
	}
	var pids []int
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		// The name comes first, since another program's directory may be on a mount that hangs.
		if name := firstLine("/proc/" + entry.Name() + "/comm"); name != "postgres\n" && name != "postmaster\n" {
			continue
		}
		if cwd, err := os.Stat("/proc/" + entry.Name() + "/cwd"); err == nil && os.SameFile(cwd, want) {
			pids = append(pids, pid)
		}
	}
	return pids, nil
}

// physicalMemory is in bytes, or 0 if unknown.
func physicalMemory() uint64 {
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) != nil {
		return 0
	}
	return uint64(info.Totalram) * uint64(info.Unit) //nolint:unconvert // Totalram is narrower on 32-bit systems.
}
