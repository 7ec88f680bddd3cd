// Package web is the search page. It reads only through GarageService, which has already admitted the request.
package web

import (
	"embed"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"garage/internal/api"
	"garage/internal/api/apiconnect"
	"garage/internal/corpus"
)

// assets/htmx.min.js is htmx 2.0.11, under the Zero-Clause BSD licence.
//
//go:embed assets
var assets embed.FS

const (
	pageHits = 20
	// maxShownBytes is how much of a document's text its page holds.
	maxShownBytes = 1 << 20

	contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

type pages struct {
	service apiconnect.GarageServiceHandler
}

// Handler serves the pages and their assets.
func Handler(service apiconnect.GarageServiceHandler) http.Handler {
	p := pages{service}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", p.search)
	mux.HandleFunc("GET /document", p.document)
	mux.HandleFunc("GET /activity", p.activity)
	mux.Handle("GET /assets/", http.FileServerFS(assets))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		mux.ServeHTTP(w, r)
	})
}

// searchView is a search and its answer. Response is nil for an empty query or an error.
type searchView struct {
	query    string
	byDate   bool
	offset   int32
	response *api.SearchResponse
	problem  string
}

func (p pages) search(w http.ResponseWriter, r *http.Request) {
	offset, _ := strconv.ParseInt(r.FormValue("offset"), 10, 32)
	view := searchView{query: corpus.Printable(r.FormValue("q")), byDate: r.FormValue("sort") == "date", offset: int32(offset)}
	var err error
	if strings.TrimSpace(view.query) != "" {
		request := &api.SearchRequest{Query: view.query, Limit: pageHits, Offset: view.offset, Typing: true, WithFacets: view.offset == 0}
		if view.byDate {
			request.Order = api.SearchOrder_SEARCH_ORDER_DATE
		}
		if view.response, err = p.service.Search(r.Context(), request); err != nil {
			view.problem = err.Error()
		}
	}
	switch {
	case r.Header.Get("HX-Request") == "":
		render(w, r, searchPage(view), err)
	case view.offset > 0:
		render(w, r, hitList(view), nil)
	default:
		// htmx shows only a successful reply, so the problem travels in one.
		render(w, r, results(view), nil)
	}
}

func (p pages) document(w http.ResponseWriter, r *http.Request) {
	response, err := p.service.GetDocument(r.Context(), &api.GetDocumentRequest{Location: r.FormValue("uri")})
	if err != nil {
		render(w, r, searchPage(searchView{problem: err.Error()}), err)
		return
	}
	text := response.GetDocument().GetText()
	shown := strings.ToValidUTF8(text[:min(len(text), maxShownBytes)], "")
	render(w, r, documentPage(response.GetDocument(), shown), nil)
}

func (p pages) activity(w http.ResponseWriter, r *http.Request) {
	status, err := p.service.GetStatus(r.Context(), new(api.GetStatusRequest))
	if err != nil {
		status = &api.GetStatusResponse{Problem: err.Error()}
	}
	render(w, r, activity(status), nil)
}

func render(w http.ResponseWriter, r *http.Request, page templ.Component, problem error) {
	status := http.StatusOK
	if mistake, ok := errors.AsType[*corpus.UserError](problem); ok && mistake.Mistake == corpus.NotFound {
		status = http.StatusNotFound
	} else if ok {
		status = http.StatusBadRequest
	} else if problem != nil {
		status = http.StatusServiceUnavailable
	}
	templ.Handler(page, templ.WithStatus(status)).ServeHTTP(w, r)
}

// link is the address of a search, in this view's order.
func (v searchView) link(query string, offset int32) string {
	parameters := url.Values{"q": {query}}
	if v.byDate {
		parameters.Set("sort", "date")
	}
	if offset > 0 {
		parameters.Set("offset", strconv.Itoa(int(offset)))
	}
	return "/?" + parameters.Encode()
}

// narrowed puts the filter first, so that the last word still matches its completions and the counts hold.
func (v searchView) narrowed(filter string) string { return v.link(filter+" "+v.query, 0) }

func documentLink(uri string) string { return "/document?" + url.Values{"uri": {uri}}.Encode() }

func itemCount(status *api.GetStatusResponse) (count int32) {
	for _, source := range status.GetSources() {
		count += source.GetFound()
	}
	return count
}
