// Package service is GarageService: it authenticates, translates between the API and the modules that decide,
// and starts every loop.
package service

import (
	"context"
	"errors"
	"log/slog"
	"sync"

	"garage/internal/config"
	"garage/internal/corpus"
)

// Service implements apiconnect.GarageServiceHandler. Its methods take the caller's scope from the context.
type Service struct {
	home        config.Home
	log         *slog.Logger
	settings    *settingsFile
	credentials *credentials
	// url is the search page. Only a daemon has one, and only a daemon watches.
	url string

	mu     sync.Mutex
	core   *core
	closed bool
}

// open needs the home's lock. The database starts with the first call that needs it.
func open(home config.Home, log *slog.Logger) (*Service, error) {
	settings, err := loadSettings(home.ConfigFile(), log)
	if err != nil {
		return nil, err
	}
	credentials, err := loadCredentials(home)
	if err != nil {
		return nil, err
	}
	return &Service{home: home, log: log, settings: settings, credentials: credentials}, nil
}

func (s *Service) isDaemon() bool { return s.url != "" }

// running returns the core, starting it if it is not yet up.
func (s *Service) running(ctx context.Context) (*core, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, errors.New("the daemon is stopping")
	}
	var err error
	if s.core == nil {
		s.core, err = s.startCore(ctx)
	}
	return s.core, err
}

// reading returns the core and the caller's scope.
func (s *Service) reading(ctx context.Context) (*core, corpus.Scope, error) {
	scope, known := ctx.Value(scopeKey{}).(corpus.Scope)
	if !known {
		return nil, scope, errNoToken
	}
	c, err := s.running(ctx)
	return c, scope, err
}

// managing returns the core to a caller who may see and change everything.
func (s *Service) managing(ctx context.Context) (*core, error) {
	if err := mayManage(ctx); err != nil {
		return nil, err
	}
	return s.running(ctx)
}

func (s *Service) close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed = true; s.core == nil {
		return nil
	}
	return s.core.close()
}
