package service

import (
	"cmp"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"garage/internal/api"
	"garage/internal/corpus"
)

// The API's enums have the numbers of the corpus's, which a test checks, so a conversion is enough.

func parseLocation(text string) (corpus.Location, error) {
	location, err := corpus.ParseLocation(text)
	if err != nil {
		return location, corpus.Errorf(corpus.Invalid, "%v", err)
	}
	return location, nil
}

// parsePath is parseLocation for what has to be on disk.
func parsePath(text string) (string, error) {
	location, err := parseLocation(text)
	if err == nil && len(location.Members) > 0 {
		err = corpus.Errorf(corpus.Invalid, "%s lies inside a file; name the file itself", text)
	}
	return location.Path, err
}

func memberOf(location corpus.Location) string {
	return corpus.Printable(strings.Join(location.Members, api.Inside))
}

func titleOf(title string, item *corpus.Item) string {
	return corpus.Printable(cmp.Or(title, item.Name()))
}

func timestamp(t time.Time) *timestamppb.Timestamp {
	if t.IsZero() {
		return nil
	}
	return timestamppb.New(t)
}

func outcomeOf(item *corpus.Item) *api.ItemOutcome {
	return &api.ItemOutcome{
		Uri: item.URI(), Path: corpus.Printable(item.Path), Member: memberOf(item.Location),
		Outcome: api.Outcome(item.Outcome), Reason: item.Reason, MediaType: string(item.Type), RetryTime: timestamp(item.RetryAt),
	}
}

func outcomesOf(items []corpus.Item) []*api.ItemOutcome {
	outcomes := make([]*api.ItemOutcome, len(items))
	for i := range items {
		outcomes[i] = outcomeOf(&items[i])
	}
	return outcomes
}

func runOf(run corpus.Run, source string) *api.Run {
	return &api.Run{
		Source: source, StartTime: timestamp(run.Started), EndTime: timestamp(run.Finished), Found: int32(run.Found),
		Unchanged: int32(run.Unchanged), Indexed: int32(run.Indexed), NotIndexed: int32(run.NotIndexed), Gone: int32(run.Gone),
	}
}
