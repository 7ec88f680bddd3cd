package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// systemPython is the one interpreter that sees Debian's Python packages.
const systemPython = "/usr/bin/python3"

//go:embed recoll_helper.py
var recollHelper string

// helperMode is explained in recoll_helper.py.
type helperMode string

const (
	helperCount  helperMode = "count"
	helperSearch helperMode = "search"
	helperFollow helperMode = "follow"
)

type recoll struct{ home, folder string }

// command keeps Recoll's lock file and temporary files in its home. Its filters take the first python3 on PATH.
func (r recoll) command(args ...string) program {
	path := "PATH=" + filepath.Dir(systemPython) + ":" + os.Getenv("PATH")
	return program{args, []string{path, "RECOLL_CONFDIR=" + r.home, "RECOLL_TMPDIR=" + r.home, "XDG_RUNTIME_DIR=" + r.home}}
}

func (r recoll) helper(mode helperMode) program {
	return r.command(systemPython, "-I", "-c", recollHelper, string(mode), r.home, strconv.Itoa(hitsWanted))
}

// create names the folder, and leaves every other setting at its default.
func (r recoll) create(context.Context) error {
	quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(r.folder)
	return writeText(filepath.Join(r.home, "recoll.conf"), `topdirs = "`+quoted+"\"\n")
}

func (r recoll) indexer() program { return r.command("recollindex") }

func (r recoll) documents(ctx context.Context) (int, error) {
	if err := r.checkHelpers(); err != nil {
		return 0, err
	}
	output, _, err := r.helper(helperCount).run(ctx)
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(string(output)))
}

// lacksHelper matches a line of Recoll's list of missing helpers that names a measured type.
var lacksHelper = regexp.MustCompile(`.*application/(pdf|vnd\.openxmlformats-|vnd\.oasis\.opendocument\.).*`)

// checkHelpers fails if the last index passed over PDF or Office files, which Recoll does without a failing status.
func (r recoll) checkHelpers() error {
	missing, err := os.ReadFile(filepath.Join(r.home, "missing"))
	if lines := lacksHelper.FindAllString(string(missing), -1); len(lines) > 0 {
		return fmt.Errorf("the comparison would be unfair, as Recoll lacks %s; install poppler-utils and python3-lxml", strings.Join(lines, " and "))
	} else if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// anyOf drops capitals, which turn Recoll's stemming off, and punctuation, which makes wildcards and phrases.
func (recoll) anyOf(words string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(words), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark, unicode.Join_Control)
	}), " OR ")
}

type recollSession struct {
	*conversation
	answers *json.Decoder
}

func (r recoll) open(ctx context.Context) (searcher, error) { return r.session(ctx, helperSearch) }

func (r recoll) session(ctx context.Context, mode helperMode) (searcher, error) {
	python, err := r.helper(mode).converse(ctx)
	if err != nil {
		return nil, err
	}
	return recollSession{python, json.NewDecoder(python.output)}, nil
}

// search reports the time taken inside Python, so that Recoll does not pay for the pipe.
func (s recollSession) search(_ context.Context, query string) (answer, error) {
	var reply struct {
		Paths       []string
		Nanoseconds time.Duration
	}
	err := json.NewEncoder(s.input).Encode(query)
	if err == nil {
		err = s.answers.Decode(&reply)
	}
	if err != nil {
		return answer{}, s.explain(fmt.Errorf("searching Recoll for %q: %w", query, err))
	}
	return answer{len(reply.Paths), reply.Paths, reply.Nanoseconds}, nil
}

// recollVersion also checks that both the indexer and the Python module are there.
func recollVersion(ctx context.Context) (string, error) {
	const advice = "install recollcmd and python3-recoll, or pass -peers=false"
	if _, _, err := (program{args: []string{systemPython, "-I", "-c", "import recoll.recoll"}}).run(ctx); err != nil {
		return "", fmt.Errorf("%w; %s", err, advice)
	}
	// The version ends the help text, which comes with a failing status on either stream.
	help, _, err := program{args: []string{"sh", "-c", "recollindex -h 2>&1 | tail -n 1"}}.run(ctx)
	_, version, found := strings.Cut(string(help), "Recoll version: ")
	if err != nil || !found {
		return "", fmt.Errorf("recollindex names no version; %s", advice)
	}
	return strings.TrimSpace(version), nil
}
