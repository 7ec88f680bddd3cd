package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"garage/internal/api"
	"garage/internal/service"
)

func indexCommand() *cobra.Command {
	request := new(api.IndexRequest)
	command := &cobra.Command{Use: "index [PATH...]", Short: "Add folders, and scan every source once"}
	command.Flags().BoolVar(&request.Quick, "quick", false, "return as soon as the text is searchable, without waiting for OCR")
	command.Flags().BoolVar(&request.AcceptVolumes, "accept-volumes", false, "index what is now at an offline path in place of what was there")
	return calling(command, func(ctx context.Context, client *service.Client, args []string) (last *api.IndexResponse, err error) {
		if request.Locations, err = locationsOf(args); err != nil {
			return nil, err
		}
		stream, err := client.Index(ctx, request)
		if err != nil {
			return nil, err
		}
		defer stream.Close()
		screen := terminalOf(os.Stderr)
		for stream.Receive() {
			if last = stream.Msg(); screen.width > 0 {
				fmt.Fprint(os.Stderr, "\r", progressLine(last.GetProgress(), screen.width-1), "\x1b[K")
			}
		}
		if screen.width > 0 {
			fmt.Fprint(os.Stderr, "\r\x1b[K")
		}
		return last, stream.Err()
	}, showIndexed)
}

func showIndexed(out *printer, response *api.IndexResponse) {
	var notIndexed int32
	for _, run := range response.GetRuns() {
		out.line("%s: %s", out.paint(bold, run.GetSource()), describeRun(run))
		notIndexed += run.GetNotIndexed()
	}
	for _, offline := range response.GetOffline() {
		out.line("%s is offline: %s", safe(offline.GetPath()), safe(offline.GetReason()))
	}
	if read := response.GetReadByOcr(); read > 0 {
		out.line("OCR then read %s; `garage status` has the new totals.", plural(read, "file"))
	}
	if waiting := response.GetWaitingForOcr(); waiting > 0 {
		out.line("%s. %s", api.WaitingOf(waiting), safe(cmp.Or(response.GetOcrProblem(), "`garage index` or the daemon reads them.")))
	}
	if out.line("Done in %.1f s.", response.GetProgress().GetElapsedSeconds()); notIndexed > 0 {
		out.line("`garage outcomes` lists what was not indexed, and why.")
	}
}

func describeRun(run *api.Run) string {
	return fmt.Sprintf("%d found: %d indexed, %d unchanged, %d not indexed; %d gone",
		run.GetFound(), run.GetIndexed(), run.GetUnchanged(), run.GetNotIndexed(), run.GetGone())
}

const barCells = 20

// progressLine fits in width columns.
func progressLine(progress *api.Progress, width int) string {
	done, total, elapsed := progress.GetFiles(), progress.GetTotalFiles(), max(progress.GetElapsedSeconds(), 0.001)
	rate := fmt.Sprintf("%.0f files/s  %.0f MB/s", float32(done)/elapsed, float32(progress.GetBytesRead())/1e6/elapsed)
	if progress.GetPhase() == api.Phase_PHASE_OCR {
		rate = fmt.Sprintf("OCR %.1f files/s", float32(done)/elapsed)
	}
	line := fmt.Sprintf("%s  %s", plural(done, "file"), rate)
	switch {
	case progress.GetPhase() == api.Phase_PHASE_WAITING:
		line = "waiting for another scan to finish"
	case progress.GetPhase() == api.Phase_PHASE_FINISHING || progress.GetPhase() == api.Phase_PHASE_DONE:
		line = plural(done, "file") + "  finishing"
	case total > 0 && done > 0:
		filled := int(int64(barCells) * int64(done) / int64(total))
		left := time.Duration(float64(elapsed) * float64(total-done) / float64(done) * float64(time.Second))
		line = fmt.Sprintf("[%s%s] %d/%d  %s  %s left",
			strings.Repeat("#", filled), strings.Repeat("-", barCells-filled), done, total, rate, left.Round(time.Second))
	}
	return line[:min(len(line), width)]
}
