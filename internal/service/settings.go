package service

import (
	"context"
	"log/slog"
	"os"
	"slices"
	"sync"
	"time"

	"garage/internal/api"
	"garage/internal/config"
	"garage/internal/corpus"
	"garage/watcher"
)

const settingsPoll = time.Second

// settingsFile follows edits to config.toml.
type settingsFile struct {
	path string
	log  *slog.Logger

	mu       sync.Mutex
	settings config.Config
	modified time.Time
	// changed gets a value when the settings do, by whatever means.
	changed chan struct{}
}

func loadSettings(path string, log *slog.Logger) (*settingsFile, error) {
	f := &settingsFile{path: path, log: log, modified: modifiedTime(path), changed: make(chan struct{}, 1)}
	var err error
	f.settings, err = config.Load(path)
	return f, err
}

func modifiedTime(path string) time.Time {
	if info, err := os.Stat(path); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

// current keeps the last good settings while the file is missing, as it is in the middle of some saves, or wrong.
func (f *settingsFile) current() config.Config {
	f.mu.Lock()
	defer f.mu.Unlock()
	if modified := modifiedTime(f.path); !modified.IsZero() && !modified.Equal(f.modified) {
		f.modified = modified
		if settings, err := config.Load(f.path); err == nil {
			f.adopt(settings)
		} else {
			f.log.Warn("keeping the settings as they were", "cause", err)
		}
	}
	return f.settings
}

func (f *settingsFile) set(key, value string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	settings, err := config.Set(f.path, key, value)
	if err == nil {
		f.adopt(settings)
	}
	return err
}

func (f *settingsFile) adopt(settings config.Config) {
	if !slices.Equal(settings.Settings(), f.settings.Settings()) && len(f.changed) == 0 {
		f.changed <- struct{}{}
	}
	f.settings = settings
}

// GetSettings reads the file, so it shows what a restart would use.
func (s *Service) GetSettings(ctx context.Context, request *api.GetSettingsRequest) (*api.GetSettingsResponse, error) {
	if err := mayManage(ctx); err != nil {
		return nil, err
	}
	settings, err := config.Load(s.home.ConfigFile())
	if err == nil && request.GetKey() != "" {
		_, err = settings.Get(request.GetKey())
	}
	if err != nil {
		return nil, corpus.Errorf(corpus.Invalid, "%v", err)
	}
	response := new(api.GetSettingsResponse)
	for _, setting := range settings.Settings() {
		if request.GetKey() == "" || request.GetKey() == setting.Key {
			response.Settings = append(response.Settings, &api.Setting{Key: setting.Key, Value: setting.Value})
		}
	}
	return response, nil
}

// SetSetting returns once what a new exclusion covers is out of every read.
func (s *Service) SetSetting(ctx context.Context, request *api.SetSettingRequest) (*api.SetSettingResponse, error) {
	if err := mayManage(ctx); err != nil {
		return nil, err
	}
	key := request.GetKey()
	if err := s.settings.set(key, request.GetValue()); err != nil {
		return nil, corpus.Errorf(corpus.Invalid, "%v", err)
	}
	response := &api.SetSettingResponse{NeedsRestart: s.isDaemon() && config.NeedsRestart(key)}
	if key != "index.exclude" {
		return response, nil
	}
	c, err := s.running(ctx)
	if err != nil {
		return nil, err
	}
	return response, c.applyNow(ctx, watcher.Everything)
}

// followSettings scans again after any change, since many of them bear on what is indexed.
func (c *core) followSettings(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-c.settings.changed:
			c.wanted.add(watcher.Everything)
		case <-time.After(settingsPoll):
			c.settings.current()
		}
	}
}
