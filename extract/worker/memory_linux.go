package worker

import (
	"fmt"
	"os"
)

// residentBytes is zero for a process that has ended.
func residentBytes(pid int) int64 {
	var size, resident int64
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	_, _ = fmt.Sscan(string(statm), &size, &resident)
	return resident * int64(os.Getpagesize())
}
