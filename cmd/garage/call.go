package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"garage/internal/api"
	"garage/internal/config"
	"garage/internal/corpus"
	"garage/internal/service"
)

func newLog(level slog.Level) *slog.Logger {
	return slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
}

// withClient runs use with the daemon's service or, if none runs, one in this process.
func withClient(ctx context.Context, use func(*service.Client) error) error {
	home, err := config.FindHome()
	if err != nil {
		return err
	}
	client, err := service.Connect(ctx, home, newLog(slog.LevelWarn))
	if err != nil {
		return err
	}
	return errors.Join(use(client), client.Close())
}

// calling makes the command call the service and print the response, as text or with --json as protobuf JSON.
func calling[R proto.Message](
	command *cobra.Command,
	call func(ctx context.Context, client *service.Client, args []string) (R, error),
	show func(*printer, R),
) *cobra.Command {
	asJSON := command.Flags().Bool("json", false, "print the response as JSON")
	command.RunE = func(command *cobra.Command, args []string) error {
		// The service is closed before anything is printed, so that a pager does not keep it running.
		var response R
		err := withClient(command.Context(), func(client *service.Client) (err error) {
			response, err = call(command.Context(), client, args)
			return err
		})
		if err != nil {
			return err
		}
		out := &printer{Writer: bufio.NewWriter(os.Stdout), terminal: terminalOf(os.Stdout)}
		if *asJSON {
			err = printJSON(out, response)
		} else {
			show(out, response)
		}
		return cmp.Or(err, out.Flush())
	}
	return command
}

// printJSON indents through encoding/json, because protojson varies its spacing on purpose.
func printJSON(out *printer, message proto.Message) error {
	encoded, err := api.JSON.Marshal(message)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(json.RawMessage(encoded))
}

// locationOf turns an argument into a URI, which can carry a name that is not UTF-8.
// It also takes a member as results print it.
func locationOf(arg string) (string, error) {
	if corpus.IsURI(arg) {
		return corpus.Printable(arg), nil
	} else if arg == "" {
		return "", errors.New("a path is empty")
	}
	names := []string{arg}
	if _, err := os.Lstat(arg); err != nil {
		names = strings.Split(arg, api.Inside)
	}
	path, err := filepath.Abs(names[0])
	return corpus.Location{Path: path, Members: names[1:]}.URI(), err
}

func locationsOf(args []string) ([]string, error) {
	locations := make([]string, len(args))
	for i, arg := range args {
		var err error
		if locations[i], err = locationOf(arg); err != nil {
			return nil, err
		}
	}
	return locations, nil
}

// needs checks the number of arguments, and names them if it is wrong. A most of -1 is no limit.
func needs(least, most int, what string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("%s takes %s", command.Name(), what)
		}
		return nil
	}
}

// group is a command that only holds others.
func group(name, summary string, commands ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{Use: name, Short: summary, Args: cobra.NoArgs, RunE: func(c *cobra.Command, _ []string) error { return c.Help() }}
	command.AddCommand(commands...)
	return command
}

// enumFlag is a flag whose values are those of an API enum.
type enumFlag[E interface {
	~int32
	protoreflect.Enum
}] struct{ value *E }

func (f enumFlag[E]) String() string { return api.Word(*f.value) }

func (f enumFlag[E]) Type() string { return "name" }

func (f enumFlag[E]) Set(word string) error {
	var words []string
	for value := E(1); api.Word(value) != ""; value++ {
		if words = append(words, api.Word(value)); strings.EqualFold(word, api.Word(value)) {
			*f.value = value
			return nil
		}
	}
	return fmt.Errorf("use one of %s", strings.Join(words, ", "))
}
