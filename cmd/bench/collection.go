package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// record is a line of a BEIR corpus.jsonl or queries.jsonl.
type record struct {
	ID    string `json:"_id"`
	Title string `json:"title"`
	Text  string `json:"text"`
}

// judgedQuery has at least one relevant document.
type judgedQuery struct {
	text string
	// gains holds the positive scores, by the name of the document's file.
	gains map[string]float64
}

// findCollections returns dir if it is a collection, and otherwise those in it.
func findCollections(dir string) ([]string, error) {
	dir, err := realFolder(dir)
	if err != nil {
		return nil, fmt.Errorf("%w; check -retrieval", err)
	}
	for _, pattern := range []string{"corpus.jsonl", "*/corpus.jsonl"} {
		if found, _ := fs.Glob(os.DirFS(dir), pattern); len(found) > 0 {
			for i, corpus := range found {
				found[i] = filepath.Join(dir, filepath.Dir(corpus))
			}
			return found, nil
		}
	}
	return nil, fmt.Errorf("neither %s nor a folder in it has a corpus.jsonl; check -retrieval", dir)
}

func documentName(id string) string { return url.PathEscape(id) + ".txt" }

// writeDocuments makes folder, with one file for each document of the collection.
func writeDocuments(collection, folder string) error {
	// Dates break ties, so differing ones would change the score from run to run.
	date := time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)
	return eachRecord(filepath.Join(collection, "corpus.jsonl"), func(document record) error {
		path := filepath.Join(folder, documentName(document.ID))
		if err := writeText(path, document.Title+"\n\n"+document.Text+"\n"); err != nil {
			return err
		}
		return os.Chtimes(path, date, date)
	})
}

func eachRecord(path string, use func(record) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	decoder, seen := json.NewDecoder(file), map[string]bool{}
	for {
		var next record
		if err := decoder.Decode(&next); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s, record %d: %w", path, len(seen)+1, err)
		} else if next.ID == "" || seen[next.ID] {
			return fmt.Errorf("%s, record %d: its _id is missing or repeated", path, len(seen)+1)
		}
		seen[next.ID] = true
		if err := use(next); err != nil {
			return err
		}
	}
}

func readJudgedQueries(collection string) ([]judgedQuery, error) {
	gains, err := readGains(collection)
	if err != nil {
		return nil, err
	}
	var judged []judgedQuery
	err = eachRecord(filepath.Join(collection, "queries.jsonl"), func(query record) error {
		if gains[query.ID] != nil {
			judged = append(judged, judgedQuery{query.Text, gains[query.ID]})
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case len(gains) == 0:
		return nil, fmt.Errorf("%s judges no document relevant", collection)
	case len(judged) < len(gains):
		return nil, fmt.Errorf("%s: queries.jsonl lacks %d of the judged queries", collection, len(gains)-len(judged))
	}
	return judged, nil
}

// readGains returns the positive scores by query id and file name.
func readGains(collection string) (map[string]map[string]float64, error) {
	path := filepath.Join(collection, "qrels", "test.tsv")
	if _, err := os.Stat(path); err != nil {
		path = filepath.Join(collection, "qrels.tsv")
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	gains := map[string]map[string]float64{}
	for i, line := range strings.Split(strings.TrimSpace(string(content)), "\n") {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if i == 0 && fields[0] == "query-id" {
			continue
		}
		score, err := strconv.Atoi(fields[len(fields)-1])
		if err != nil || len(fields) != 3 {
			return nil, fmt.Errorf("%s, line %d: want a query, a document and a whole score, between tabs", path, i+1)
		}
		if query := fields[0]; score > 0 {
			if gains[query] == nil {
				gains[query] = map[string]float64{}
			}
			gains[query][documentName(fields[1])] = float64(score)
		}
	}
	return gains, nil
}
