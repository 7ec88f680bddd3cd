package producers

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"garage/internal/corpus"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func tree(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(root, name), []byte(content), 0o644))
	}
	return root
}

func walk(t *testing.T, path string, rules *Rules) (files []string) {
	t.Helper()
	listing, err := List(path, rules, nil)
	must(t, err)
	for _, entry := range listing.Entries {
		if name := Join(path, entry.Key); entry.Kind == corpus.Folder {
			files = append(files, walk(t, name, listing.Rules)...)
		} else {
			files = append(files, strings.TrimPrefix(name, rules.root+"/"))
		}
	}
	slices.Sort(files)
	return files
}

func TestWhatIsWalked(t *testing.T) {
	kept := []string{
		"Mail/.Sent/cur/1", "Mail/cur/2", "Mail/new/3", "Talk.key", "build/a.txt", "evicted.pdf", "keys.key/readme.txt", "logs/b.txt",
		"plain/x.o", "repo/keep.o", "repo/main.c", "repo/nested/y.o", "repo/wanted.gen",
	}
	files := map[string]string{
		".hidden": "", ".config/x": "", "node_modules/x": "", "a/__pycache__/x": "", "venv/pyvenv.cfg": "", "cache/CACHEDIR.TAG": "",
		".garageignore": "\ufeff# mine\r\nprivate/\r\n!wanted.gen\r\n", "a/private/x": "", "x.bak": "", "told/x": "", "Library/x": "",
		".evicted.pdf.icloud": "", "Talk.key/Index.zip": "", "Mail/.hidden/x": "",
		"plain/.gitignore": "*.o", "repo/.git/info/exclude": "local", "repo/local": "", "repo/.gitignore": "*.o\n!keep.o\n*.gen",
		"repo/x.o": "", "repo/nested/.git": "gitdir: elsewhere",
	}
	for _, name := range kept {
		if name != "evicted.pdf" && name != "Talk.key" {
			files[name] = ""
		}
	}
	root := tree(t, files)
	must(t, os.Symlink(root, filepath.Join(root, "loop")))
	policy := &Policy{Patterns: []string{"*.bak"}, Paths: map[string]string{root + "/told": "you said so"}, Home: root}
	if got := walk(t, root, policy.Rules(root)); !slices.Equal(got, kept) {
		t.Errorf("got  %q\nwant %q", got, kept)
	}
	for path, want := range map[string]string{
		"a/private/x": `"private/" in ` + root, "venv/lib/x": "Python environment", "told/x": "you said so", "repo/x.o": ".gitignore",
		"loop/x": "link",
	} {
		if _, reason := policy.SkipReason(root, Join(root, path)); !strings.Contains(reason, want) {
			t.Errorf("%s is skipped because %q, want %q", path, reason, want)
		}
	}
}

func TestIgnoreFilesMeanWhatGitSays(t *testing.T) {
	files := map[string]string{
		".gitignore":     "/top\ndoc/*.html\n**/gen/**\n!**/gen/keep\nout/\n*.[oa]\n\\#x\n{a,b}\nsp\\ \ntrail  \na/**/z\n[!k]q\n*.log\n",
		"sub/.gitignore": "!*.log\n/only\n",
	}
	for _, name := range strings.Split("top,sub/top,doc/a.html,doc/d/a.html,sub/doc/a.html,gen/x,gen/keep,sub/gen/y/z,out/x,sub/out,m.o,m.c,#x,b,sp ,trail,a/z,a/m/n/z,a/y,kq,jq,x.log,sub/x.log,sub/only,sub/d/only", ",") {
		files[name] = ""
	}
	files["{a,b}"] = ""
	root := tree(t, files)
	if err := exec.Command("git", "init", "-q", root).Run(); err != nil {
		t.Skip("git is needed as the reference:", err)
	}
	listed, err := exec.Command("git", "-C", root, "ls-files", "-z", "--others", "--exclude-per-directory=.gitignore").Output()
	must(t, err)
	want := slices.DeleteFunc(strings.Split(string(listed), "\x00"), func(name string) bool { return name == "" || strings.HasSuffix(name, ".gitignore") })
	if got := walk(t, root, new(Policy).Rules(root)); !slices.Equal(got, want) || len(want) < 10 {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestAnUnreadableGarageignoreStopsTheListing(t *testing.T) {
	root := tree(t, map[string]string{".garageignore/x": "", "a": ""})
	if _, err := List(root, new(Policy).Rules(root), nil); err == nil {
		t.Error("the folder was listed without its owner's exclusions")
	}
}
