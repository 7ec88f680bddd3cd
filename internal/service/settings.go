package service

import (
	"context"
	"log/slog"
	"os"
	"strings"
	"sync"
	"time"

	"garage/internal/api"
	"garage/internal/config"
	"garage/internal/corpus"
	"garage/watcher"
)

// settingsFile follows edits to config.toml.
type settingsFile struct {
	path string
	log  *slog.Logger

	mu       sync.Mutex
	settings config.Config
	modified time.Time
}

func loadSettings(path string, log *slog.Logger) (*settingsFile, error) {
	f := &settingsFile{path: path, log: log, modified: modifiedTime(path)}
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
			f.settings = settings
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
		f.settings = settings
	}
	return err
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
	excludes := key == "index.exclude"
	if !excludes && (!s.isDaemon() || config.NeedsRestart(key)) {
		return response, nil
	}
	c, err := s.running(ctx)
	switch {
	case err != nil:
	case excludes:
		err = c.applyNow(ctx, watcher.Everything)
	case strings.HasPrefix(key, "chunks."), strings.HasPrefix(key, "ocr."):
		c.wanted.add(watcher.Everything)
	default:
		c.wanted.add()
	}
	return response, err
}
