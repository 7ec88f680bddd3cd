package main

import (
	"bufio"
	"bytes"
	"errors"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"garage/internal/api"
	"garage/internal/api/apiconnect"
)

// The test binary is also the program under test, so the daemon runs under the race detector too.
const asProgram = "GARAGE_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	code := m.Run()
	if err := os.RemoveAll(ocrDir); err != nil {
		code = 1
	}
	os.Exit(code)
}

// user has a home of their own, and a folder of files.
type user struct {
	*testing.T
	home, dir string
	// env adds to the environment of commands, and wrapper is a command that runs them.
	env, wrapper []string
}

func newUser(t *testing.T) *user {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	u := &user{T: t, home: filepath.Join(dir, "home"), dir: filepath.Join(dir, "files")}
	must(t, os.Mkdir(u.dir, 0o755))
	return u
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (u *user) path(name string) string { return filepath.Join(u.dir, name) }

func (u *user) write(name, content string) {
	u.Helper()
	must(u.T, os.MkdirAll(filepath.Dir(u.path(name)), 0o755))
	must(u.T, os.WriteFile(u.path(name), []byte(content), 0o644))
}

func (u *user) rename(from, to string) {
	u.Helper()
	must(u.T, os.Rename(u.path(from), u.path(to)))
}

func (u *user) command(args ...string) *exec.Cmd {
	self, err := os.Executable()
	must(u.T, err)
	args = slices.Concat(u.wrapper, []string{self}, args)
	command := exec.Command(args[0], args[1:]...)
	command.Env = slices.Concat(os.Environ(), []string{asProgram + "=1", "GARAGE_HOME=" + u.home, "GORACE=atexit_sleep_ms=0 halt_on_error=1"}, u.env)
	return command
}

type output struct {
	stdout, stderr string
	code           int
}

func (u *user) try(args ...string) output {
	u.Helper()
	var stdout, stderr bytes.Buffer
	command := u.command(args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil {
		if _, exited := errors.AsType[*exec.ExitError](err); !exited {
			u.Fatal(err)
		}
	}
	return output{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

func (u *user) run(args ...string) string {
	u.Helper()
	out := u.try(args...)
	if out.code != 0 {
		u.Fatalf("garage %q exits with %d: %s", args, out.code, out.stderr)
	}
	return out.stdout
}

func asJSON[M proto.Message](u *user, response M, args ...string) M {
	u.Helper()
	must(u.T, protojson.Unmarshal([]byte(u.run(slices.Insert(args, 1, "--json")...)), response))
	return response
}

func (u *user) search(query string) *api.SearchResponse {
	u.Helper()
	return asJSON(u, new(api.SearchResponse), "search", "--limit", "1000", "--", query)
}

// names returns the hits relative to the user's folder, in order of name.
func (u *user) names(response *api.SearchResponse) []string {
	var names []string
	for _, hit := range response.GetHits() {
		names = append(names, api.Where(strings.TrimPrefix(hit.GetPath(), u.dir+"/"), hit.GetMember()))
	}
	slices.Sort(names)
	return names
}

func (u *user) expectHits(query string, want ...string) {
	u.Helper()
	if got := u.names(u.search(query)); !slices.Equal(got, want) {
		u.Errorf("%s finds %q, want %q", query, got, want)
	}
}

func expectText(t *testing.T, got string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(got, piece) {
			t.Errorf("%q is not in %q", piece, got)
		}
	}
}

// eventually bounds the wait only so that a fault ends the test.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

type daemon struct {
	*user
	apiconnect.GarageServiceClient
	process   *exec.Cmd
	link, url string
}

type bearer string

func (token bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(r)
}

func (u *user) token(name string) bearer {
	content, err := os.ReadFile(filepath.Join(u.home, name))
	must(u.T, err)
	return bearer(strings.TrimSpace(string(content)))
}

// serve runs a daemon until the test ends, when it must stop cleanly unless the test has killed it.
func (u *user) serve(paths ...string) *daemon {
	u.Helper()
	d := &daemon{user: u, process: u.command(append([]string{"serve", "--listen", "127.0.0.1:0"}, paths...)...)}
	d.process.Stderr = u.Output()
	stdout, err := d.process.StdoutPipe()
	must(u.T, err)
	must(u.T, d.process.Start())
	u.Cleanup(func() {
		if d.process.ProcessState == nil {
			must(u.T, errors.Join(d.process.Process.Signal(syscall.SIGTERM), d.process.Wait()))
		}
	})
	line, err := bufio.NewReader(stdout).ReadString('\n')
	must(u.T, err)
	_, d.link, _ = strings.Cut(strings.TrimSpace(line), "Search at ")
	parsed, err := url.Parse(d.link)
	must(u.T, err)
	d.url = "http://" + parsed.Host
	d.GarageServiceClient = apiconnect.NewGarageServiceClient(&http.Client{Transport: u.token("token")}, d.url)
	return d
}

func (d *daemon) awaitHits(query string, want ...string) {
	d.Helper()
	eventually(d.T, query+" finds "+strings.Join(want, ", "), func() bool {
		response, err := d.Search(d.Context(), &api.SearchRequest{Query: query, Limit: 1000})
		return err == nil && slices.Equal(d.names(response), want) && int(response.GetTotal()) == len(want)
	})
}
