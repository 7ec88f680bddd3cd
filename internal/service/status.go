package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"garage/internal/api"
	"garage/internal/corpus"
	"garage/store"
)

func databaseState(err error) api.DatabaseState {
	switch {
	case err == nil:
		return api.DatabaseState_DATABASE_STATE_READY
	case errors.Is(err, store.ErrNeedsMigration):
		return api.DatabaseState_DATABASE_STATE_NEEDS_MIGRATION
	case errors.Is(err, store.ErrIncompatible):
		return api.DatabaseState_DATABASE_STATE_INCOMPATIBLE
	}
	return api.DatabaseState_DATABASE_STATE_UNREACHABLE
}

// GetStatus reports a database that does not answer as a state, not as an error.
func (s *Service) GetStatus(ctx context.Context, _ *api.GetStatusRequest) (*api.GetStatusResponse, error) {
	if err := mayManage(ctx); err != nil {
		return nil, err
	}
	response := &api.GetStatusResponse{Url: s.url}
	c, err := s.running(ctx)
	if err == nil {
		response.Sources, err = c.describeAll(ctx)
	}
	if err == nil {
		if response.WaitingForOcr, err = c.waitingForOCR(ctx, corpus.OwnerScope, 0); response.GetWaitingForOcr() > 0 && c.ocr.Problem() != "" {
			response.Notices = append(response.Notices, "OCR cannot run: "+c.ocr.Problem())
		}
		if scan := c.scanning.Load(); scan != nil {
			response.Progress = scan.report()
		}
	}
	if response.Database = databaseState(err); err != nil {
		response.Problem = corpus.Printable(err.Error())
	}
	for _, source := range response.GetSources() {
		if reason := source.GetPollingReason(); reason != "" {
			response.Notices = append(response.Notices,
				fmt.Sprintf("%s is polled every %s instead of watched: %s", source.GetName(), s.settings.current().Watch.Poll, reason))
		}
		for _, offline := range source.GetOffline() {
			response.Notices = append(response.Notices, fmt.Sprintf("%s is offline: %s", offline.GetPath(), offline.GetReason()))
		}
	}
	return response, nil
}

func sourceOf(source corpus.Source) *api.Source {
	return &api.Source{Name: source.Name, Path: corpus.Printable(source.Path), Encoding: source.Encoding, QualityGate: source.QualityGate}
}

func (c *core) describeAll(ctx context.Context) ([]*api.Source, error) {
	sources, err := c.store.Sources(ctx)
	if err != nil {
		return nil, err
	}
	return c.describe(ctx, sources...)
}

func (c *core) describe(ctx context.Context, sources ...corpus.Source) ([]*api.Source, error) {
	counts, countsErr := c.store.OutcomeCounts(ctx)
	offline, offlineErr := c.store.Offline(ctx)
	runs, runsErr := c.store.Runs(ctx)
	described := make([]*api.Source, len(sources))
	for i, source := range sources {
		d := sourceOf(source)
		for _, count := range counts {
			if count.Source == source.ID {
				d.Found += int32(count.Count)
				d.Outcomes = append(d.Outcomes, &api.OutcomeCount{Outcome: api.Outcome(count.Outcome), Count: int32(count.Count)})
			}
		}
		for n := range offline {
			if offline[n].Source == source.ID {
				d.Offline = append(d.Offline, outcomeOf(&offline[n]))
			}
		}
		for _, run := range runs {
			if run.Source == source.ID {
				d.Runs = append(d.Runs, runOf(run, source.Name))
			}
		}
		if described[i] = d; c.watcher != nil {
			d.PollingReason = c.watcher.Unwatched(source.Path)
		}
	}
	return described, cmp.Or(countsErr, offlineErr, runsErr)
}
