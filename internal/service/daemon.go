package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"garage/internal/api"
	"garage/internal/api/apiconnect"
	"garage/internal/config"
)

// Daemon says how to run.
type Daemon struct {
	Home config.Home
	Log  *slog.Logger
	// Listen overrides server.listen.
	Listen string
	// Locations are added as sources.
	Locations []string
	// Pages makes the web UI.
	Pages func(apiconnect.GarageServiceHandler) http.Handler
	// Ready is called with a sign-in link once requests are answered.
	Ready func(link string)
}

// Run scans, watches and serves until ctx ends.
func (d Daemon) Run(ctx context.Context) (err error) {
	lock, err := d.waitForLock(ctx)
	if err != nil {
		return err
	}
	defer lock.Close()
	s, err := open(d.Home, d.Log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.close()) }()
	public, err := listenTCP(cmp.Or(d.Listen, s.settings.current().Server.Listen))
	if err != nil {
		return err
	}
	defer public.Close()
	s.url = pageURL(cmp.Or(d.Listen, s.settings.current().Server.Listen), public.Addr().(*net.TCPAddr))

	c, err := s.running(ctx)
	if err != nil {
		return err
	}
	if err := c.addSources(ctx, d.Locations); err != nil {
		return err
	}
	private, err := listenSocket(d.Home)
	if err != nil {
		return err
	}
	c.keepUp()
	server := serve(s.handler(d.Pages(s)), public, private)
	d.Ready(s.signInLink(""))
	select {
	case <-ctx.Done():
	case err = <-server.failed:
	}
	return errors.Join(err, server.close())
}

// waitForLock waits for a command that is using the home, but not for another daemon.
func (d Daemon) waitForLock(ctx context.Context) (*flock.Flock, error) {
	if err := d.Home.Create(); err != nil {
		return nil, err
	}
	lock := flock.New(d.Home.LockFile())
	for told := false; ; {
		if locked, err := lock.TryLock(); err != nil || locked {
			return lock, err
		}
		if url, answered := runningAt(ctx, d.Home); url != "" {
			return nil, fmt.Errorf("the daemon is already running at %s; `garage source add` gives it another folder", url)
		} else if answered && !told {
			told = true
			d.Log.Info("waiting for another garage command to finish")
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// runningAt asks the process that holds the home's lock for its search page.
func runningAt(ctx context.Context, home config.Home) (url string, answered bool) {
	client, err := dial(ctx, home)
	if err != nil {
		return "", false
	}
	defer client.Close()
	status, err := client.GetStatus(ctx, new(api.GetStatusRequest))
	return status.GetUrl(), err == nil
}

func listenTCP(address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("%s is in use by another program; choose another address with --listen", address)
	} else if err != nil {
		return nil, fmt.Errorf("cannot listen on %q, which should be like 127.0.0.1:7717: %w", address, err)
	}
	return listener, nil
}

func pageURL(address string, bound *net.TCPAddr) string {
	host, _, _ := net.SplitHostPort(address)
	if bound.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(bound.Port)) + "/"
}
