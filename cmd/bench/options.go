package main

import (
	"cmp"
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

// PDFs are not searched by default, because queries are drawn only from text files.
const searchedFolders, indexedFolders = "notes,code,html", searchedFolders + ",pdf"

type options struct {
	garageBinary string
	// These are real paths, and empty if their flag was not given or no part needs them.
	folders, indexed, collections []string
	notes, pdfs                   string
	parts                         []part
	runs, rescanFiles, queries    int
	officeFiles, ocrPages         int
	peers                         bool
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
	folders := flags.String("folders", "", "a `list` of folders within -corpus (default "+indexedFolders+" to index and "+searchedFolders+" to search)")
	retrieval := flags.String("retrieval", samples, "a BEIR-layout collection, or a `folder` of them; $GARAGE_SAMPLES/retrieval if that is set")
	only := flags.String("only", partNames(), "a `list` of the parts to run")
	flags.IntVar(&chosen.runs, "runs", 3, "how many runs a median is taken of")
	flags.IntVar(&chosen.rescanFiles, "files", 100_000, "how many files to rescan")
	flags.IntVar(&chosen.queries, "queries", 50, "how many queries of each class to time")
	flags.IntVar(&chosen.officeFiles, "office", 600, "how many Office files to generate")
	flags.IntVar(&chosen.ocrPages, "pages", 20, "how many pages to read by OCR")
	flags.BoolVar(&chosen.peers, "peers", true, "measure Recoll and the tesseract command too")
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
	if min(chosen.runs, chosen.rescanFiles, chosen.queries, chosen.officeFiles, chosen.ocrPages) < 1 {
		return chosen, errors.New("-runs, -files, -queries, -office and -pages must be at least 1")
	}
	if chosen.parts, err = partsNamed(*only); err != nil {
		return chosen, err
	}
	if *corpus != "" {
		if err := chosen.findInputs(*corpus, *folders); err != nil {
			return chosen, err
		}
	}
	if *retrieval != "" && chosen.has("ranking") {
		if chosen.collections, err = findCollections(*retrieval); err != nil {
			return chosen, err
		}
	}
	if chosen.garageBinary, err = exec.LookPath(*binary); err != nil {
		return chosen, fmt.Errorf("%s is not a program; run `make build`, or name one with -garage", *binary)
	}
	return chosen, nil
}

func (o *options) has(name string) bool {
	return slices.ContainsFunc(o.parts, func(p part) bool { return p.name == name })
}

// findInputs finds what the parts need in the corpus, and the programs that make pages of it.
func (o *options) findInputs(corpus, folders string) (err error) {
	if o.folders, err = foldersIn(corpus, cmp.Or(folders, searchedFolders)); err != nil {
		return err
	}
	if o.has("index") {
		if o.indexed, err = foldersIn(corpus, cmp.Or(folders, indexedFolders)); err != nil {
			return err
		}
	}
	if o.has("office") {
		if o.notes, err = realFolder(filepath.Join(corpus, "notes")); err != nil {
			return fmt.Errorf("%w; check -corpus, or leave office out with -only", err)
		}
	}
	if o.has("ocr") {
		if o.pdfs, err = realFolder(filepath.Join(corpus, "pdf")); err != nil {
			return fmt.Errorf("%w; check -corpus, or leave ocr out with -only", err)
		}
		if _, err := exec.LookPath("pdftoppm"); err != nil {
			return fmt.Errorf("%w; install poppler-utils, or leave ocr out with -only", err)
		}
	}
	return nil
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
