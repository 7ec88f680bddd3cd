package ingest

import (
	"context"
	"slices"
	"sync"
	"time"

	"garage/internal/corpus"
)

// Request says what a scan covers.
type Request struct {
	// Paths are looked at with everything below them, so "/" is every source. They need not exist.
	Paths []string
	// Recorded adds a run to the history of each source.
	Recorded bool
	// AcceptVolumes takes what is now at a path for what was indexed there, instead of calling it offline.
	AcceptVolumes bool
	// Progress, if set, is kept up to date.
	Progress *Progress

	// looks counts the scans before this one that left these paths to be looked at again.
	looks int
}

// maxLooks keeps a file that never rests from holding a scan for ever.
const maxLooks = 3

// minTurn is how long a scan works before it gives way.
const minTurn = 50 * time.Millisecond

// scan is one reconciliation. It runs in turns.
type scan struct {
	*Ingester
	request  Request
	progress *Progress
	// pending is the stack of paths still to be listed.
	pending []*task
	turns   int

	mu    sync.Mutex
	runs  map[corpus.SourceID]*corpus.Run
	again []string
}

// Scan brings the store into line with the paths, and returns a run for each source that they touch.
// What was committed stays if it fails.
func (in *Ingester) Scan(ctx context.Context, request Request) ([]corpus.Run, error) {
	s := &scan{Ingester: in, request: request, progress: request.Progress, runs: map[corpus.SourceID]*corpus.Run{}}
	if s.progress == nil {
		s.progress = new(Progress)
	}
	ctx, cancel := context.WithCancel(ctx)
	var estimate sync.WaitGroup
	defer estimate.Wait()
	defer cancel()

	var runs []corpus.Run
	for finished := false; !finished; {
		var stragglers func() error
		err := in.during(ctx, func(session *session) (err error) {
			if s.turns++; s.turns == 1 {
				if s.start(session.plan); request.Progress != nil {
					roots := s.pendingPaths()
					estimate.Go(func() { s.progress.estimate(ctx, session.policy, roots) })
				}
			}
			if finished = len(s.runs) == 0; finished {
				return nil
			}
			stragglers, err = s.takeTurn(ctx, session)
			if finished = err == nil && stragglers == nil && len(s.pending) == 0; finished {
				runs, err = s.finish(ctx, session)
			}
			return err
		})
		if stragglers != nil {
			err = s.catchUpWith(ctx, stragglers)
		}
		if err != nil {
			return nil, err
		}
	}
	return runs, nil
}

// catchUpWith waits for the readers that outlived a turn. Other scans have left their files alone meanwhile,
// so it looks at those once more.
func (s *scan) catchUpWith(ctx context.Context, stragglers func() error) error {
	if err := stragglers(); err != nil {
		return err
	}
	again := Request{Paths: s.again, looks: s.request.looks + 1}
	if s.again = nil; again.looks <= maxLooks {
		_, err := s.Scan(ctx, again)
		return err
	}
	if s.options.Later != nil {
		s.options.Later(again.Paths...)
	}
	return nil
}

func (s *scan) lookAgainAt(paths []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.again = append(s.again, paths...)
}

func (s *scan) start(p *plan) {
	focuses := map[corpus.SourceID]focus{}
	for _, path := range s.request.Paths {
		if source := p.sourceOf(path); source != nil {
			if _, begun := focuses[source.ID]; !begun {
				focuses[source.ID] = focus{}
			}
			focuses[source.ID] = focuses[source.ID].with(relative(path, source.Path))
		}
	}
	for _, source := range slices.Backward(p.sources) {
		if slices.ContainsFunc(s.request.Paths, func(path string) bool { return corpus.Within(source.Path, path) }) {
			focuses[source.ID] = nil
		}
		if f, wanted := focuses[source.ID]; wanted {
			s.runs[source.ID] = &corpus.Run{Source: source.ID, Started: time.Now()}
			s.pending = append(s.pending, &task{source: source.ID, path: source.Path, focus: f})
		}
	}
}

func (s *scan) pendingPaths() []string {
	paths := make([]string, len(s.pending))
	for i, k := range s.pending {
		paths[i] = k.path
	}
	return paths
}

func (s *scan) finish(ctx context.Context, session *session) ([]corpus.Run, error) {
	var runs []corpus.Run
	for _, source := range session.sources {
		run := s.runs[source.ID]
		if run == nil {
			continue
		}
		run.Finished, run.Found = time.Now(), run.Unchanged+run.Indexed+run.NotIndexed
		if runs = append(runs, *run); s.request.Recorded {
			if err := session.AddRun(ctx, *run); err != nil {
				return nil, err
			}
		}
	}
	return runs, session.tidy(ctx)
}

// tally counts an item once it has been dealt with.
func (s *scan) tally(item *corpus.Item, unchanged bool) {
	if item.Kind == corpus.File {
		s.progress.files.Add(1)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch run := s.runs[item.Source]; {
	case unchanged:
		run.Unchanged++
	case item.Outcome == corpus.Indexed:
		run.Indexed++
	default:
		run.NotIndexed++
	}
}

func (s *scan) tallyGone(gone map[corpus.SourceID]int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for source, count := range gone {
		s.runs[source].Gone += count
	}
}
