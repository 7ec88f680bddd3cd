package producers

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"garage/internal/corpus"
)

const zfsMagic = 0x2fc12fc1

// describeVolume prefers the file system's own id, but most derive theirs from the device number, which changes.
func describeVolume(fs *unix.Statfs_t, stat *unix.Stat_t) (name string, remote bool) {
	switch uint32(fs.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.TMPFS_MAGIC, zfsMagic:
		return fmt.Sprint(fs.Fsid), false
	case unix.OVERLAYFS_SUPER_MAGIC:
		return "overlay", false
	case unix.NFS_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC, unix.V9FS_MAGIC, unix.CEPH_SUPER_MAGIC:
		return mountSource(stat.Dev), true
	}
	if uuid := deviceUUID(stat.Dev); uuid != "" {
		return uuid, false
	}
	return mountSource(stat.Dev), uint32(fs.Type) == unix.FUSE_SUPER_MAGIC
}

func deviceUUID(device uint64) string {
	links, _ := filepath.Glob("/dev/disk/by-uuid/*")
	for _, link := range links {
		var stat unix.Stat_t
		if unix.Stat(link, &stat) == nil && stat.Rdev == device {
			return filepath.Base(link)
		}
	}
	return ""
}

type mount struct{ id, device, point, source string }

func mounts() []mount {
	table, _ := os.ReadFile("/proc/self/mountinfo")
	unescape := strings.NewReplacer(`\040`, " ", `\011`, "\t", `\012`, "\n", `\134`, `\`)
	var all []mount
	for line := range strings.Lines(string(table)) {
		before, after, _ := strings.Cut(line, " - ")
		if left, right := strings.Fields(before), strings.Fields(after); len(left) >= 5 && len(right) >= 2 {
			all = append(all, mount{left[0], left[2], unescape.Replace(left[4]), right[0] + " " + right[1]})
		}
	}
	return all
}

// mountSource returns the type and origin of a mount, such as "nfs4 server:/export".
func mountSource(device uint64) string {
	number := fmt.Sprintf("%d:%d", unix.Major(device), unix.Minor(device))
	for _, m := range mounts() {
		if m.device == number {
			return m.source
		}
	}
	return ""
}

// MountState changes when a volume is mounted or unmounted above or below the path, which drops watches silently.
func MountState(path string) string {
	var state strings.Builder
	for _, m := range mounts() {
		if corpus.Within(path, m.point) || corpus.Within(m.point, path) {
			fmt.Fprintln(&state, m)
		}
	}
	return state.String()
}

// birthTime is that of a path, or of fd if the path is empty. It is zero where the file system keeps none.
func birthTime(fd int, path string, _ *unix.Stat_t) int64 {
	var stat unix.Statx_t
	if unix.Statx(fd, path, unix.AT_EMPTY_PATH, unix.STATX_BTIME, &stat) != nil || stat.Mask&unix.STATX_BTIME == 0 {
		return 0
	}
	return stat.Btime.Sec*1e9 + int64(stat.Btime.Nsec)
}

func isDataless(*unix.Stat_t) bool { return false }
