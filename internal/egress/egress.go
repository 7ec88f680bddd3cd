// Package egress is the one guard and dialer for outbound connections.
package egress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
)

// ErrRefused is wrapped by every error that is the guard's decision and not the network's.
var ErrRefused = errors.New("outbound connection refused")

// Guard lets through Unix sockets, loopback and, unless offline, the configured endpoints.
// It never asks the resolver about a name that it refuses. It is safe for concurrent use.
type Guard struct {
	offline bool
	ports   map[string][]string // by configured host
	dial    func(ctx context.Context, network, address string) (net.Conn, error)
	lookup  func(ctx context.Context, host string) ([]string, error)

	mu sync.Mutex
	// resolved holds each configured name's latest addresses, for callers that look up and then dial.
	resolved map[string][]string
}

// New returns a guard for the allowed endpoints, each host:port. A malformed one allows nothing.
func New(offline bool, allowed ...string) *Guard {
	g := &Guard{
		offline:  offline,
		ports:    map[string][]string{},
		dial:     new(net.Dialer).DialContext,
		lookup:   net.DefaultResolver.LookupHost,
		resolved: map[string][]string{},
	}
	for _, endpoint := range allowed {
		if host, port, err := net.SplitHostPort(endpoint); err == nil && host != "" {
			host = canonical(host)
			g.ports[host] = append(g.ports[host], port)
		}
	}
	return g
}

// LookupHost resolves a configured host, after which DialContext accepts its addresses on its ports.
func (g *Guard) LookupHost(ctx context.Context, host string) ([]string, error) {
	name := canonical(host)
	if addresses := loopbackAddresses(name); addresses != nil {
		return addresses, nil
	}
	if g.offline || g.ports[name] == nil {
		return nil, g.refusal(host)
	}
	addresses, err := g.lookup(ctx, host)
	if err != nil {
		return nil, err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.resolved[name] = slices.Clone(addresses)
	return addresses, nil
}

// DialContext connects like net.Dialer, if the guard allows the address.
func (g *Guard) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	if network == "unix" {
		return g.dial(ctx, network, address)
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	host = canonical(host)
	if addresses := loopbackAddresses(host); addresses != nil {
		return g.dialFirst(ctx, network, addresses, port)
	}
	if g.offline || !g.configured(host, port) {
		return nil, g.refusal(address)
	}
	return g.dial(ctx, network, address)
}

func (g *Guard) dialFirst(ctx context.Context, network string, addresses []string, port string) (net.Conn, error) {
	var firstErr error
	for _, address := range addresses {
		conn, err := g.dial(ctx, network, net.JoinHostPort(address, port))
		if err == nil {
			return conn, nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return nil, firstErr
}

func (g *Guard) configured(host, port string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	for name, ports := range g.ports {
		if slices.Contains(ports, port) && (name == host || slices.Contains(g.resolved[name], host)) {
			return true
		}
	}
	return false
}

func (g *Guard) refusal(target string) error {
	if g.offline {
		return fmt.Errorf("%w: %s is off this machine and offline is on; to allow it, run `garage config set offline false`", ErrRefused, target)
	}
	return fmt.Errorf("%w: no setting names %s", ErrRefused, target)
}

// loopbackAddresses returns nil unless host is this machine. The resolver gets no say in what localhost is.
func loopbackAddresses(host string) []string {
	if host == "localhost" {
		return []string{"127.0.0.1", "::1"}
	}
	if ip, err := netip.ParseAddr(host); err == nil && ip.IsLoopback() {
		return []string{host}
	}
	return nil
}

func canonical(host string) string {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.Unmap().String()
	}
	return strings.ToLower(strings.TrimSuffix(host, "."))
}
