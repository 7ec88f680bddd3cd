package main

import (
	"context"

	"github.com/spf13/cobra"

	"garage/internal/api"
	"garage/internal/corpus"
	"garage/internal/service"
)

func configCommand() *cobra.Command {
	return group("config", "Read and change the settings", configGetCommand(), configSetCommand())
}

func configGetCommand() *cobra.Command {
	request := new(api.GetSettingsRequest)
	command := &cobra.Command{Use: "get [KEY]", Short: "Print one setting, or all", Args: needs(0, 1, "at most one key")}
	return calling(command, func(ctx context.Context, client *service.Client, args []string) (*api.GetSettingsResponse, error) {
		if len(args) == 1 {
			request.Key = corpus.Printable(args[0])
		}
		return client.GetSettings(ctx, request)
	}, func(out *printer, response *api.GetSettingsResponse) {
		for _, setting := range response.GetSettings() {
			if request.GetKey() == "" {
				out.line("%s = %s", setting.GetKey(), safe(setting.GetValue()))
			} else {
				out.line("%s", safe(setting.GetValue()))
			}
		}
	})
}

func configSetCommand() *cobra.Command {
	command := &cobra.Command{Use: "set KEY VALUE", Short: "Change a setting", Args: needs(2, 2, "a key and a value")}
	return calling(command, func(ctx context.Context, client *service.Client, args []string) (*api.SetSettingResponse, error) {
		return client.SetSetting(ctx, &api.SetSettingRequest{Key: corpus.Printable(args[0]), Value: corpus.Printable(args[1])})
	}, func(out *printer, response *api.SetSettingResponse) {
		if response.GetNeedsRestart() {
			out.line("Saved. Restart the daemon to apply it.")
		}
	})
}
