// Command garage is the CLI and the daemon: flags in, one service call, text out.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"connectrpc.com/connect"
	"github.com/spf13/cobra"

	"garage/extract"
	"garage/extract/worker"
)

const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

func main() {
	if worker.Asked() {
		worker.Serve(extract.Extract, nil)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx))
}

func run(ctx context.Context) int {
	root := &cobra.Command{
		Use: "garage", Short: "One search box over your files, on your own machine",
		SilenceErrors: true, SilenceUsage: true,
	}
	root.AddCommand(serveCommand(), indexCommand(), searchCommand(), showCommand(), outcomesCommand(), whyCommand(),
		statusCommand(), sourceCommand(), forgetCommand(), configCommand(), openCommand())
	started := false
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		err := command.ValidateFlagGroups()
		started = err == nil
		return err
	}

	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "garage: interrupted")
		return exitInterrupted
	case !started:
		fmt.Fprintf(os.Stderr, "garage: %s (see `%s --help`)\n", oneLine(err.Error()), command.CommandPath())
		return exitUsage
	}
	message := err.Error()
	if remote, ok := errors.AsType[*connect.Error](err); ok {
		message = remote.Message()
	}
	fmt.Fprintln(os.Stderr, "garage:", oneLine(message))
	return exitFailure
}

func oneLine(text string) string { return safe(strings.Join(strings.Fields(text), " ")) }
