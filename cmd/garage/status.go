package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"garage/internal/api"
	"garage/internal/service"
)

func statusCommand() *cobra.Command {
	var problem string
	command := &cobra.Command{
		Use: "status", Short: "Show the daemon, the database and each source", Args: needs(0, 0, "no arguments"),
		PostRunE: func(*cobra.Command, []string) error {
			if problem != "" {
				return errors.New(problem)
			}
			return nil
		},
	}
	return calling(command, func(ctx context.Context, client *service.Client, _ []string) (*api.GetStatusResponse, error) {
		status, err := client.GetStatus(ctx, new(api.GetStatusRequest))
		problem = status.GetProblem()
		return status, err
	}, showStatus)
}

func showStatus(out *printer, status *api.GetStatusResponse) {
	if status.GetUrl() == "" {
		out.line("daemon:   not running")
	} else {
		out.line("daemon:   running at %s", status.GetUrl())
	}
	if out.line("database: %s", strings.ReplaceAll(api.Word(status.GetDatabase()), "_", " ")); status.GetProblem() != "" {
		return
	}
	if status.GetProgress() != nil {
		out.line("scanning: %s", progressLine(status.GetProgress(), 200))
	}
	if waiting := status.GetWaitingForOcr(); waiting > 0 {
		out.line("OCR:      %s", api.WaitingOf(waiting))
	}
	out.line("")
	showSources(out, status.GetSources())
	for _, notice := range status.GetNotices() {
		out.line("\n%s", out.paint(highlight, notice))
	}
}

func showSources(out *printer, sources []*api.Source) {
	if len(sources) == 0 {
		out.line("There are no sources. Add one with `garage source add FOLDER`.")
	}
	for _, source := range sources {
		facts := []string{fmt.Sprintf("%d found", source.GetFound())}
		for _, count := range source.GetOutcomes() {
			facts = append(facts, fmt.Sprintf("%d %s", count.GetCount(), api.Word(count.GetOutcome())))
		}
		if len(source.GetOffline()) > 0 {
			facts = append(facts, fmt.Sprintf("%s offline", plural(int32(len(source.GetOffline())), "path")))
		}
		if source.GetEncoding() != "" {
			facts = append(facts, "encoding "+source.GetEncoding())
		}
		if !source.GetQualityGate() {
			facts = append(facts, "quality gate off")
		}
		out.line("%s  %s", out.paint(bold, source.GetName()), out.paint(pathStyle, source.GetPath()))
		out.line("  %s", safe(strings.Join(facts, ", ")))
		if runs := source.GetRuns(); len(runs) > 0 {
			out.line("  %s", out.paint(faint, "last scan "+localTime(runs[0].GetEndTime())+", "+describeRun(runs[0])))
		}
	}
}
