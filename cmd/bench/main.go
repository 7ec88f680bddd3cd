// Command bench measures Garage beside Recoll and Tesseract, from outside and in turn, and prints Markdown tables.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
)

const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// part is one benchmark. Its measure may leave files in the bench's scratch folder.
type part struct {
	name    string
	measure func(*bench, context.Context) (*table, error)
}

var parts = []part{
	{"index", (*bench).index},
	{"office", (*bench).office},
	{"ocr", (*bench).ocr},
	{"rescan", (*bench).rescan},
	{"search", (*bench).search},
	{"fresh", (*bench).fresh},
	{"ranking", (*bench).ranking},
}

// skipped is the error of a part that lacks its input.
type skipped string

func (s skipped) Error() string { return string(s) }

// bench is what the parts share.
type bench struct {
	options
	scratch string
}

func main() {
	chosen, err := parseOptions(os.Args[1:], os.Stderr)
	if errors.Is(err, flag.ErrHelp) {
		return
	} else if err != nil {
		exit(exitUsage, err.Error())
	}
	// Signals stay caught to the end, so that a second Ctrl-C cannot cut the clean-up short.
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// Catching this one turns a closed output into an error.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	if err := run(ctx, chosen, os.Stdout); ctx.Err() != nil {
		exit(exitInterrupted, "interrupted")
	} else if err != nil {
		exit(exitFailure, err.Error())
	}
}

func exit(code int, message string) {
	fmt.Fprintln(os.Stderr, "bench:", message)
	os.Exit(code)
}

func run(ctx context.Context, chosen options, out io.Writer) error {
	heading, err := describeSetup(ctx, chosen)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(out, "# Benchmark\n\n%s\n", heading); err != nil {
		return err
	}
	for _, part := range chosen.parts {
		report, err := part.report(ctx, chosen)
		if err != nil {
			return fmt.Errorf("%s: %w", part.name, err)
		}
		if _, err := fmt.Fprintf(out, "\n## %s\n\n%s", part.name, report); err != nil {
			return err
		}
	}
	return nil
}

// report measures in a scratch folder of its own, which it removes.
func (p part) report(ctx context.Context, chosen options) (markdown string, err error) {
	temporary, err := os.MkdirTemp("", "bench-")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(temporary)) }()
	// Hits name real paths, and the temporary folder may lie behind a link.
	scratch, err := realFolder(temporary)
	if err != nil {
		return "", err
	}
	results, err := p.measure(&bench{chosen, scratch}, ctx)
	if reason, ok := errors.AsType[skipped](err); ok {
		return fmt.Sprintf("Skipped: %s.\n", reason), nil
	} else if err != nil {
		return "", err
	}
	return results.markdown(chosen.peers), nil
}

// progress tells the person waiting what is under way.
func progress(format string, args ...any) { fmt.Fprintf(os.Stderr, "bench: "+format+"\n", args...) }

// realFolder returns the absolute path of a folder that exists, without links.
func realFolder(path string) (string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return "", fmt.Errorf("%s is not a folder", path)
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}
