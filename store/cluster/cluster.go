// Package cluster creates, runs and supervises Garage's private PostgreSQL.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"time"
)

const (
	firstRestartDelay = 10 * time.Millisecond
	// A server that stayed up for the longest delay is healthy, and the delay starts over.
	longestRestartDelay = 30 * time.Second
)

// Options say where a cluster lives.
type Options struct {
	// DataDir is created if it is missing or empty. A new cluster is prepared beside it.
	DataDir string
	// SocketDir must be closed to other users, as whoever reaches the socket is trusted.
	// No other cluster may use it.
	SocketDir string
	// Log gets restarts and take-overs. Nil discards them.
	Log *slog.Logger
}

// Cluster is a running private PostgreSQL, restarted whenever it dies, until Stop.
type Cluster struct {
	dataDir, socketDir string
	log                *slog.Logger
	installation       installation

	restarted chan struct{}
	cancel    context.CancelFunc
	stopped   chan struct{}
	stopErr   error // set before stopped is closed
}

// Start creates the cluster if there is none, ends whatever a killed run left behind, and returns once
// the server accepts connections. The caller must hold the home's lock until Stop returns.
// ctx bounds only the start.
func Start(ctx context.Context, options Options) (*Cluster, error) {
	dataDir, dataErr := filepath.Abs(options.DataDir)
	socketDir, socketErr := filepath.Abs(options.SocketDir)
	if err := errors.Join(dataErr, socketErr); err != nil {
		return nil, err
	}
	c := &Cluster{
		dataDir:   dataDir,
		socketDir: socketDir,
		log:       cmp.Or(options.Log, slog.New(slog.DiscardHandler)),
		restarted: make(chan struct{}, 1),
		stopped:   make(chan struct{}),
	}
	if err := c.prepare(ctx); err != nil {
		return nil, err
	}
	server, err := c.launch(ctx)
	if err != nil {
		return nil, err
	}
	ctx, c.cancel = context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		defer close(c.stopped)
		c.stopErr = c.supervise(ctx, server)
	}()
	return c, nil
}

// Restarted receives after the server has died and come back. Commits made with synchronous_commit off
// may have been lost. Restarts that nobody has received yet collapse into one.
func (c *Cluster) Restarted() <-chan struct{} { return c.restarted }

// Stop ends open sessions, shuts the server down cleanly and waits for it. It may be called again.
func (c *Cluster) Stop() error {
	c.cancel()
	<-c.stopped
	return c.stopErr
}

func (c *Cluster) supervise(ctx context.Context, server *process) error {
	delay := firstRestartDelay
	for {
		upSince := time.Now()
		select {
		case <-ctx.Done():
			return c.shutDown(server)
		case <-server.exited:
		}
		c.log.Warn("PostgreSQL stopped; restarting it", "status", server.cmd.ProcessState.String())
		if time.Since(upSince) > longestRestartDelay {
			delay = firstRestartDelay
		}
		for server = nil; server == nil; delay = min(2*delay, longestRestartDelay) {
			select {
			case <-ctx.Done():
				return c.clearRemains()
			case <-time.After(delay):
			}
			var err error
			if server, err = c.launch(ctx); err != nil && ctx.Err() == nil {
				c.log.Error("PostgreSQL did not restart", "error", err)
			}
		}
		select {
		case c.restarted <- struct{}{}:
		default:
		}
	}
}

func (c *Cluster) shutDown(server *process) error {
	if server.stop() == nil {
		return nil
	}
	unclean := fmt.Errorf("PostgreSQL did not shut down cleanly (%s); it will recover at the next start", server.cmd.ProcessState)
	return errors.Join(unclean, c.clearRemains())
}
