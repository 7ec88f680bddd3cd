package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"garage/internal/api"
	"garage/internal/corpus"
	"garage/internal/service"
)

func searchCommand() *cobra.Command {
	request := new(api.SearchRequest)
	command := &cobra.Command{
		Use: "search QUERY", Short: "Search everything that is indexed", Args: needs(1, -1, "a query"),
		Example: `  garage search tax return
  garage search '"final notice" -draft type:md after:2024'`,
	}
	flags := command.Flags()
	flags.Int32Var(&request.Limit, "limit", 10, "how many hits to show")
	flags.Int32Var(&request.Offset, "offset", 0, "how many hits to skip")
	flags.Var(enumFlag[api.SearchMode]{&request.Mode}, "mode", "hybrid, keyword or semantic")
	flags.Var(enumFlag[api.SearchOrder]{&request.Order}, "sort", "relevance or date")
	flags.BoolVar(&request.WithFacets, "facets", false, "count the hits by type, source, class and trust")
	command.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if strings.HasPrefix(err.Error(), "unknown shorthand") {
			return fmt.Errorf("%w; to exclude a word, quote the whole query or put -- before it", err)
		}
		return err
	})
	return calling(command, func(ctx context.Context, client *service.Client, args []string) (*api.SearchResponse, error) {
		request.Query = corpus.Printable(strings.Join(args, " "))
		return client.Search(ctx, request)
	}, showHits)
}

func showHits(out *printer, response *api.SearchResponse) {
	for _, notice := range response.GetNotices() {
		note("%s", notice)
	}
	if waiting := response.GetWaitingForOcr(); waiting > 0 {
		note("%s, so hits may be missing.", api.WaitingOf(waiting))
	}
	if response.GetSuggestion() != "" {
		note("Did you mean: %s", response.GetSuggestion())
	}
	if len(response.GetHits()) == 0 {
		note("No hits.")
		return
	}
	for _, hit := range response.GetHits() {
		showHit(out, hit)
	}
	for _, facet := range response.GetFacets() {
		var counts []string
		for _, value := range facet.GetValues() {
			counts = append(counts, fmt.Sprintf("%s (%d)", value.GetFilter(), value.GetCount()))
		}
		out.line("%s", safe(strings.Join(counts, "  ")))
	}
	out.line("%s", out.paint(faint, api.CountOf(response)))
}

func showHit(out *printer, hit *api.Hit) {
	out.line("%s  %s", out.paint(bold, hit.GetTitle()), out.paint(faint, api.DetailsOf(hit)))
	out.line("%s", out.paint(pathStyle, api.Where(hit.GetPath(), hit.GetMember())))
	for _, path := range hit.GetAlsoAt() {
		out.line("%s", out.paint(faint, "also at "+path))
	}
	var snippet strings.Builder
	for i, part := range api.SnippetParts(hit) {
		snippet.WriteString(out.paint([]style{plain, highlight}[i%2], part))
	}
	if snippet.Len() > 0 {
		out.line("  %s", snippet.String())
	} else if hit.GetReason() != "" {
		out.line("  %s", out.paint(faint, api.Word(hit.GetOutcome())+": "+hit.GetReason()))
	}
	out.line("")
}
