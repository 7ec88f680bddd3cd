package service

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"time"

	"connectrpc.com/connect"

	"garage/internal/api"
	"garage/internal/api/apiconnect"
)

const maxRequestBytes = 1 << 20

// handler serves the API and, if pages is not nil, the web UI.
func (s *Service) handler(pages http.Handler) http.Handler {
	mux := http.NewServeMux()
	path, rpcs := apiconnect.NewGarageServiceHandler(s,
		connect.WithInterceptors(errorCodes{}), connect.WithReadMaxBytes(maxRequestBytes),
		connect.WithCompressMinBytes(math.MaxInt32),
		connect.WithCodec(jsonCodec("json")), connect.WithCodec(jsonCodec("json; charset=utf-8")))
	mux.Handle(path, s.forTokens(rpcs))
	mux.HandleFunc("GET /healthz", s.health)
	if pages != nil {
		mux.Handle("/", s.forBrowsers(pages))
	}
	return s.forOwnSite(mux)
}

func (s *Service) forTokens(next http.Handler) http.Handler {
	errorWriter := connect.NewErrorWriter()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if scope, known := s.credentials.scopeOf(r.Header.Get("Authorization")); known {
			next.ServeHTTP(w, r.WithContext(withScope(r.Context(), scope)))
		} else {
			_ = errorWriter.Write(w, r, errNoToken) // It fails only if the caller has gone.
		}
	})
}

// forOwnSite refuses what another site makes a browser send, directly or by pointing its own name at this machine.
func (s *Service) forOwnSite(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch origin := r.Header.Get("Origin"); {
		case !s.isOwnHost(r):
			http.Error(w, "Garage does not answer to this Host; use localhost or the address that it listens on.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "Garage does not answer pages of another Origin.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isOwnHost allows any port, so that a tunnel works.
func (s *Service) isOwnHost(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	local, overTCP := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	if !overTCP || strings.EqualFold(host, "localhost") {
		return true
	}
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback() || address.Unmap() == local.AddrPort().Addr().Unmap()
	}
	page, _ := url.Parse(s.url)
	machine, _ := os.Hostname()
	return strings.EqualFold(host, page.Hostname()) || !local.IP.IsLoopback() && strings.EqualFold(host, machine)
}

func (s *Service) health(w http.ResponseWriter, r *http.Request) {
	c, err := s.running(r.Context())
	if err == nil {
		err = c.store.Ping(r.Context())
	}
	if err != nil {
		http.Error(w, "database "+api.Word(databaseState(err)), http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

// server answers on its listeners until it is closed.
type server struct {
	http   *http.Server
	cancel context.CancelFunc
	failed chan error
}

func serve(handler http.Handler, listeners ...net.Listener) *server {
	base, cancel := context.WithCancel(context.Background())
	protocols := new(http.Protocols)
	protocols.SetHTTP1(true)
	protocols.SetUnencryptedHTTP2(true)
	s := &server{cancel: cancel, failed: make(chan error, len(listeners)), http: &http.Server{
		Handler: handler, Protocols: protocols, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		BaseContext: func(net.Listener) context.Context { return base },
	}}
	for _, listener := range listeners {
		go func() { s.failed <- s.http.Serve(listener) }()
	}
	return s
}

// close cancels the requests that are under way and gives them a moment to answer.
func (s *server) close() error {
	s.cancel()
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	if err := s.http.Shutdown(ctx); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return s.http.Close()
}
