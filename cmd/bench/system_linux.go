package main

import (
	"os"
	"strconv"
	"strings"
)

// hardware returns the processor's name and the bytes of memory, or zero values.
func hardware() (processor string, memory uint64) {
	return procValue(readProc("cpuinfo"), "model name"), procBytes(readProc("meminfo"), "MemTotal")
}

// readProc returns nothing for a process that has gone.
func readProc(name string) string {
	content, _ := os.ReadFile("/proc/" + name)
	return string(content)
}

// procValue finds the first "key: value" line.
func procValue(content, key string) string {
	for line := range strings.Lines(content) {
		if name, value, _ := strings.Cut(line, ":"); strings.TrimSpace(name) == key {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func procBytes(content, key string) uint64 {
	kibibytes, _ := strconv.ParseUint(strings.TrimSuffix(procValue(content, key), " kB"), 10, 64)
	return kibibytes << 10
}

func parentsByProcess() map[int]int {
	parents := map[int]int{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			parents[pid], _ = strconv.Atoi(procValue(readProc(entry.Name()+"/status"), "PPid"))
		}
	}
	return parents
}

func memoryOf(pid int) memoryUse {
	rollup := readProc(strconv.Itoa(pid) + "/smaps_rollup")
	return memoryUse{procBytes(rollup, "Pss"), procBytes(rollup, "Pss_Anon") + procBytes(rollup, "Pss_Shmem")}
}
