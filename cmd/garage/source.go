package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"garage/internal/api"
	"garage/internal/corpus"
	"garage/internal/service"
)

func sourceCommand() *cobra.Command {
	return group("source", "Add, list, change and remove the folders that are indexed",
		sourceAddCommand(), sourceListCommand(), sourceSetCommand(), sourceRemoveCommand())
}

// settingsFlags returns a function that gives the flags that were used, or nil if none was.
func settingsFlags(command *cobra.Command) func() *api.SourceSettings {
	flags := command.Flags()
	name := flags.String("name", "", "the source's `name` (default: that of its folder)")
	encoding := flags.String("encoding", "", "the `encoding` of text that is not UTF-8, such as shift_jis")
	gate := flags.Bool("quality-gate", true, "keep out logs, dumps and minified bundles")
	return func() *api.SourceSettings {
		var settings *api.SourceSettings
		use := func(flag string) bool {
			if flags.Changed(flag) && settings == nil {
				settings = new(api.SourceSettings)
			}
			return flags.Changed(flag)
		}
		if use("name") {
			settings.Name = new(corpus.Printable(*name))
		}
		if use("encoding") {
			settings.Encoding = new(corpus.Printable(*encoding))
		}
		if use("quality-gate") {
			settings.QualityGate = gate
		}
		return settings
	}
}

func sourceRef(arg string) (*api.SourceRef, error) {
	location, err := locationOf(arg)
	return &api.SourceRef{Name: corpus.Printable(arg), Location: location}, err
}

func nextStep(scanning bool) string {
	if scanning {
		return "The daemon is scanning it."
	}
	return "`garage index` or `garage serve` scans it."
}

func sourceAddCommand() *cobra.Command {
	command := &cobra.Command{Use: "add PATH", Short: "Add a folder or a file", Args: needs(1, 1, "one path")}
	settings := settingsFlags(command)
	return calling(command, atLocation(func(ctx context.Context, client *service.Client, location string) (*api.AddSourceResponse, error) {
		return client.AddSource(ctx, &api.AddSourceRequest{Location: location, Settings: settings()})
	}), func(out *printer, response *api.AddSourceResponse) {
		source := response.GetSource()
		if response.GetAdded() {
			out.line("Added %s as %q. %s", safe(source.GetPath()), source.GetName(), nextStep(response.GetScanning()))
		} else {
			out.line("The source %q (%s) already covers it.", source.GetName(), safe(source.GetPath()))
		}
	})
}

func sourceListCommand() *cobra.Command {
	command := &cobra.Command{Use: "list", Short: "List the sources", Args: needs(0, 0, "no arguments")}
	return calling(command, func(ctx context.Context, client *service.Client, _ []string) (*api.ListSourcesResponse, error) {
		return client.ListSources(ctx, new(api.ListSourcesRequest))
	}, func(out *printer, response *api.ListSourcesResponse) { showSources(out, response.GetSources()) })
}

func sourceSetCommand() *cobra.Command {
	command := &cobra.Command{Use: "set NAME|PATH", Short: "Change a source's settings", Args: needs(1, 1, "one source")}
	settings := settingsFlags(command)
	command.MarkFlagsOneRequired("name", "encoding", "quality-gate")
	return calling(command, func(ctx context.Context, client *service.Client, args []string) (*api.UpdateSourceResponse, error) {
		ref, err := sourceRef(args[0])
		if err != nil {
			return nil, err
		}
		return client.UpdateSource(ctx, &api.UpdateSourceRequest{Source: ref, Settings: settings()})
	}, func(out *printer, response *api.UpdateSourceResponse) {
		out.line("Changed %q. %s", response.GetSource().GetName(), nextStep(response.GetScanning()))
	})
}

func sourceRemoveCommand() *cobra.Command {
	command := &cobra.Command{Use: "remove NAME|PATH", Short: "Remove a source and purge what was indexed from it; its files stay", Args: needs(1, 1, "one source")}
	yes := command.Flags().BoolP("yes", "y", false, "do not ask, even if earlier versions or offline text would be lost")
	return calling(command, func(ctx context.Context, client *service.Client, args []string) (*api.RemoveSourceResponse, error) {
		ref, err := sourceRef(args[0])
		if err == nil && !*yes {
			var preview *api.RemoveSourceResponse
			if preview, err = client.RemoveSource(ctx, &api.RemoveSourceRequest{Source: ref, DryRun: true}); err == nil {
				err = confirmLoss(ctx, preview)
			}
		}
		if err != nil {
			return nil, err
		}
		return client.RemoveSource(ctx, &api.RemoveSourceRequest{Source: ref})
	}, func(out *printer, response *api.RemoveSourceResponse) {
		out.line("Removed %q and its %s.", response.GetSource().GetName(), plural(response.GetSource().GetFound(), "item"))
	})
}

// confirmLoss asks only where indexing the folder again would not bring everything back.
func confirmLoss(ctx context.Context, preview *api.RemoveSourceResponse) error {
	var losses []string
	if versions := preview.GetEarlierVersions(); versions > 0 {
		losses = append(losses, plural(versions, "earlier version")+" of its documents")
	}
	if len(preview.GetSource().GetOffline()) > 0 {
		losses = append(losses, "the text of what is offline")
	}
	if losses == nil {
		return nil
	}
	warning := fmt.Sprintf("removing %q loses %s", preview.GetSource().GetName(), strings.Join(losses, " and "))
	if terminalOf(os.Stdin).width == 0 {
		return errors.New(warning + "; add --yes to go ahead")
	}
	fmt.Fprint(os.Stderr, "garage: ", warning, ". Go ahead? [y/N] ")
	answers := make(chan string, 1)
	go func() {
		answer, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		answers <- strings.ToLower(strings.TrimSpace(answer))
	}()
	select {
	case answer := <-answers:
		if answer == "y" || answer == "yes" {
			return nil
		}
	case <-ctx.Done():
	}
	return errors.New("nothing was removed")
}
