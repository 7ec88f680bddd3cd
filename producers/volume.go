package producers

import (
	"hash/fnv"

	"golang.org/x/sys/unix"
)

type volume struct {
	// identity stays the same when the volume is mounted again, and differs for another one mounted there.
	identity uint64
	// remote volumes change without sending events.
	remote bool
}

func volumeOf(path string, stat *unix.Stat_t) volume {
	var fs unix.Statfs_t
	if retrying(func() error { return unix.Statfs(path, &fs) }) != nil {
		return volume{}
	}
	name, remote := describeVolume(&fs, stat)
	identity := fnv.New64a()
	identity.Write([]byte(name))
	return volume{identity.Sum64(), remote}
}
