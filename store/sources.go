package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"garage/internal/corpus"
)

// keptRuns is how many runs of each source stay.
const keptRuns = 20

// Sources returns every source, oldest first.
func (s *Store) Sources(ctx context.Context) ([]corpus.Source, error) {
	return collect(ctx, s, `SELECT id, name, path, encoding, quality_gate FROM sources ORDER BY id`,
		func(scan scanFunc) (source corpus.Source, err error) {
			var path []byte
			err = scan(&source.ID, &source.Name, &path, &source.Encoding, &source.QualityGate)
			source.Path = string(path)
			return source, err
		})
}

// AddSource stores a source durably and sets its ID.
func (s *Store) AddSource(ctx context.Context, source *corpus.Source) error {
	err := s.maintenance.QueryRow(ctx,
		`INSERT INTO sources (name, path, encoding, quality_gate) VALUES ($1, $2, $3, $4) RETURNING id`,
		source.Name, []byte(source.Path), source.Encoding, source.QualityGate).Scan(&source.ID)
	return explainTakenName(err, source.Name)
}

// UpdateSource stores a source's name and settings durably.
func (s *Store) UpdateSource(ctx context.Context, source corpus.Source) error {
	_, err := s.maintenance.Exec(ctx, `UPDATE sources SET name = $2, encoding = $3, quality_gate = $4 WHERE id = $1`,
		source.ID, source.Name, source.Encoding, source.QualityGate)
	return explainTakenName(err, source.Name)
}

func explainTakenName(err error, name string) error {
	if hasCode(err, uniqueViolation) {
		return corpus.Errorf(corpus.Invalid, "another source is named %q; choose a different name", name)
	}
	return err
}

// EarlierVersions counts the versions, other than heads, that removing the source would lose.
func (s *Store) EarlierVersions(ctx context.Context, source corpus.SourceID) (count int64, err error) {
	err = s.read.QueryRow(ctx,
		`SELECT count(*) FROM document_versions v JOIN items i ON i.id = v.item_id WHERE i.source_id = $1`, source).Scan(&count)
	return count, err
}

// AddRun records a finished scan and drops the source's oldest.
func (w *Writer) AddRun(ctx context.Context, run corpus.Run) error {
	var statements pgx.Batch
	statements.Queue(`
		INSERT INTO ingest_runs (source_id, started_at, finished_at, found, unchanged, indexed, not_indexed, gone)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		run.Source, run.Started, run.Finished, run.Found, run.Unchanged, run.Indexed, run.NotIndexed, run.Gone)
	statements.Queue(`
		DELETE FROM ingest_runs WHERE source_id = $1
			AND id <= (SELECT id FROM ingest_runs WHERE source_id = $1 ORDER BY id DESC OFFSET $2 LIMIT 1)`, run.Source, keptRuns)
	return w.conn.SendBatch(ctx, &statements).Close()
}

// Runs returns the recorded scans of all sources, newest first.
func (s *Store) Runs(ctx context.Context) ([]corpus.Run, error) {
	return collect(ctx, s, `
		SELECT source_id, started_at, finished_at, found, unchanged, indexed, not_indexed, gone
		FROM ingest_runs ORDER BY id DESC`,
		func(scan scanFunc) (run corpus.Run, err error) {
			err = scan(&run.Source, &run.Started, &run.Finished, &run.Found, &run.Unchanged, &run.Indexed, &run.NotIndexed, &run.Gone)
			return run, err
		})
}
