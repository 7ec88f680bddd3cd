package extract

import (
	"fmt"
	"strings"
	"testing"

	"garage/internal/corpus"
)

const keyLine = "S3CR3TS3CR3TS3CR3TS3CR3TS3CR3TS3CR3TS3CR3TS3CR3TS3CR3TS3CR3T+/ab"

func armoured(kind, headers string) string {
	return fmt.Sprintf("-----BEGIN %s-----\n%s%sS3CR3T==\n-----END %[1]s-----\n", kind, headers, strings.Repeat(keyLine+"\n", 9))
}

func TestSecretsAreRejectedUnderAnyName(t *testing.T) {
	for content, label := range map[string]string{
		armoured("OPENSSH PRIVATE KEY", ""):                                      "private key",
		armoured("RSA PRIVATE KEY", "Proc-Type: 4,ENCRYPTED\nDEK-Info: AES\n\n"): "private key",
		armoured("PGP PRIVATE KEY BLOCK", "Comment: Ann's key\n\n"):              "private key",
		"PuTTY-User-Key-File-3: ssh-ed25519\nPrivate-Lines: 1\n":                 "private key",
		"# created: today\nAGE-SECRET-KEY-1QQQ\n":                                "private key",
		"# live\nPORT=80\nexport DB_PASSWORD='hunter22'\n":                       ".env",
	} {
		_, err := extractFile(t, "backup.txt", content, "")
		wantRefusal(t, err, corpus.Rejected, label)
	}
}

func TestKeysAreBlankedOutOfOrdinaryText(t *testing.T) {
	key := armoured("EC PRIVATE KEY", "")
	for name, content := range map[string]string{
		"note.md":      "before\n\n" + key + "\nbetween\n" + key + "after",
		"quoted.txt":   "before\n> " + strings.ReplaceAll(key, "\n", "\r\n> ") + "after",
		"cut.txt":      "before\n-----BEGIN PRIVATE KEY-----\n" + keyLine + "\n\nafter",
		"account.json": fmt.Sprintf(`{"before": %q, "after": 1}`, key),
		"header.csv":   `before,"` + key + `",after`,
		"page.html":    "before<pre>" + strings.ReplaceAll(key, "+", "&#43;") + "</pre>after",
	} {
		e, err := extractFile(t, name, content, "")
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		all := fmt.Sprint(string(e.Text), e.Title, e.Headings)
		if strings.Contains(all, "S3CR3T") || !strings.Contains(all, "before") || !strings.Contains(all, "after") || e.Caveat == "" {
			t.Errorf("%s: got %q with caveat %q", name, all, e.Caveat)
		}
	}
}

func TestWhatOnlyResemblesASecretStays(t *testing.T) {
	for _, content := range []string{
		armoured("CERTIFICATE", ""),
		`begin, end := "-----BEGIN PRIVATE KEY-----", "-----END PRIVATE KEY-----" // ` + keyLine,
		"CONFIG_KEYS=y\nCONFIG_SECRET=y\nAPI_TOKEN=$FROM_VAULT\n",
		"Set this first:\nAPI_TOKEN=your-token\n",
	} {
		if e, err := extractFile(t, "a.txt", content, ""); err != nil || string(e.Text) != content {
			t.Errorf("%q was changed, or: %v", content, err)
		}
	}
}
