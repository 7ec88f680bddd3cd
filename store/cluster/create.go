package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// prepare picks the programs, and creates the cluster if there is none.
func (c *Cluster) prepare(ctx context.Context) error {
	major, err := existingMajor(c.dataDir)
	if err != nil {
		return err
	}
	if c.installation, err = findInstallation(ctx, major, c.dataDir); err != nil {
		return err
	}
	c.removeDrafts()
	if major != 0 {
		return nil
	}
	c.log.Info("creating the database", "dir", c.dataDir, "postgresql", c.installation.major)
	if err := c.create(ctx); err != nil {
		return fmt.Errorf("create the database in %s: %w", c.dataDir, err)
	}
	return nil
}

// existingMajor returns the PostgreSQL version of the cluster in dataDir, or 0 if the folder holds nothing.
func existingMajor(dataDir string) (int, error) {
	version, err := os.ReadFile(filepath.Join(dataDir, "PG_VERSION"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, err
	}
	if major, err := strconv.Atoi(string(bytes.TrimSpace(version))); err == nil && major > 0 {
		return major, nil
	}
	if entries, _ := os.ReadDir(dataDir); len(entries) > 0 {
		return 0, fmt.Errorf("%s holds files but no valid PG_VERSION; restore it from a backup, or move it away to start afresh", dataDir)
	}
	return 0, nil
}

func (c *Cluster) draftPrefix() string { return filepath.Base(c.dataDir) + ".draft-" }

// create runs initdb in a draft folder and renames it, so the data directory is either whole or absent.
func (c *Cluster) create(ctx context.Context) error {
	parent := filepath.Dir(c.dataDir)
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(parent, c.draftPrefix())
	if err != nil {
		return err
	}
	defer c.removeDrafts()
	if err := c.initdb(ctx, draft); err != nil {
		return err
	}
	if err := os.Remove(c.dataDir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.Rename(draft, c.dataDir); err != nil {
		return err
	}
	dir, err := os.Open(parent)
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.Sync()
}

func (c *Cluster) initdb(ctx context.Context, dir string) error {
	var complaints bytes.Buffer
	cmd := c.installation.command("initdb", "--pgdata", dir, "--username", superuser,
		"--auth-local=trust", "--auth-host=reject", "--locale=C", "--encoding=UTF8", "--data-checksums", "--no-instructions")
	cmd.Dir, cmd.Stderr = filepath.Dir(dir), &complaints
	initdb, err := spawn(cmd)
	if err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		_ = initdb.stop() // Killing it would leak a shared memory segment.
		return ctx.Err()
	case <-initdb.exited:
	}
	if initdb.err != nil {
		return fmt.Errorf("%s failed (%w): %s", cmd.Path, initdb.err, lastWords(complaints.String()))
	}
	return nil
}

// removeDrafts may fail while a killed run's initdb is still writing. A draft blocks nothing, and the
// next start tries again.
func (c *Cluster) removeDrafts() {
	parent := filepath.Dir(c.dataDir)
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), c.draftPrefix()) {
			_ = os.RemoveAll(filepath.Join(parent, entry.Name()))
		}
	}
}
