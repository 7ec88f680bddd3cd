package service

import (
	"fmt"
	"testing"

	"google.golang.org/protobuf/reflect/protoreflect"

	"garage/internal/api"
	"garage/internal/corpus"
	"garage/internal/ingest"
)

func sameNames[Ours interface {
	~uint8
	fmt.Stringer
}, Theirs interface {
	~int32
	protoreflect.Enum
}](t *testing.T) {
	t.Helper()
	for n := range 20 {
		if ours, theirs := Ours(n).String(), api.Word(Theirs(n)); ours != theirs {
			t.Errorf("%T(%d) is %q, but %q in the API", Ours(n), n, ours, theirs)
		}
	}
}

func TestEnumsHaveTheSameNumbersInTheAPI(t *testing.T) {
	sameNames[corpus.Outcome, api.Outcome](t)
	sameNames[corpus.Class, api.CorpusClass](t)
	sameNames[corpus.Trust, api.TrustTier](t)
	sameNames[corpus.CommentKind, api.CommentKind](t)
	for state, want := range map[ingest.State]string{
		ingest.Stored: "stored", ingest.Offline: "offline", ingest.Skipped: "skipped", ingest.Gone: "gone",
		ingest.NotScanned: "not_scanned", ingest.NoSource: "no_source", ingest.Missing: "missing",
	} {
		if got := api.Word(api.LocationState(state)); got != want {
			t.Errorf("%s is %s in the API", want, got)
		}
	}
}
