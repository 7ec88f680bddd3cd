package main

import (
	"cmp"
	"io"
	"net/http"
	"strings"
	"testing"

	"connectrpc.com/connect"

	"garage/internal/api"
	"garage/internal/api/apiconnect"
)

type call struct {
	path, body, host, origin, cookie string
	token                            bearer
}

type answer struct {
	status  int
	body    string
	cookies []*http.Cookie
}

// fetch posts a call that has a body, and gets any other.
func (d *daemon) fetch(c call) answer {
	d.Helper()
	method := http.MethodGet
	if c.body != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(d.Context(), method, d.url+c.path, strings.NewReader(c.body))
	must(d.T, err)
	request.Host = cmp.Or(c.host, request.Host)
	for name, value := range map[string]string{"Content-Type": "application/json", "Origin": c.origin, "Cookie": c.cookie} {
		if value != "" {
			request.Header.Set(name, value)
		}
	}
	response, err := c.token.RoundTrip(request)
	must(d.T, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(d.T, err)
	return answer{response.StatusCode, string(body), response.Cookies()}
}

func TestEveryRouteIsGuarded(t *testing.T) {
	u := newUser(t)
	u.write("a.txt", "walnut")
	u.write("b.eml", "From: a@example.org\n\nwalnut")
	d := u.serve(u.dir)
	d.awaitHits("name:a.txt OR name:b.eml", "a.txt", "b.eml")
	owner, mcp := u.token("token"), u.token("mcp-token")

	routes := []call{{path: "/?q=walnut"}, {path: "/document?uri=" + u.path("a.txt")}, {path: "/activity"}, {path: "/assets/style.css"}}
	methods := api.File_garage_proto.Services().Get(0).Methods()
	for i := range methods.Len() {
		name := string(methods.Get(i).Name())
		route := call{path: "/garage.v1.GarageService/" + name, body: "{}", token: mcp}
		if got := d.fetch(route).status; name != "Search" && name != "GetDocument" && name != "Index" && got != http.StatusForbidden {
			t.Errorf("%s answers the MCP token with %d", name, got)
		}
		routes = append(routes, route)
	}
	for _, route := range routes {
		for fault, c := range map[string]call{
			"no token": {}, "a wrong token": {token: owner + "x"}, "a wrong cookie": {cookie: "garage=1"},
			"a foreign Host": {token: owner, host: "example.org"}, "a foreign Origin": {token: owner, origin: "http://example.org"},
		} {
			c.path, c.body = route.path, route.body
			if got := d.fetch(c); got.status != http.StatusUnauthorized && got.status != http.StatusForbidden || strings.Contains(got.body, "walnut") {
				t.Errorf("%s with %s gives %+v", route.path, fault, got)
			}
		}
	}
	if got := d.fetch(call{path: "/healthz"}); got.status != http.StatusOK {
		t.Errorf("healthz gives %+v", got)
	}

	search := call{path: "/garage.v1.GarageService/Search", body: `{"query":"walnut","limit":5,"mode":"SEARCH_MODE_KEYWORD"}`, token: owner, host: "localhost:9"}
	expectText(t, d.fetch(search).body, `"alsoAt"`, u.path("a.txt"))

	narrow := apiconnect.NewGarageServiceClient(&http.Client{Transport: mcp}, d.url)
	if response, err := narrow.Search(t.Context(), &api.SearchRequest{Query: "name:a.txt OR name:b.eml"}); err != nil || response.GetTotal() != 1 {
		t.Errorf("the MCP token finds %v, %v", response, err)
	}
	if _, err := narrow.GetDocument(t.Context(), &api.GetDocumentRequest{Location: u.path("b.eml")}); connect.CodeOf(err) != connect.CodeNotFound {
		t.Errorf("the MCP token reads mail: %v", err)
	}
	stream, err := narrow.Index(t.Context(), new(api.IndexRequest))
	if must(t, err); stream.Receive() || connect.CodeOf(stream.Err()) != connect.CodePermissionDenied {
		t.Errorf("the MCP token may index: %v", stream.Err())
	}

	signIn := call{path: strings.TrimPrefix(d.link, d.url)}
	cookie := d.fetch(signIn).cookies[0]
	if again := d.fetch(signIn); again.status != http.StatusUnauthorized || !cookie.HttpOnly || cookie.Value == string(owner) {
		t.Errorf("a used link gives %+v, and the cookie is %v", again, cookie)
	}
	search.token, search.cookie = "", cookie.Name+"="+cookie.Value
	if page, rpc := d.fetch(call{path: "/?q=walnut", cookie: search.cookie}), d.fetch(search); page.status != http.StatusOK || rpc.status != http.StatusUnauthorized {
		t.Errorf("the cookie gets %d for a page and %d for the API", page.status, rpc.status)
	}
}

func TestGRPC(t *testing.T) {
	u := newUser(t)
	u.write("a.txt", "walnut")
	d := u.serve(u.dir)
	protocols := new(http.Protocols)
	protocols.SetUnencryptedHTTP2(true)
	client := apiconnect.NewGarageServiceClient(&http.Client{Transport: &http.Transport{Protocols: protocols}}, d.url, connect.WithGRPC())
	ctx, info := connect.NewClientContext(t.Context())
	info.RequestHeader().Set("Authorization", "Bearer "+string(u.token("token")))
	stream, err := client.Index(ctx, &api.IndexRequest{Quick: true})
	must(t, err)
	var phases []api.Phase
	for stream.Receive() {
		phases = append(phases, stream.Msg().GetProgress().GetPhase())
	}
	if must(t, stream.Err()); len(phases) < 2 || phases[len(phases)-1] != api.Phase_PHASE_DONE {
		t.Errorf("the phases are %v", phases)
	}
	u.expectHits("walnut", "a.txt")
}
