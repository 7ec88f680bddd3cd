package service

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"io/fs"
	"maps"
	"os"
	"strings"
	"sync"
	"time"

	"connectrpc.com/connect"
	"github.com/google/renameio/v2"

	"garage/internal/config"
	"garage/internal/corpus"
)

const signInLifetime = 24 * time.Hour

var (
	errNoToken   = connect.NewError(connect.CodeUnauthenticated, errors.New(`send "Authorization: Bearer TOKEN" with the content of the file "token" in Garage's data folder`))
	errReadsOnly = connect.NewError(connect.CodePermissionDenied, errors.New("this token may only search and read documents"))
)

// scopeKey is the context key of the caller's corpus.Scope.
type scopeKey struct{}

func withScope(ctx context.Context, scope corpus.Scope) context.Context {
	return context.WithValue(ctx, scopeKey{}, scope)
}

func mayManage(ctx context.Context) error {
	if scope, _ := ctx.Value(scopeKey{}).(corpus.Scope); !scope.Manage {
		return errReadsOnly
	}
	return nil
}

type credentials struct {
	owner, mcp string

	mu sync.Mutex
	// signIns holds when each unused sign-in code expires.
	signIns map[string]time.Time
}

func loadCredentials(home config.Home) (*credentials, error) {
	owner, ownerErr := ensureToken(home.TokenFile())
	mcp, mcpErr := ensureToken(home.MCPTokenFile())
	return &credentials{owner: owner, mcp: mcp, signIns: map[string]time.Time{}}, errors.Join(ownerErr, mcpErr)
}

func readToken(path string) (string, error) {
	content, err := os.ReadFile(path)
	return strings.TrimSpace(string(content)), err
}

func ensureToken(path string) (string, error) {
	token, err := readToken(path)
	if token != "" || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return token, err
	}
	token = rand.Text()
	return token, renameio.WriteFile(path, []byte(token+"\n"), 0o600, renameio.WithStaticPermissions(0o600))
}

func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

func (c *credentials) scopeOf(authorization string) (corpus.Scope, bool) {
	scheme, token, _ := strings.Cut(authorization, " ")
	switch token = strings.TrimSpace(token); {
	case !strings.EqualFold(scheme, "Bearer"):
		return corpus.Scope{}, false
	case same(token, c.owner):
		return corpus.OwnerScope, true
	default:
		return corpus.Scope{}, same(token, c.mcp)
	}
}

// derive gives a secret that ends with the owner's token and does not reveal it.
func (c *credentials) derive(purpose string) string {
	mac := hmac.New(sha256.New, []byte(c.owner))
	mac.Write([]byte(purpose))
	return hex.EncodeToString(mac.Sum(nil))
}

// newSignIn returns a code that works once, since links end up in logs and process lists.
func (c *credentials) newSignIn() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.signIns, func(_ string, expiry time.Time) bool { return time.Now().After(expiry) })
	code := rand.Text()
	c.signIns[code] = time.Now().Add(signInLifetime)
	return code
}

func (c *credentials) redeem(code string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	expiry := c.signIns[code]
	delete(c.signIns, code)
	return time.Now().Before(expiry)
}
