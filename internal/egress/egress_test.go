package egress

import (
	"context"
	"errors"
	"net"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// recorded replaces the guard's network, and returns everything that it asks of it.
func recorded(g *Guard) *[]string {
	var calls []string
	g.dial = func(_ context.Context, _, address string) (net.Conn, error) {
		calls = append(calls, address)
		return &net.TCPConn{}, nil
	}
	g.lookup = func(_ context.Context, host string) ([]string, error) {
		calls = append(calls, "lookup "+host)
		return []string{"192.0.2.7"}, nil
	}
	return &calls
}

func TestDialDecisions(t *testing.T) {
	for _, c := range []struct {
		offline         bool
		address, dialed string // dialed is empty for a refusal
	}{
		{true, "127.0.0.1:1", "127.0.0.1:1"},
		{true, "[::1]:1", "[::1]:1"},
		{true, "LocalHost.:1", "127.0.0.1:1"},
		{false, "DB.example:5432", "DB.example:5432"},
		{false, "[2001:db8:0::1]:5432", "[2001:db8:0::1]:5432"},
		{true, "db.example:5432", ""},
		{false, "db.example:80", ""},
		{false, "other.example:5432", ""},
		{false, "localhost.example:5432", ""},
		{false, "192.0.2.7:5432", ""},
		{false, ":5432", ""},
	} {
		g := New(c.offline, "db.example:5432", "[2001:db8::1]:5432", "other.example", ":5432")
		calls := recorded(g)
		_, err := g.DialContext(t.Context(), "tcp", c.address)
		if strings.Join(*calls, " ") != c.dialed || errors.Is(err, ErrRefused) != (c.dialed == "") {
			t.Errorf("%+v: the network saw %v, error %v", c, *calls, err)
		}
	}
}

func TestRefusedNamesAreNeverResolved(t *testing.T) {
	for host, g := range map[string]*Guard{"other.example": New(false, "db.example:5432"), "db.example": New(true, "db.example:5432")} {
		calls := recorded(g)
		if _, err := g.LookupHost(t.Context(), host); !errors.Is(err, ErrRefused) || *calls != nil {
			t.Errorf("%s: the network saw %v, error %v", host, *calls, err)
		}
	}
}

func TestLookedUpAddressesAreAllowedOnTheConfiguredPortOnly(t *testing.T) {
	g := New(false, "db.example:5432")
	calls := recorded(g)
	addresses, err := g.LookupHost(t.Context(), "db.example")
	if err != nil {
		t.Fatal(err)
	}
	for port, want := range map[string]error{"5432": nil, "80": ErrRefused} {
		if _, err := g.DialContext(t.Context(), "tcp", net.JoinHostPort(addresses[0], port)); !errors.Is(err, want) {
			t.Errorf("port %s: got %v, want %v", port, err, want)
		}
	}
	if want := []string{"lookup db.example", "192.0.2.7:5432"}; !slices.Equal(*calls, want) {
		t.Errorf("the network saw %v, want %v", *calls, want)
	}
}

func TestLocalServersAreReachedOffline(t *testing.T) {
	for network, address := range map[string]string{"tcp": "127.0.0.1:0", "unix": filepath.Join(t.TempDir(), "s")} {
		listener, err := net.Listen(network, address)
		if err != nil {
			t.Fatal(err)
		}
		conn, err := New(true).DialContext(t.Context(), network, listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(conn.Close(), listener.Close()); err != nil {
			t.Error(err)
		}
	}
}
