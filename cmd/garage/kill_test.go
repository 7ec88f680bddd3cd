package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"garage/internal/api"
)

// postmaster returns the process id of the private Postgres, or 0.
func (u *user) postmaster() int {
	content, _ := os.ReadFile(filepath.Join(u.home, "postgres", "postmaster.pid"))
	first, _, _ := strings.Cut(string(content), "\n")
	pid, _ := strconv.Atoi(first)
	return max(pid, 0)
}

func zipOf(t *testing.T, files map[string]string) string {
	t.Helper()
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for name, content := range files {
		member, err := writer.Create(name)
		must(t, err)
		_, err = member.Write([]byte(content))
		must(t, err)
	}
	must(t, writer.Close())
	return packed.String()
}

func (u *user) writeTree(random *rand.Rand) {
	prose := func() string {
		var text strings.Builder
		for range 20 + random.IntN(600) {
			fmt.Fprintf(&text, "%c%ck ", 'a'+random.IntN(26), 'a'+min(random.IntN(26), random.IntN(26)))
		}
		return text.String()
	}
	for i := range 1500 {
		name := fmt.Sprintf("%d/%d/%d", i%5, i%13, i)
		switch i % 100 {
		case 0:
			members := map[string]string{}
			for n := range 150 {
				members[fmt.Sprint(n, ".txt")] = prose()[:80]
			}
			u.write(name+".zip", zipOf(u.T, members))
		case 1:
			u.write(name+".txt", "aak the same everywhere")
		case 2:
			u.write(name+".txt", "")
		default:
			u.write(name+".txt", prose())
		}
	}
}

// state is all that a user can see of an index, with scores and snippets.
func (u *user) state() string {
	var state strings.Builder
	for _, outcome := range asJSON(u, new(api.ListOutcomesResponse), "outcomes").GetOutcomes() {
		fmt.Fprintln(&state, outcome.GetUri(), outcome.GetOutcome(), outcome.GetReason())
	}
	for _, query := range []string{"aak", "bzk cak", `"dak eak"`, "qz*", "type:zip"} {
		state.WriteString(u.run("search", "--json", "--facets", "--limit", "5000", query))
	}
	return state.String()
}

func TestKillsDuringAFirstIndexChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	clean := newUser(t)
	clean.writeTree(random)
	started := time.Now()
	clean.run("index", "--quick", clean.dir)
	took, want := time.Since(started), clean.state()

	interrupted := 0
	for round := range 3 {
		u := &user{T: t, dir: clean.dir, home: filepath.Join(t.TempDir(), "home")}
		for kill := range 4 {
			process := u.command("serve", "--listen", "127.0.0.1:0", u.dir)
			must(t, process.Start())
			time.Sleep(time.Duration(random.Float64() * float64(took) / 2))
			victims := (round + kill) % 3
			// The pid file is trusted only while its process is a child of this daemon.
			if pid := u.postmaster(); victims > 0 && isChild(pid, process.Process.Pid) {
				must(t, syscall.Kill(-pid, syscall.SIGKILL))
			}
			if victims == 2 {
				time.Sleep(time.Duration(random.Float64() * float64(took) / 4))
			}
			must(t, process.Process.Kill())
			_ = process.Wait()
			if kill == 0 && asJSON(u, new(api.ListOutcomesResponse), "outcomes", "--limit", "1").GetTotal() < 3750 {
				interrupted++
			}
		}
		u.run("index", "--quick", u.dir)
		if got := u.state(); got != want {
			t.Errorf("round %d differs from a clean index:\n%s", round, firstDifference(got, want))
		}
	}
	if interrupted == 0 {
		t.Error("no kill came before the index was complete")
	}
}

func isChild(pid, parent int) bool {
	out, _ := exec.Command("ps", "-o", "ppid=", "-p", strconv.Itoa(pid)).Output()
	return pid > 0 && strings.TrimSpace(string(out)) == strconv.Itoa(parent)
}

func firstDifference(got, want string) string {
	i := 0
	for i < len(got) && i < len(want) && got[i] == want[i] {
		i++
	}
	from := max(i-300, 0)
	return fmt.Sprintf("got  %.600s\nwant %.600s", got[from:], want[from:])
}
