package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const monitorMethod = " Recoll's figures are two saves in a row under `recollindex -m`, looked for every %s: " +
	"an idle monitor may index a save at once, and then holds the next for its following batch."

// recollPolling is longer than Garage's, because the index is opened anew each time.
const recollPolling = 20 * time.Millisecond

var errNoMonitor = errors.New("its monitor did not run")

// addMonitor puts Recoll's figures beside Garage's, or says why there are none.
func (b *bench) addMonitor(ctx context.Context, folder string, results *table) error {
	progress("saving a file under Recoll's monitor")
	times, err := b.timeMonitoredSaves(ctx, folder)
	if _, late := errors.AsType[outOfPatience](err); late || errors.Is(err, errNoMonitor) {
		results.method += fmt.Sprintf(" Recoll has no figures: %s.", err)
		return nil
	} else if err != nil {
		return err
	}
	results.method += fmt.Sprintf(monitorMethod, recollPolling)
	results.add(saveInPlace.name, "best", inSeconds, slices.Min(times).Seconds())
	results.add(saveInPlace.name, "worst", inSeconds, slices.Max(times).Seconds())
	return nil
}

func (b *bench) timeMonitoredSaves(ctx context.Context, folder string) (timings, error) {
	file, err := newProbe(folder, seeded())
	if err != nil {
		return nil, err
	}
	peer := recoll{filepath.Join(b.scratch, "recoll"), folder}
	if err := peer.create(ctx); err != nil {
		return nil, err
	}
	if _, _, err := peer.indexer().run(ctx); err != nil {
		return nil, err
	}
	// Without -w 0 it would begin by sleeping, and without -n by scanning again.
	monitor, err := peer.command("recollindex", "-m", "-D", "-x", "-n", "-w", "0").start(ctx, nil, nil)
	if err != nil {
		return nil, err
	}
	defer monitor.stop()
	if err := poll(ctx, recollPolling, changePatience, func() (bool, error) { return peer.isMonitoring(monitor) }); err != nil {
		return nil, err
	}
	session, err := peer.session(ctx, helperFollow)
	if err != nil {
		return nil, err
	}
	defer session.stop()
	if err := file.await(ctx, session, recollPolling); err != nil {
		return nil, err
	}
	times := make(timings, 2)
	for i := range times {
		if times[i], err = file.timeChange(ctx, saveInPlace, session, recollPolling); err != nil {
			return nil, err
		}
	}
	return times, nil
}

func (r recoll) isMonitoring(monitor *process) (bool, error) {
	select {
	case <-monitor.exited:
		return false, fmt.Errorf("%w (%s)", errNoMonitor, monitor.ProcessState)
	default:
		status, _ := os.ReadFile(filepath.Join(r.home, "idxstatus.txt")) // It may not be there yet.
		return strings.Contains(string(status), "hasmonitor = 1"), nil
	}
}
