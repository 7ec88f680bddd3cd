package cluster

import (
	"crypto/rand"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

func BenchmarkCreate(b *testing.B) {
	for b.Loop() {
		must(b, start(b, newHome(b)).Stop())
	}
}

// BenchmarkCommand is the database's share of a command that runs without a daemon.
func BenchmarkCommand(b *testing.B) {
	for name, blocks := range map[string]int{"read": 0, "copy15MB": 1000} {
		b.Run(name, func(b *testing.B) {
			home := newHome(b)
			c := start(b, home)
			_, err := connect(b, c).Exec(b.Context(), "CREATE TABLE blocks (data bytea); ALTER TABLE blocks ALTER data SET STORAGE EXTERNAL")
			must(b, err)
			must(b, c.Stop())
			block := make([]byte, 15000)
			rand.Read(block)
			spent := map[string]time.Duration{}
			timed := func(phase string, run func()) {
				began := time.Now()
				run()
				spent[phase] += time.Since(began)
			}
			for b.Loop() {
				timed("start", func() { c = start(b, home) })
				timed("work", func() {
					rows := pgx.CopyFromSlice(blocks, func(int) ([]any, error) { return []any{block}, nil })
					_, err := connect(b, c).CopyFrom(b.Context(), pgx.Identifier{"blocks"}, []string{"data"}, rows)
					must(b, err)
				})
				timed("stop", func() { must(b, c.Stop()) })
			}
			for phase, total := range spent {
				b.ReportMetric(total.Seconds()*1000/float64(b.N), phase+"-ms")
			}
		})
	}
}
