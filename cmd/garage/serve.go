package main

import (
	"context"
	"fmt"
	"log/slog"
	"os/exec"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"garage/internal/api"
	"garage/internal/config"
	"garage/internal/corpus"
	"garage/internal/service"
	"garage/web"
)

func serveCommand() *cobra.Command {
	daemon := service.Daemon{Log: newLog(slog.LevelInfo), Pages: web.Handler, Ready: func(link string) {
		fmt.Println("Garage is running. Search at", link)
	}}
	command := &cobra.Command{
		Use: "serve [PATH...]", Short: "Add folders, keep every source indexed, and serve the search page and the API",
		RunE: func(command *cobra.Command, args []string) (err error) {
			if daemon.Locations, err = locationsOf(args); err != nil {
				return err
			}
			if daemon.Home, err = config.FindHome(); err != nil {
				return err
			}
			return daemon.Run(command.Context())
		},
	}
	command.Flags().StringVar(&daemon.Listen, "listen", "", "the `address` to listen on (default: server.listen, 127.0.0.1:7717)")
	return command
}

func openCommand() *cobra.Command {
	command := &cobra.Command{Use: "open [QUERY]", Short: "Open the search page in a browser, signed in"}
	onlyPrint := command.Flags().Bool("print", false, "print the link and open nothing")
	return calling(command, func(ctx context.Context, client *service.Client, args []string) (*api.CreateSignInResponse, error) {
		return client.CreateSignIn(ctx, &api.CreateSignInRequest{Query: corpus.Printable(strings.Join(args, " "))})
	}, func(out *printer, response *api.CreateSignInResponse) {
		if out.line("%s", response.GetUrl()); *onlyPrint {
			return
		}
		opener := "xdg-open"
		if runtime.GOOS == "darwin" {
			opener = "open"
		}
		if err := exec.Command(opener, response.GetUrl()).Start(); err != nil {
			note("No browser could be started, so open this link yourself.")
		}
	})
}
