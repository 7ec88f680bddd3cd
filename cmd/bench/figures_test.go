package main

import (
	"maps"
	"strings"
	"testing"
	"time"
)

func TestPercentile(t *testing.T) {
	for percent, want := range map[float64]time.Duration{0: 100, 50: 250, 75: 325, 100: 400} {
		if got := (timings{400, 100, 300, 200}).percentile(percent); got != want {
			t.Errorf("p%v is %v, want %v", percent, got, want)
		}
	}
	if got := (timings{7}).median(); got != 7 {
		t.Errorf("the median of one is %v", got)
	}
}

func TestTableSetsFiguresSideBySide(t *testing.T) {
	results := &table{method: "How."}
	results.add("notes", "time", inSeconds, 2)
	results.add("notes", "memory", inMegabytes, unavailable)
	results.add("notes", "opened", asCount, 0)
	results.add("notes", "time", inSeconds, 9)
	results.add("notes", "memory", inMegabytes, unavailable)
	want := `How.

|  |  | Garage | Recoll | Recoll / Garage |
| --- | --- | ---: | ---: | ---: |
| notes | time | 2.000 s | 9.000 s | 4.50 |
| notes | memory | unavailable | unavailable |  |
| notes | opened | 0 |  |  |
`
	if got := results.markdown(true); got != want {
		t.Errorf("got\n%s", got)
	}
	if got := results.markdown(false); strings.Contains(got, "Recoll") || !strings.Contains(got, "| time | 2.000 s |\n") {
		t.Errorf("without the peer, got\n%s", got)
	}
}

func TestFamilyHasOnlyDescendants(t *testing.T) {
	got := family(5, map[int]int{5: 1, 6: 1, 9: 5, 3: 9, 2: 3, 7: 6})
	if want := map[int]bool{5: true, 9: true, 3: true, 2: true}; !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestOpenedFilesMustBeReported(t *testing.T) {
	if got, err := openedFiles([]byte(`{"progress":{"files":5,"openedFiles":2}}`)); got != 2 {
		t.Errorf("got %d, %v", got, err)
	}
	_, err := openedFiles([]byte(`{}`))
	wantError(t, err, "no files")
}

func TestAFailedProgramGivesItsLastWords(t *testing.T) {
	_, _, err := program{args: []string{"sh", "-c", "echo first >&2; echo last >&2; exit 3"}}.run(t.Context())
	wantError(t, err, "exit status 3: last")
}
