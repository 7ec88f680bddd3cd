package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"garage/internal/api"
	"garage/internal/service"
)

// atLocation adapts a call that takes the command's one PATH or URI.
func atLocation[R any](call func(context.Context, *service.Client, string) (R, error)) func(context.Context, *service.Client, []string) (R, error) {
	return func(ctx context.Context, client *service.Client, args []string) (response R, err error) {
		location, err := locationOf(args[0])
		if err != nil {
			return response, err
		}
		return call(ctx, client, location)
	}
}

func showCommand() *cobra.Command {
	command := &cobra.Command{Use: "show PATH|URI", Short: "Print a document's text and what is known about it", Args: needs(1, 1, "one path or URI")}
	return calling(command, atLocation(func(ctx context.Context, client *service.Client, location string) (*api.GetDocumentResponse, error) {
		return client.GetDocument(ctx, &api.GetDocumentRequest{Location: location})
	}), func(out *printer, response *api.GetDocumentResponse) {
		document := response.GetDocument()
		out.line("%s", out.paint(bold, document.GetTitle()))
		out.line("%s", out.paint(pathStyle, api.Where(document.GetPath(), document.GetMember())))
		facts := []string{document.GetMediaType(), api.Word(document.GetCorpusClass()), api.Word(document.GetTrustTier()), localTime(document.GetDate())}
		for _, author := range document.GetAuthors() {
			facts = append(facts, "by "+author.GetName())
		}
		if versions := len(document.GetVersions()); versions > 1 {
			facts = append(facts, plural(int32(versions), "version"))
		}
		if comments := len(document.GetComments()); comments > 0 {
			facts = append(facts, plural(int32(comments), "comment"))
		}
		if document.GetOffline() {
			facts = append(facts, "offline")
		}
		out.line("%s", out.paint(faint, strings.Join(facts, " · ")))
		if document.GetReason() != "" {
			out.line("%s: %s", api.Word(document.GetOutcome()), safe(document.GetReason()))
		}
		if text := strings.TrimRight(document.GetText(), "\n"); text != "" {
			out.line("\n%s", safeExcept(text, "\n\t\f"))
		}
	})
}

func whyCommand() *cobra.Command {
	command := &cobra.Command{Use: "why PATH|URI", Short: "Explain what became of a file, or why it is missing", Args: needs(1, 1, "one path or URI")}
	return calling(command, atLocation(func(ctx context.Context, client *service.Client, location string) (*api.ExplainResponse, error) {
		return client.Explain(ctx, &api.ExplainRequest{Location: location})
	}), func(out *printer, response *api.ExplainResponse) {
		verdict := api.Word(response.GetState())
		if response.GetState() == api.LocationState_LOCATION_STATE_STORED {
			verdict = cmp.Or(api.Word(response.GetItem().GetOutcome()), verdict)
		}
		out.line("%s: %s", out.paint(bold, verdict), safe(response.GetExplanation()))
		if response.GetSource() != "" {
			out.line("source: %s", safe(response.GetSource()))
		}
		if item := response.GetItem(); item.GetOutcome() == api.Outcome_OUTCOME_FAILED && item.GetRetryTime() != nil {
			out.line("next try: when it changes, or from %s", localTime(item.GetRetryTime()))
		}
	})
}

func outcomesCommand() *cobra.Command {
	request := new(api.ListOutcomesRequest)
	command := &cobra.Command{Use: "outcomes", Short: "List what became of each file", Args: needs(0, 0, "no arguments")}
	flags := command.Flags()
	flags.Var(enumFlag[api.Outcome]{&request.Outcome}, "outcome", "only indexed, no_text, rejected, failed, encrypted, placeholder, unsupported or waiting")
	flags.StringVar(&request.Source, "source", "", "only the source with this `name`")
	flags.Int32Var(&request.Limit, "limit", 0, "how many to list (default: all)")
	flags.Int32Var(&request.Offset, "offset", 0, "how many to skip")
	return calling(command, func(ctx context.Context, client *service.Client, _ []string) (*api.ListOutcomesResponse, error) {
		return client.ListOutcomes(ctx, request)
	}, func(out *printer, response *api.ListOutcomesResponse) {
		for _, item := range response.GetOutcomes() {
			row := fmt.Sprintf("%-11s  %s  %s", api.Word(item.GetOutcome()), safe(api.Where(item.GetPath(), item.GetMember())), out.paint(faint, item.GetReason()))
			out.line("%s", strings.TrimRight(row, " "))
		}
		if shown := len(response.GetOutcomes()); shown < int(response.GetTotal()) {
			out.line("%s", out.paint(faint, fmt.Sprintf("%d of %d", shown, response.GetTotal())))
		}
	})
}
