package producers

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// describeVolume names a local volume by when its root was made, since its device changes between mounts.
func describeVolume(fs *unix.Statfs_t, _ *unix.Stat_t) (name string, remote bool) {
	if fs.Flags&unix.MNT_LOCAL == 0 {
		return unix.ByteSliceToString(fs.Mntfromname[:]), true
	}
	var root unix.Stat_t
	point := unix.ByteSliceToString(fs.Mntonname[:])
	if unix.Stat(point, &root) != nil {
		return point, false
	}
	return fmt.Sprint(point, root.Btim.Sec), false
}

// MountState is constant here, where every source is polled.
func MountState(string) string { return "" }

func birthTime(_ int, _ string, stat *unix.Stat_t) int64 { return stat.Btim.Nano() }

func isDataless(stat *unix.Stat_t) bool { return stat.Flags&unix.SF_DATALESS != 0 }
