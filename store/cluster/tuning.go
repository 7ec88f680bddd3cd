package cluster

import "fmt"

const mib = 1 << 20

// serverArguments go on the command line, so they follow the machine and no edited file can open a TCP port.
func (c *Cluster) serverArguments() []string {
	settings := append(tuning(physicalMemory(), c.installation.major),
		"listen_addresses=",
		"port="+port,
		`unix_socket_directories="`+c.socketDir+`"`,
		"unix_socket_permissions=0700",
		// The postmaster exits when any backend crashes, so the supervisor sees every loss of commits.
		"restart_after_crash=off",
		// Errors, statements and their details can quote the corpus.
		"log_min_messages=log",
		"log_min_error_statement=panic",
		"log_error_verbosity=terse",
		"log_checkpoints=off",
	)
	arguments := []string{"-D", c.dataDir}
	for _, setting := range settings {
		arguments = append(arguments, "-c", setting)
	}
	return arguments
}

// tuning suits a server that shares a personal machine and is often started for a single command.
func tuning(memory uint64, major int) []string {
	share := func(name string, divisor, leastMiB, mostMiB uint64) string {
		return fmt.Sprintf("%s=%dMB", name, min(max(memory/mib/divisor, leastMiB), mostMiB))
	}
	settings := []string{
		// Buffers stay resident once touched, while the system's cache gives memory back.
		share("shared_buffers", 1024, 16, 64),
		share("effective_cache_size", 2, 128, 64<<10),
		share("work_mem", 2048, 4, 16),
		share("maintenance_work_mem", 256, 32, 128),
		"huge_pages=off",
		"jit=off",
		"random_page_cost=1.1",
		"max_parallel_workers_per_gather=0",
		"wal_level=minimal",
		"max_wal_senders=0",
		"max_logical_replication_workers=0",
		"wal_buffers=1MB",
		// Zero-filling would write each new 16 MB segment twice.
		"wal_init_zero=off",
		// Bounds both the disk that the log takes and the replay after a crash.
		"max_wal_size=512MB",
		"min_wal_size=32MB",
	}
	if major >= 18 {
		settings = append(settings, "io_method=sync") // Spares three worker processes.
	}
	return settings
}
