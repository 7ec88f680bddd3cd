package service

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"garage/internal/api/apiconnect"
	"garage/internal/config"
)

const (
	socketName = "garage.sock"
	// Every command holds a shared lock on this file, so that one which hosts the service can wait for the others.
	guestsName = "guests.lock"
	lockPoll   = 5 * time.Millisecond
)

// Client calls the service as its owner.
type Client struct {
	apiconnect.GarageServiceClient
	// closers run in reverse order.
	closers []func() error
}

// Connect reaches the process that holds the home's lock. If there is none, this one hosts the service
// until the Client is closed.
func Connect(ctx context.Context, home config.Home, log *slog.Logger) (*Client, error) {
	if err := home.Create(); err != nil {
		return nil, err
	}
	guest := flock.New(filepath.Join(home.DataDir, guestsName))
	if _, err := guest.TryRLockContext(ctx, lockPoll); err != nil {
		return nil, err
	}
	hosted := &Client{closers: []func() error{guest.Close}}
	for ctx.Err() == nil {
		if client, err := dial(ctx, home); err == nil {
			client.closers = append(hosted.closers, client.closers...)
			return client, nil
		} else if len(hosted.closers) > 1 {
			return nil, errors.Join(err, hosted.Close())
		}
		if err := hosted.tryHosting(ctx, home, log, guest); err != nil {
			return nil, errors.Join(err, hosted.Close())
		}
	}
	return nil, errors.Join(ctx.Err(), hosted.Close())
}

// tryHosting waits a moment instead if the lock's holder is starting or stopping.
func (c *Client) tryHosting(ctx context.Context, home config.Home, log *slog.Logger, guest *flock.Flock) error {
	lock := flock.New(home.LockFile())
	if locked, err := lock.TryLock(); err != nil || !locked {
		time.Sleep(lockPoll)
		return err
	}
	c.closers = append(c.closers, lock.Close)
	s, err := open(home, log)
	if err != nil {
		return err
	}
	listener, err := listenSocket(home)
	if err != nil {
		return err
	}
	c.closers = append(c.closers, s.close, serve(s.handler(nil), listener).close, func() error {
		err := guest.Unlock()
		// Once interrupted, it stops waiting and its guests get an error.
		_, _ = guest.TryLockContext(ctx, lockPoll)
		return err
	})
	return nil
}

// Close stops the service if this process hosts it, once other commands have finished with it.
func (c *Client) Close() error {
	var err error
	for _, closer := range slices.Backward(c.closers) {
		err = errors.Join(err, closer())
	}
	return err
}

func socketPath(home config.Home) (string, error) {
	dir, err := home.SocketDir()
	return filepath.Join(dir, socketName), err
}

// listenSocket needs the home's lock, which proves that a socket file already there is stale.
func listenSocket(home config.Home) (net.Listener, error) {
	path, err := socketPath(home)
	if err != nil {
		return nil, err
	}
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return net.Listen("unix", path)
}

// dial fails unless something listens on the home's socket.
func dial(ctx context.Context, home config.Home) (*Client, error) {
	path, err := socketPath(home)
	if err != nil {
		return nil, err
	}
	connect := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", path)
	}
	probe, err := connect(ctx, "", "")
	if err == nil {
		err = probe.Close()
	}
	if err != nil {
		return nil, err
	}
	// Without its token the call is refused, with a message that says where the token belongs.
	token, _ := readToken(home.TokenFile())
	transport := &ownerTransport{token: token, Transport: http.Transport{DialContext: connect}}
	return &Client{
		GarageServiceClient: apiconnect.NewGarageServiceClient(&http.Client{Transport: transport}, "http://localhost"),
		closers:             []func() error{func() error { transport.CloseIdleConnections(); return nil }},
	}, nil
}

type ownerTransport struct {
	http.Transport
	token string
}

func (t *ownerTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+t.token)
	return t.Transport.RoundTrip(r)
}
