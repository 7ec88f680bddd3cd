package main

import (
	"context"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	"garage/internal/api"
	"garage/internal/service"
)

func forgetCommand() *cobra.Command {
	command := &cobra.Command{Use: "forget PATH|URI", Short: "Purge a file or folder with its history, and keep it out"}
	list := command.Flags().Bool("list", false, "list what is kept out")
	undo := command.Flags().Bool("undo", false, "index it again")
	command.MarkFlagsMutuallyExclusive("list", "undo")
	command.Args = func(command *cobra.Command, args []string) error {
		if *list {
			return needs(0, 0, "no path with --list")(command, args)
		}
		return needs(1, 1, "one path or URI")(command, args)
	}
	change := atLocation(func(ctx context.Context, client *service.Client, location string) (proto.Message, error) {
		if *undo {
			return client.Unforget(ctx, &api.UnforgetRequest{Location: location})
		}
		return client.Forget(ctx, &api.ForgetRequest{Location: location})
	})
	return calling(command, func(ctx context.Context, client *service.Client, args []string) (proto.Message, error) {
		if *list {
			return client.ListForgotten(ctx, new(api.ListForgottenRequest))
		}
		return change(ctx, client, args)
	}, func(out *printer, response proto.Message) {
		switch response := response.(type) {
		case *api.ListForgottenResponse:
			for _, forgotten := range response.GetForgotten() {
				if forgotten.GetMember() == "" {
					out.line("%s", safe(forgotten.GetPath()))
				} else {
					out.line("%s", forgotten.GetUri())
				}
			}
		case *api.ForgetResponse:
			out.line("Purged %s. It stays out until `garage forget --undo`.", plural(response.GetPurged(), "item"))
		default:
			out.line("It is no longer kept out.")
		}
	})
}
