package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// Home is where one installation keeps its settings and its data. The two folders may be the same.
type Home struct{ ConfigDir, DataDir string }

// FindHome returns GARAGE_HOME if it is set, and otherwise the platform's usual folders. It creates nothing.
func FindHome() (Home, error) {
	if dir := os.Getenv("GARAGE_HOME"); dir != "" {
		dir, err := filepath.Abs(dir)
		return Home{dir, dir}, err
	}
	if runtime.GOOS == "darwin" {
		dir, err := inUserHome("Library/Application Support/Garage")
		return Home{dir, dir}, err
	}
	configDir, err := xdgDir("XDG_CONFIG_HOME", ".config", "garage")
	if err != nil {
		return Home{}, err
	}
	dataDir, err := xdgDir("XDG_DATA_HOME", ".local/share", "garage")
	return Home{configDir, dataDir}, err
}

// RuntimeDir is where scripts/setup installs programs for all of this user's homes. It may not exist.
// macOS uses the same path as Linux, because conda's programs do not all work under a name with a space.
func RuntimeDir() (string, error) { return xdgDir("XDG_DATA_HOME", ".local/share", "garage-runtime") }

// xdgDir ignores a relative value of variable, as the XDG specification asks.
func xdgDir(variable, fallback, name string) (string, error) {
	if base := os.Getenv(variable); filepath.IsAbs(base) {
		return filepath.Join(base, name), nil
	}
	return inUserHome(filepath.Join(fallback, name))
}

func inUserHome(relative string) (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("%w; set HOME or GARAGE_HOME", err)
	}
	return filepath.Join(home, relative), nil
}

// Create makes both folders if they are missing, and closes them to other users.
func (h Home) Create() error {
	for _, dir := range []string{h.ConfigDir, h.DataDir} {
		if err := makePrivate(dir); err != nil {
			return fmt.Errorf("cannot keep Garage's files in %s: %w; set GARAGE_HOME to a folder of your own", dir, err)
		}
	}
	return nil
}

func makePrivate(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	info, err := os.Stat(dir)
	switch {
	case err != nil:
		return err
	case info.Mode()&fs.ModeSticky != 0:
		return errors.New("all users share it") // Closing /tmp would break the machine.
	case !ownedByUser(info):
		return errors.New("it belongs to another user")
	case info.Mode().Perm() != 0o700:
		return os.Chmod(dir, 0o700)
	}
	return nil
}

// ConfigFile is the settings file.
func (h Home) ConfigFile() string { return filepath.Join(h.ConfigDir, "config.toml") }

// TokenFile holds the owner's API token.
func (h Home) TokenFile() string { return filepath.Join(h.DataDir, "token") }

// MCPTokenFile holds the narrower token of MCP clients.
func (h Home) MCPTokenFile() string { return filepath.Join(h.DataDir, "mcp-token") }

// LockFile is locked by the one process that hosts the service.
func (h Home) LockFile() string { return filepath.Join(h.DataDir, "lock") }

// ClusterDir is the private PostgreSQL's data directory.
func (h Home) ClusterDir() string { return filepath.Join(h.DataDir, "postgres") }

// IndexDir holds the keyword index.
func (h Home) IndexDir() string { return filepath.Join(h.DataDir, "index") }
