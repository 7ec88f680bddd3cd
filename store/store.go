// Package store is the record: all of Garage's SQL.
package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"garage/internal/corpus"
	"garage/internal/egress"
	"garage/migrations"
)

// The ways in which Open can fail. Each is wrapped with its cause.
var (
	ErrUnreachable    = errors.New("the database is unreachable")
	ErrNeedsMigration = errors.New("the database needs migration")
	ErrIncompatible   = errors.New("the database does not match this version of Garage")
)

// Store is safe for concurrent use.
type Store struct {
	read, ingest, maintenance *pgxpool.Pool
	lastItemID                atomic.Int64
	committed                 signal
}

// The session roles. Every read and ingest statement has an index to use; sequential scans are turned off
// so that a plan made while a table was empty stays fast as it grows.
var (
	readRole = map[string]string{
		"statement_timeout": "30s", "default_transaction_read_only": "on",
		"enable_seqscan": "off", "plan_cache_mode": "force_generic_plan",
	}
	ingestRole = map[string]string{
		"synchronous_commit": "off", "lock_timeout": "5s",
		"enable_seqscan": "off", "plan_cache_mode": "force_generic_plan",
	}
	maintenanceRole = map[string]string{"synchronous_commit": "on", "lock_timeout": "5s", "maintenance_work_mem": "512MB"}
)

const (
	maxReaders     = 8
	connectTimeout = 5 * time.Second
	writerLockKey  = 0x676172616765
)

// Open connects, migrates, and becomes the database's one writer. With offline set, only this machine is reached.
func Open(ctx context.Context, url string, offline bool) (*Store, error) {
	base, err := guardedConfig(url, offline)
	if err != nil {
		return nil, err
	}
	s := new(Store)
	ingest := withRole(base, ingestRole, 1)
	ingest.AfterConnect = becomeWriter
	ingest.MaxConnIdleTime, ingest.MaxConnLifetime = 100*365*24*time.Hour, 100*365*24*time.Hour
	for pool, config := range map[**pgxpool.Pool]*pgxpool.Config{
		&s.read: withRole(base, readRole, maxReaders), &s.ingest: ingest, &s.maintenance: withRole(base, maintenanceRole, 2),
	} {
		if *pool, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), config); err != nil {
			return nil, err
		}
	}
	if err := s.start(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Store) start(ctx context.Context) error {
	if err := s.ingest.Ping(ctx); err != nil {
		return fmt.Errorf("%w: %s", ErrUnreachable, strings.Join(strings.Fields(err.Error()), " "))
	}
	if err := migrate(ctx, s.maintenance, migrations.Files); err != nil {
		return err
	}
	var last int64
	err := s.ingest.QueryRow(ctx,
		`SELECT coalesce((SELECT last_item_id FROM batches ORDER BY last_seq DESC LIMIT 1), 0)`).Scan(&last)
	s.lastItemID.Store(last)
	return err
}

func guardedConfig(url string, offline bool) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("%w: database.url is not a valid connection string", ErrUnreachable)
	}
	conn := config.ConnConfig
	hosts := []string{net.JoinHostPort(conn.Host, strconv.Itoa(int(conn.Port)))}
	for _, fallback := range conn.Fallbacks {
		hosts = append(hosts, net.JoinHostPort(fallback.Host, strconv.Itoa(int(fallback.Port))))
	}
	guard := egress.New(offline, hosts...)
	conn.DialFunc, conn.LookupFunc = guard.DialContext, guard.LookupHost
	if conn.ConnectTimeout == 0 {
		conn.ConnectTimeout = connectTimeout
	}
	maps.Copy(conn.RuntimeParams, map[string]string{"application_name": "garage", "jit": "off", "client_encoding": "UTF8"})
	return config, nil
}

func withRole(base *pgxpool.Config, role map[string]string, conns int32) *pgxpool.Config {
	config := base.Copy()
	maps.Copy(config.ConnConfig.RuntimeParams, role)
	config.MaxConns, config.MaxConnIdleTime = conns, 5*time.Minute
	return config
}

// becomeWriter waits out the lock timeout, since the session of a killed daemon takes a moment to end.
func becomeWriter(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, `SELECT pg_advisory_lock($1)`, writerLockKey)
	if hasCode(err, lockNotAvailable) {
		return errors.New("another Garage is writing to it; give each its own database")
	}
	return err
}

const (
	lockNotAvailable     = "55P03"
	uniqueViolation      = "23505"
	foreignKeyViolation  = "23503"
	undefinedTable       = "42P01"
	operatorIntervention = "57P"
)

func hasCode(err error, code string) bool {
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.Code == code
}

// IsConflict reports whether a write failed because a row that it adds is there, or one that it names is not.
func IsConflict(err error) bool {
	return hasCode(err, uniqueViolation) || hasCode(err, foreignKeyViolation)
}

// IsDisconnect reports whether an error means that the server went away or is not yet back.
func IsDisconnect(err error) bool {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return strings.HasPrefix(pgErr.Code, operatorIntervention)
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[*net.OpError](err)
	return connecting || network || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed)
}

// Ping returns an ErrUnreachable if the database does not answer.
func (s *Store) Ping(ctx context.Context) error {
	if err := s.read.Ping(ctx); err != nil {
		return fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	return nil
}

// Reconnect drops every connection, for use after the server has restarted.
func (s *Store) Reconnect() {
	for _, pool := range []*pgxpool.Pool{s.read, s.ingest, s.maintenance} {
		pool.Reset()
	}
}

// NewItemID returns an id that no stored item has or had.
func (s *Store) NewItemID() corpus.ItemID { return corpus.ItemID(s.lastItemID.Add(1)) }

// Close waits for statements that are under way.
func (s *Store) Close() {
	for _, pool := range []*pgxpool.Pool{s.read, s.ingest, s.maintenance} {
		pool.Close()
	}
}
