package cluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const pollInterval = 500 * time.Microsecond

var errExitedEarly = errors.New("PostgreSQL did not start")

// launch starts the server and waits until it accepts connections.
func (c *Cluster) launch(ctx context.Context) (*process, error) {
	if err := os.MkdirAll(c.socketDir, 0o700); err != nil {
		return nil, err
	}
	if err := c.writeServiceFile(); err != nil {
		return nil, err
	}
	// A clean shutdown removes the pid file, so the usual start skips the search for leftover processes.
	// Should there be some all the same, PostgreSQL's own interlocks refuse this first try.
	if _, err := os.Lstat(c.pidFile()); err != nil {
		if server, err := c.startServer(ctx); !errors.Is(err, errExitedEarly) {
			return server, err
		}
	}
	c.log.Info("taking over the database after an unclean stop")
	if err := c.clearRemains(); err != nil {
		return nil, err
	}
	return c.startServer(ctx)
}

func (c *Cluster) startServer(ctx context.Context) (*process, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// A file and not a pipe, so that a server that outlives us can still write. The last run's is kept.
	logPath := filepath.Join(c.dataDir, "server.log")
	_ = os.Rename(logPath, logPath+".old")
	logFile, err := os.OpenFile(logPath, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer logFile.Close()

	cmd := c.installation.command("postgres", c.serverArguments()...)
	cmd.Dir, cmd.Stderr = c.dataDir, logFile
	server, err := spawn(cmd)
	if err != nil {
		return nil, err
	}
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for {
		select {
		case <-ctx.Done():
			_ = c.shutDown(server) // Stopping in mid-start is rarely clean, and the next start recovers.
			return nil, ctx.Err()
		case <-server.exited:
			output, _ := os.ReadFile(logPath)
			return nil, fmt.Errorf("%w (%s): %s (from %s)", errExitedEarly, cmd.ProcessState, lastWords(string(output)), logPath)
		case <-poll.C:
			if pid, ready := c.postmaster(); ready && pid == cmd.Process.Pid {
				return server, nil
			}
		}
	}
}

func (c *Cluster) pidFile() string { return filepath.Join(c.dataDir, "postmaster.pid") }

// postmaster returns what the pid file claims, or 0 if it is missing or damaged.
func (c *Cluster) postmaster() (pid int, ready bool) {
	const statusLine = 7
	content, _ := os.ReadFile(c.pidFile())
	lines := strings.Split(string(content), "\n")
	pid, _ = strconv.Atoi(lines[0])
	// A line break in the data directory's name moves the status down.
	status := statusLine + strings.Count(c.dataDir, "\n")
	return pid, len(lines) > status && strings.TrimSpace(lines[status]) == "ready"
}
