package main

import (
	"context"
	"os"
	"time"
)

// hitsWanted is the length of a page of results, and the depth at which ranking is scored.
const hitsWanted = 10

// engine is a search program with a store of its own, for one folder.
type engine interface {
	// create makes the empty store.
	create(ctx context.Context) error
	// indexer brings the store up to date with the folder, and exits.
	indexer() program
	// documents counts what is in the store with its text.
	documents(ctx context.Context) (int, error)
	// open returns once the indexed folder can be searched and nothing else is under way.
	open(ctx context.Context) (searcher, error)
	// anyOf is the query that ranks documents by plain words without requiring all of them.
	anyOf(words string) string
}

type searcher interface {
	search(ctx context.Context, query string) (answer, error)
	stop()
}

// answer is one page of hits, fetched with their snippets.
type answer struct {
	hits int
	// paths are in ranked order, with a hit's identical copies right after it.
	paths   []string
	elapsed time.Duration
}

// contender makes an engine that keeps its store in home.
type contender struct {
	name string
	at   func(home, folder string) engine
}

// contenders are in the order of a table's columns.
func (b *bench) contenders() []contender {
	all := []contender{{"Garage", func(home, folder string) engine { return garage{b.garageBinary, home, folder} }}}
	if b.peers {
		all = append(all, contender{"Recoll", func(home, folder string) engine { return recoll{home, folder} }})
	}
	return all
}

// store is an engine whose empty store has been created.
type store struct {
	engine
	home     string
	creation time.Duration
}

func (b *bench) emptyStore(ctx context.Context, c contender, folder string) (store, error) {
	home, err := os.MkdirTemp(b.scratch, "home-")
	if err != nil {
		return store{}, err
	}
	made, began := c.at(home, folder), time.Now()
	err = made.create(ctx)
	return store{made, home, time.Since(began)}, err
}

func (b *bench) indexedStore(ctx context.Context, c contender, folder string) (store, error) {
	made, err := b.emptyStore(ctx, c, folder)
	if err == nil {
		_, _, err = made.indexer().run(ctx)
	}
	return made, err
}

// withSearcher indexes the folder, and hands a searcher of it to use.
func (b *bench) withSearcher(ctx context.Context, c contender, folder string, use func(store, searcher) error) error {
	indexed, err := b.indexedStore(ctx, c, folder)
	if err != nil {
		return err
	}
	opened, err := indexed.open(ctx)
	if err != nil {
		return err
	}
	defer opened.stop()
	return use(indexed, opened)
}

// poll asks done at every interval, until it says yes or fails, or patience runs out.
func poll(ctx context.Context, interval, patience time.Duration, done func() (bool, error)) error {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		if finished, err := done(); finished || err != nil {
			return err
		}
		if err := pause(ctx, interval); err != nil {
			return err
		}
	}
	return outOfPatience(patience)
}

type outOfPatience time.Duration

func (o outOfPatience) Error() string { return "not within " + time.Duration(o).String() }

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(length):
		return nil
	}
}
