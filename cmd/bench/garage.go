package main

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"garage/internal/api"
	"garage/internal/api/apiconnect"
)

// garageJSON also reads a binary that is newer than this program.
var garageJSON = protojson.UnmarshalOptions{DiscardUnknown: true}

var daemonOrigin = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)

type garage struct{ binary, home, folder string }

func (g garage) command(args ...string) program {
	return program{append([]string{g.binary}, args...), []string{"GARAGE_HOME=" + g.home}}
}

// ask runs a command, and reads its JSON into reply.
func (g garage) ask(ctx context.Context, reply proto.Message, args ...string) error {
	output, _, err := g.command(append(args, "--json")...).run(ctx)
	if err != nil {
		return err
	}
	if err := garageJSON.Unmarshal(output, reply); err != nil {
		return fmt.Errorf("reading garage %s: %w", args[0], err)
	}
	return nil
}

func (g garage) status(ctx context.Context) (*api.GetStatusResponse, error) {
	status := new(api.GetStatusResponse)
	if err := g.ask(ctx, status, "status"); err != nil {
		return nil, err
	} else if status.GetDatabase() != api.DatabaseState_DATABASE_STATE_READY {
		return nil, fmt.Errorf("the database is not ready: %s", status.GetProblem())
	}
	return status, nil
}

func (g garage) create(ctx context.Context) error {
	_, err := g.status(ctx)
	return err
}

func (g garage) indexer() program { return g.command("index", "--quick", "--json", g.folder) }

func (g garage) documents(ctx context.Context) (indexed int, err error) {
	status, err := g.status(ctx)
	for _, source := range status.GetSources() {
		for _, count := range source.GetOutcomes() {
			if count.GetOutcome() == api.Outcome_OUTCOME_INDEXED {
				indexed += int(count.GetCount())
			}
		}
	}
	return indexed, err
}

func (garage) anyOf(words string) string { return words }

type garageDaemon struct {
	*conversation
	client apiconnect.GarageServiceClient
}

func (g garage) open(ctx context.Context) (searcher, error) {
	serving, err := g.command("serve", "--listen", "127.0.0.1:0").converse(ctx)
	if err != nil {
		return nil, err
	}
	daemon := &garageDaemon{conversation: serving}
	if err := daemon.connect(ctx, g.home); err != nil {
		return nil, serving.explain(fmt.Errorf("starting the daemon: %w", err))
	}
	return daemon, nil
}

// connect waits for the scan that a daemon begins with.
func (d *garageDaemon) connect(ctx context.Context, home string) error {
	began := time.Now()
	greeting, err := bufio.NewReader(d.output).ReadString('\n')
	origin := daemonOrigin.FindString(greeting)
	if err != nil || origin == "" {
		return fmt.Errorf("it printed no address, but %q", greeting)
	}
	token, err := os.ReadFile(filepath.Join(home, "token"))
	if err != nil {
		return err
	}
	d.client = apiconnect.NewGarageServiceClient(&http.Client{Transport: new(http.Transport)}, origin, bearer(strings.TrimSpace(string(token))))
	return poll(ctx, 20*time.Millisecond, 10*time.Minute, func() (bool, error) {
		status, err := d.client.GetStatus(ctx, new(api.GetStatusRequest))
		// Progress is also unset just before that scan, so look for its run as well.
		for _, source := range status.GetSources() {
			if runs := source.GetRuns(); len(runs) > 0 && runs[0].GetEndTime().AsTime().After(began) {
				return status.GetProgress() == nil, nil
			}
		}
		return false, err
	})
}

func bearer(token string) connect.Option {
	return connect.WithInterceptors(connect.UnaryInterceptorFunc(func(next connect.UnaryFunc) connect.UnaryFunc {
		return func(ctx context.Context, request connect.AnyRequest) (connect.AnyResponse, error) {
			request.Header().Set("Authorization", "Bearer "+token)
			return next(ctx, request)
		}
	}))
}

func (d *garageDaemon) search(ctx context.Context, query string) (answer, error) {
	began := time.Now()
	response, err := d.client.Search(ctx, &api.SearchRequest{Query: query, Limit: hitsWanted, Mode: api.SearchMode_SEARCH_MODE_KEYWORD})
	found := answer{elapsed: time.Since(began), hits: len(response.GetHits())}
	if err != nil {
		return found, d.explain(fmt.Errorf("searching for %q: %w", query, err))
	}
	for _, hit := range response.GetHits() {
		found.paths = append(append(found.paths, hit.GetPath()), hit.GetAlsoAt()...)
	}
	return found, nil
}
