package cluster

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"garage/internal/config"
)

const (
	oldestMajor = 15
	binVariable = "GARAGE_POSTGRES_BIN"
)

// systemBinDirs are where Debian, the PGDG RPMs, Homebrew and Postgres.app put the server.
var systemBinDirs = []string{
	"/usr/lib/postgresql/*/bin",
	"/usr/pgsql-*/bin",
	"/opt/homebrew/opt/postgresql@*/bin",
	"/usr/local/opt/postgresql@*/bin",
	"/home/linuxbrew/.linuxbrew/opt/postgresql@*/bin",
	"/Applications/Postgres.app/Contents/Versions/*/bin",
}

var errNotInstalled = errors.New("no suitable PostgreSQL")

// installation is one copy of PostgreSQL's server programs.
type installation struct {
	binDir    string
	major     int
	hasVector bool
}

// findInstallation returns the first installation with pgvector, or else the first. For the existing
// cluster in dataDir only its own major version will do; a major of 0 means that there is no cluster yet.
func findInstallation(ctx context.Context, major int, dataDir string) (installation, error) {
	var usable []installation
	for _, dir := range binDirs() {
		found := inspect(ctx, dir)
		if found.major < oldestMajor || (major != 0 && found.major != major) {
			continue
		}
		if found.hasVector {
			return found, nil
		}
		usable = append(usable, found)
	}
	if usable != nil {
		return usable[0], nil
	}
	if err := ctx.Err(); err != nil {
		return installation{}, err
	}
	where := "on this machine"
	if dir := os.Getenv(binVariable); dir != "" {
		where = fmt.Sprintf("in %s (%s)", dir, binVariable)
	}
	if major != 0 {
		return installation{}, fmt.Errorf("%w %s: %s needs version %d; install that and set %s to its bin folder, or move the database away to index afresh without its sources and history",
			errNotInstalled, where, dataDir, major, binVariable)
	}
	return installation{}, fmt.Errorf("%w %s: Garage needs version %d or later; run `scripts/setup postgres` in Garage's source folder, or set %s to the folder that holds postgres and initdb",
		errNotInstalled, where, oldestMajor, binVariable)
}

// binDirs lists the folders to look in, best first.
func binDirs() []string {
	if dir := os.Getenv(binVariable); dir != "" {
		if absolute, err := filepath.Abs(dir); err == nil {
			dir = absolute
		}
		return []string{dir}
	}
	var dirs []string
	if runtimeDir, err := config.RuntimeDir(); err == nil {
		dirs = append(dirs, filepath.Join(runtimeDir, "postgres", "bin"))
	}
	for _, pattern := range systemBinDirs {
		oldestFirst, _ := filepath.Glob(pattern)
		slices.Reverse(oldestFirst)
		dirs = append(dirs, oldestFirst...)
	}
	if onPath, err := exec.LookPath("postgres"); err == nil {
		if resolved, err := filepath.EvalSymlinks(onPath); err == nil {
			dirs = append(dirs, filepath.Dir(resolved))
		}
	}
	return dirs
}

// inspect returns a major version of 0 if binDir holds no server. It reads the version from the catalog's
// bootstrap file where it can, because running postgres just to ask would add a third to each start.
func inspect(ctx context.Context, binDir string) installation {
	found := installation{binDir: binDir}
	for _, program := range []string{"postgres", "initdb"} {
		if _, err := exec.LookPath(filepath.Join(binDir, program)); err != nil {
			return found
		}
	}
	prefix := filepath.Dir(binDir)
	name := filepath.Base(prefix)
	for _, share := range []string{"share", "share/postgresql", "share/pgsql", "../../share/" + name, "../../../share/postgresql/" + name} {
		if found.major == 0 {
			found.major = majorIn(firstLine(filepath.Join(prefix, share, "postgres.bki")))
		}
		if _, err := os.Stat(filepath.Join(prefix, share, "extension", "vector.control")); err == nil {
			found.hasVector = true
		}
	}
	if found.major == 0 {
		banner, _ := exec.CommandContext(ctx, filepath.Join(binDir, "postgres"), "--version").Output()
		found.major = majorIn(string(banner))
	}
	return found
}

var versionBanner = regexp.MustCompile(`PostgreSQL\)? (\d+)`)

func majorIn(banner string) int {
	match := versionBanner.FindStringSubmatch(banner)
	if match == nil {
		return 0
	}
	major, _ := strconv.Atoi(match[1])
	return major
}

func firstLine(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	line, _ := bufio.NewReader(file).ReadString('\n')
	return line
}
