package worker

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"garage/extract"
	"garage/internal/corpus"
)

func TestMain(m *testing.M) {
	if Asked() && len(os.Args) > 2 {
		Serve(nil, errors.New(os.Args[2]))
	} else if Asked() {
		Serve(misbehave, nil)
	}
	os.Exit(m.Run())
}

// misbehave does what the file says, and otherwise answers with its process id and the file's checksum.
func misbehave(_ context.Context, _ extract.Format, blob corpus.Blob, options extract.Options) (*corpus.Extraction, error) {
	content, err := io.ReadAll(blob.Reader())
	switch string(content) {
	case "hang":
		time.Sleep(time.Hour)
	case "crash":
		go panic("in a goroutine that nothing recovers")
		time.Sleep(time.Hour)
	case "killed":
		err = syscall.Kill(os.Getpid(), syscall.SIGKILL)
	case "allocate":
		for held := [][]byte{}; len(held) < 1000; options.Alive() {
			held = append(held, bytes.Repeat([]byte{1}, 1<<20))
			time.Sleep(time.Millisecond)
		}
	case "slow":
		for range 30 {
			options.Alive()
			time.Sleep(100 * time.Millisecond)
		}
	case "refuse":
		return nil, corpus.Refuse(corpus.Encrypted, "locked")
	}
	return &corpus.Extraction{Text: fmt.Append(nil, crc32.ChecksumIEEE(content)), Title: fmt.Sprint(os.Getpid())}, err
}

func newPool(t *testing.T, arguments ...string) *Pool {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	pool := NewPool(Program{Path: self, Arguments: arguments}, Limits{Stall: 2 * time.Second, Memory: 400 << 20})
	t.Cleanup(pool.Close)
	return pool
}

func read(t *testing.T, pool *Pool, content string) (*corpus.Extraction, error) {
	return pool.Extract(t.Context(), extract.Format{}, corpus.BlobOf([]byte(content)), "")
}

func TestAFaultCostsOneFile(t *testing.T) {
	for content, want := range map[string]struct {
		outcome corpus.Outcome
		cause   string
	}{
		"hang":     {corpus.Failed, "no progress within the limit of 2s"},
		"crash":    {corpus.Failed, "crashed"},
		"allocate": {corpus.Failed, "limit of 400 MiB"},
		"refuse":   {corpus.Encrypted, "locked"},
		"killed":   {0, "was stopped"},
	} {
		t.Run(content, func(t *testing.T) {
			t.Parallel()
			pool := newPool(t)
			_, err := read(t, pool, content)
			var outcome corpus.Outcome
			if refusal, ok := errors.AsType[*corpus.RefusalError](err); ok {
				outcome = refusal.Outcome
			}
			if err == nil || outcome != want.outcome || !strings.Contains(err.Error(), want.cause) {
				t.Errorf("got %q, %v", outcome, err)
			}
			if _, err := read(t, pool, "fine"); err != nil {
				t.Errorf("the next file fails too: %v", err)
			}
		})
	}
}

func TestProgressResetsTheDeadline(t *testing.T) {
	t.Parallel()
	if _, err := read(t, newPool(t), "slow"); err != nil {
		t.Error(err)
	}
}

func TestOneWorkerReadsFilesOfAnySize(t *testing.T) {
	pool, workers := newPool(t), map[string]bool{}
	for _, size := range []int{0, 1, blockBytes, 3*blockBytes + 17} {
		content := make([]byte, size)
		_, _ = rand.NewChaCha8([32]byte{}).Read(content)
		got, err := read(t, pool, string(content))
		if err != nil || string(got.Text) != fmt.Sprint(crc32.ChecksumIEEE(content)) {
			t.Fatalf("%d bytes arrived changed: %v", size, err)
		}
		workers[got.Title] = true
	}
	if len(workers) != 1 {
		t.Errorf("%d workers were started", len(workers))
	}
}

func TestAWorkerThatCannotStartSaysWhy(t *testing.T) {
	err := newPool(t, "install the language").Check(t.Context())
	if problem, ok := errors.AsType[*StartError](err); !ok || problem.Problem != "install the language" {
		t.Errorf("got %v", err)
	}
}
