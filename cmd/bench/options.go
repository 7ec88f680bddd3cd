package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

type options struct {
	garageBinary string
	// folders and collections are real paths, and empty if their flag was not given.
	folders, collections       []string
	parts                      []part
	runs, rescanFiles, queries int
	peers                      bool
}

// parseOptions checks every input that the chosen parts need, so that a long run does not fail late.
func parseOptions(args []string, help io.Writer) (chosen options, err error) {
	var samples string
	if dir := os.Getenv("GARAGE_SAMPLES"); dir != "" {
		samples = filepath.Join(dir, "retrieval")
	}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	binary := flags.String("garage", "bin/garage", "the `path` of the binary to measure")
	corpus := flags.String("corpus", "", "the `folder` that holds the folders to index and search")
	folders := flags.String("folders", "notes,code,html", "a `list` of folders within -corpus")
	retrieval := flags.String("retrieval", samples, "a BEIR-layout collection, or a `folder` of them; $GARAGE_SAMPLES/retrieval if that is set")
	only := flags.String("only", partNames(), "a `list` of the parts to run")
	flags.IntVar(&chosen.runs, "runs", 3, "how many runs a median is taken of")
	flags.IntVar(&chosen.rescanFiles, "files", 100_000, "how many files to rescan")
	flags.IntVar(&chosen.queries, "queries", 50, "how many queries of each class to time")
	flags.BoolVar(&chosen.peers, "peers", true, "measure Recoll too")
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		flags.SetOutput(help)
		flags.Usage()
		return chosen, err
	} else if err != nil {
		return chosen, fmt.Errorf("%w (see -help)", err)
	}
	if flags.NArg() > 0 {
		return chosen, fmt.Errorf("%q is not a flag (see -help)", flags.Arg(0))
	}
	if min(chosen.runs, chosen.rescanFiles, chosen.queries) < 1 {
		return chosen, errors.New("-runs, -files and -queries must be at least 1")
	}
	if chosen.parts, err = partsNamed(*only); err != nil {
		return chosen, err
	}
	if *corpus != "" {
		if chosen.folders, err = foldersIn(*corpus, *folders); err != nil {
			return chosen, err
		}
	}
	if *retrieval != "" && slices.ContainsFunc(chosen.parts, func(p part) bool { return p.name == "ranking" }) {
		if chosen.collections, err = findCollections(*retrieval); err != nil {
			return chosen, err
		}
	}
	if chosen.garageBinary, err = exec.LookPath(*binary); err != nil {
		return chosen, fmt.Errorf("%s is not a program; run `make build`, or name one with -garage", *binary)
	}
	return chosen, nil
}

func partNames() string {
	var names []string
	for _, part := range parts {
		names = append(names, part.name)
	}
	return strings.Join(names, ",")
}

func partsNamed(list string) ([]part, error) {
	var named []part
	for name := range strings.SplitSeq(list, ",") {
		at := slices.IndexFunc(parts, func(p part) bool { return p.name == name })
		if at < 0 {
			return nil, fmt.Errorf("there is no part %q; -only takes some of %s", name, partNames())
		}
		named = append(named, parts[at])
	}
	return named, nil
}

func foldersIn(corpus, list string) ([]string, error) {
	var folders []string
	for name := range strings.SplitSeq(list, ",") {
		if name == "" {
			return nil, errors.New("-folders has an empty name")
		}
		folder, err := realFolder(filepath.Join(corpus, name))
		if err != nil {
			return nil, fmt.Errorf("%w; check -corpus and -folders", err)
		}
		folders = append(folders, folder)
	}
	return folders, nil
}
