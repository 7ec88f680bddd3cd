package service

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"

	"garage/extract/worker"
	"garage/internal/config"
	"garage/internal/ingest"
	"garage/internal/search"
	"garage/store"
	"garage/store/cluster"
	"garage/watcher"
)

// core is everything that needs the database.
type core struct {
	log      *slog.Logger
	settings *settingsFile
	// cluster is nil with an external database, and watcher without a daemon.
	cluster  *cluster.Cluster
	watcher  *watcher.Watcher
	store    *store.Store
	engine   *search.Engine
	parsers  *worker.Pool
	ingester *ingest.Ingester
	ocr      *ingest.OCRQueue
	backlog  backlogCache

	// fullScans lets one full scan run at a time, and scanning is that one.
	fullScans chan struct{}
	scanning  atomic.Pointer[fullScan]
	wanted    wantedScans

	life  context.Context
	stop  context.CancelFunc
	loops sync.WaitGroup
}

func (s *Service) startCore(ctx context.Context) (*core, error) {
	c := &core{log: s.log, settings: s.settings, fullScans: make(chan struct{}, 1)}
	c.life, c.stop = context.WithCancel(context.Background())
	c.wanted.wake = make(chan struct{}, 1)
	self, err := os.Executable()
	if err == nil {
		err = c.openStore(ctx, s.home)
	}
	if err == nil {
		c.engine, err = search.Open(c.store, s.home.IndexDir(), s.log)
	}
	if err == nil && !s.isDaemon() {
		// A command asks once, so its answer must not come from an index that a crash left behind the store.
		err = c.engine.CatchUp(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, c.close())
	}

	c.parsers = worker.NewPool(worker.Program{Path: self}, worker.DefaultLimits)
	options := ingest.Options{Parsers: c.parsers, Settings: s.settings.current, OwnPaths: ownPaths(s.home), SpoolDir: s.home.IndexDir()}
	if s.isDaemon() {
		c.watcher = watcher.New()
		options.Watch, options.Remote, options.Later = c.watcher.Watch, c.watcher.Remote, c.wanted.add
	}
	c.ingester = ingest.New(c.store, options)
	c.ocr = ingest.NewOCRQueue(c.ingester, func() worker.Program { return ocrProgram(self) })

	c.start(c.engine.Follow)
	c.start(c.engine.Maintain)
	if c.cluster != nil {
		c.start(c.recoverFromRestarts)
	}
	return c, nil
}

// keepUp starts what only a daemon does.
func (c *core) keepUp() {
	c.start(c.watch)
	c.start(c.schedule)
	c.start(c.followSettings)
	c.start(c.readPictures)
}

// start runs a loop until the core is closed.
func (c *core) start(loop func(context.Context)) { c.loops.Go(func() { loop(c.life) }) }

func (c *core) openStore(ctx context.Context, home config.Home) error {
	settings := c.settings.current()
	url := settings.Database.URL
	if url == "" {
		sockets, err := home.SocketDir()
		if err == nil {
			c.cluster, err = cluster.Start(ctx, cluster.Options{DataDir: home.ClusterDir(), SocketDir: sockets, Log: c.log})
		}
		if err != nil {
			return fmt.Errorf("%w: %w", store.ErrUnreachable, err)
		}
		url = c.cluster.URL()
	}
	var err error
	c.store, err = store.Open(ctx, url, settings.Offline)
	return err
}

func ownPaths(home config.Home) []string {
	paths := []string{home.DataDir, home.ConfigDir, home.ClusterDir(), home.IndexDir(), home.ConfigFile(), home.TokenFile(), home.MCPTokenFile()}
	if runtime, err := config.RuntimeDir(); err == nil {
		paths = append(paths, runtime)
	}
	for i, path := range paths {
		paths[i] = ingest.Resolve(path)
	}
	return paths
}

// recoverFromRestarts scans again after Postgres has crashed, since the crash may have taken back commits.
func (c *core) recoverFromRestarts(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.cluster.Restarted():
			c.store.Reconnect()
			c.wanted.add(watcher.Everything)
		}
	}
}

func (c *core) close() error {
	c.stop()
	c.loops.Wait()
	if c.ocr != nil {
		c.ocr.Close()
	}
	// The index and Postgres both wait for the disk, so they do it at the same time.
	var indexErr, err error
	var closing sync.WaitGroup
	if c.engine != nil {
		closing.Go(func() { indexErr = c.engine.Close() })
	}
	if c.ingester != nil {
		closing.Go(c.parsers.Close)
	}
	if c.watcher != nil {
		err = c.watcher.Close()
	}
	if c.store != nil {
		c.store.Close()
	}
	if c.cluster != nil {
		err = errors.Join(err, c.cluster.Stop())
	}
	closing.Wait()
	return errors.Join(indexErr, err)
}
