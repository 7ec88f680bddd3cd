package main

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	folder, err := realFolder(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if err := writeText(filepath.Join(folder, name), text); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

const threeQueries = `{"_id":"1","text":"one"}` + "\n" + `{"_id":"2","text":"two"}` + "\n" + `{"_id":"3","text":"three"}`

func TestOnlyQueriesWithARelevantDocumentAreJudged(t *testing.T) {
	for _, judgments := range []string{"qrels.tsv", "qrels/test.tsv"} {
		got, err := readJudgedQueries(folderWith(t, map[string]string{
			"queries.jsonl": threeQueries,
			judgments:       "query-id\tcorpus-id\tscore\r\n1\ta\t2\r\n1\tb\t0\r\n2\ta\t-1\r\n",
		}))
		if want := []judgedQuery{{"one", map[string]float64{"a.txt": 2}}}; err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v, want %v", judgments, got, err, want)
		}
	}
}

func TestBadCollectionsAreExplained(t *testing.T) {
	for _, c := range []struct{ queries, judgments, want string }{
		{threeQueries, "1\ta\t1\n1\tb", "line 2"},
		{threeQueries, "9\ta\t1", "lacks 1"},
		{threeQueries, "1\ta\t0", "no document relevant"},
		{threeQueries + "{", "1\ta\t1", "record 4"},
		{threeQueries + `{"_id":"1"}`, "1\ta\t1", "repeated"},
	} {
		_, err := readJudgedQueries(folderWith(t, map[string]string{"queries.jsonl": c.queries, "qrels.tsv": c.judgments}))
		wantError(t, err, c.want)
	}
}

func TestADocumentStaysInItsFolder(t *testing.T) {
	collection, folder := folderWith(t, map[string]string{"corpus.jsonl": `{"_id":"a/b","title":"Title","text":"Text"}`}), t.TempDir()
	if err := writeDocuments(collection, folder); err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(filepath.Join(folder, "a%2Fb.txt")); string(got) != "Title\n\nText\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestRetrievalIsACollectionOrAFolderOfThem(t *testing.T) {
	parent := folderWith(t, map[string]string{"one/corpus.jsonl": "", "other/notes.txt": ""})
	want := []string{filepath.Join(parent, "one")}
	for _, dir := range []string{parent, want[0]} {
		if got, err := findCollections(dir); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", dir, got, err)
		}
	}
}
