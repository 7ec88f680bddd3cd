package worker

import (
	"os/exec"
	"strconv"
	"strings"
)

// residentBytes is zero for a process that has ended.
func residentBytes(pid int) int64 {
	output, _ := exec.Command("/bin/ps", "-o", "rss=", "-p", strconv.Itoa(pid)).Output()
	kibibytes, _ := strconv.ParseInt(strings.TrimSpace(string(output)), 10, 64)
	return kibibytes << 10
}
