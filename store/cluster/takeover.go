package cluster

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

const (
	// orphanPatience is how long an orphaned server gets to shut down cleanly before it is killed.
	orphanPatience = 10 * time.Second
	evictionPoll   = 5 * time.Millisecond
)

// clearRemains ends every PostgreSQL process that works in the data directory, then removes their locks.
// Processes are known by what they are and where they work, never by a recorded pid, which may be recycled.
func (c *Cluster) clearRemains() error {
	postmaster, _ := c.postmaster()
	for began := time.Now(); ; time.Sleep(evictionPoll) {
		pids, err := serverProcesses(c.dataDir)
		if err != nil {
			return fmt.Errorf("look for leftover PostgreSQL processes: %w", err)
		}
		if len(pids) == 0 {
			return c.removeLocks()
		}
		switch waited := time.Since(began); {
		case waited > 2*orphanPatience:
			return fmt.Errorf("PostgreSQL processes %v still use %s and cannot be killed; check that disk, or restart the machine", pids, c.dataDir)
		case waited < orphanPatience && slices.Contains(pids, postmaster):
			_ = syscall.Kill(postmaster, syscall.SIGINT)
		default:
			for _, pid := range pids {
				_ = syscall.Kill(pid, syscall.SIGKILL)
			}
		}
	}
}

// removeLocks is needed because PostgreSQL honours a lock that is empty or names any live or zombie process.
func (c *Cluster) removeLocks() error {
	for _, lock := range []string{filepath.Join(c.socketDir, ".s.PGSQL."+port+".lock"), c.pidFile()} {
		if err := os.Remove(lock); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
