package main

import "golang.org/x/sys/unix"

// hardware returns the processor's name and the bytes of memory, or zero values.
func hardware() (processor string, memory uint64) {
	processor, _ = unix.Sysctl("machdep.cpu.brand_string")
	memory, _ = unix.SysctlUint64("hw.memsize")
	return processor, memory
}

// macOS has no proportional set size, so memory is not measured there.

func parentsByProcess() map[int]int { return nil }

func memoryOf(int) memoryUse { return memoryUse{} }
