package cluster

import (
	"os"
	"path/filepath"
	"testing"
)

// layOut writes the files by which an installation is recognised, and returns its bin folder.
func layOut(t *testing.T, prefix, major string, vector bool) string {
	t.Helper()
	files := map[string]string{"bin/initdb": "", "bin/postgres": "", "share/postgres.bki": "# PostgreSQL " + major + "\n"}
	if vector {
		files["share/extension/vector.control"] = ""
	}
	for name, content := range files {
		path := filepath.Join(prefix, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(content), 0o700))
	}
	return filepath.Join(prefix, "bin")
}

func TestChoiceOfInstallation(t *testing.T) {
	root := t.TempDir()
	system := systemBinDirs
	t.Cleanup(func() { systemBinDirs = system })
	systemBinDirs = []string{root + "/system/*/bin"}
	t.Setenv("XDG_DATA_HOME", root)
	t.Setenv("PATH", root+"/path/bin")
	t.Setenv(binVariable, "")
	want := func(major int, binDir string) {
		t.Helper()
		if got, err := findInstallation(t.Context(), major, ""); err != nil || got.binDir != binDir {
			t.Errorf("for version %d: got %+v, %v; want %s", major, got, err, binDir)
		}
	}

	tooOld := layOut(t, root+"/system/14", "14", true)
	_, err := findInstallation(t.Context(), 0, "")
	wantError(t, err, "run `scripts/setup postgres`")

	onPath, err := filepath.EvalSymlinks(layOut(t, root+"/path", "15", false))
	must(t, err)
	want(0, onPath)
	plain := layOut(t, root+"/system/17", "17", false)
	want(0, plain)
	withVector := layOut(t, root+"/system/16", "16", true)
	want(0, withVector)
	want(0, layOut(t, root+"/garage-runtime/postgres", "18", true))
	want(17, plain)

	t.Setenv(binVariable, plain)
	want(0, plain)
	t.Setenv(binVariable, tooOld)
	_, err = findInstallation(t.Context(), 0, "")
	wantError(t, err, tooOld)
}

func TestVersionOfAnUnfamiliarLayoutComesFromTheProgram(t *testing.T) {
	installed, err := findInstallation(t.Context(), 0, "")
	must(t, err)
	links := t.TempDir()
	for _, program := range []string{"postgres", "initdb"} {
		must(t, os.Symlink(filepath.Join(installed.binDir, program), filepath.Join(links, program)))
	}
	if got := inspect(t.Context(), links); got.major != installed.major {
		t.Errorf("got version %d, want %d", got.major, installed.major)
	}
}
