package clustertest_test

import (
	"os"
	"testing"

	"github.com/jackc/pgx/v5"

	"garage/store/cluster/clustertest"
)

func TestMain(m *testing.M) { os.Exit(clustertest.Main(m)) }

func TestEachDatabaseStartsEmpty(t *testing.T) {
	for range 2 {
		// Left open, to show that a forgotten connection does not block the clean-up.
		conn, err := pgx.Connect(t.Context(), clustertest.NewDatabase(t))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := conn.Exec(t.Context(), "CREATE TABLE only_once (n int)"); err != nil {
			t.Fatal(err)
		}
	}
}
