package service

import (
	"context"
	"net/http"
	"net/url"

	"garage/internal/api"
	"garage/internal/corpus"
)

const (
	signInParameter = "sign-in"
	cookieSeconds   = 365 * 24 * 60 * 60
	signInHelp      = "This browser is not signed in to Garage. Run `garage open` in a terminal; a sign-in link works only once."
)

// CreateSignIn needs a daemon, since only that serves pages.
func (s *Service) CreateSignIn(ctx context.Context, request *api.CreateSignInRequest) (*api.CreateSignInResponse, error) {
	if err := mayManage(ctx); err != nil {
		return nil, err
	}
	if !s.isDaemon() {
		return nil, corpus.Errorf(corpus.Invalid, "the daemon is not running; start it with `garage serve`")
	}
	return &api.CreateSignInResponse{Url: s.signInLink(request.GetQuery())}, nil
}

func (s *Service) signInLink(query string) string {
	parameters := url.Values{signInParameter: {s.credentials.newSignIn()}}
	if query != "" {
		parameters.Set("q", query)
	}
	return s.url + "?" + parameters.Encode()
}

// forBrowsers admits a token or the cookie that a sign-in link sets. The cookie opens pages only, never the API.
func (s *Service) forBrowsers(pages http.Handler) http.Handler {
	// Cookies do not tell ports apart, so each home has its own name.
	name, value := "garage-"+s.credentials.derive("cookie name")[:8], s.credentials.derive("cookie")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scope, admitted := s.credentials.scopeOf(r.Header.Get("Authorization"))
		if cookie, err := r.Cookie(name); err == nil && same(cookie.Value, value) {
			scope, admitted = corpus.OwnerScope, true
		}
		if parameters := r.URL.Query(); parameters.Has(signInParameter) && s.credentials.redeem(parameters.Get(signInParameter)) {
			http.SetCookie(w, &http.Cookie{Name: name, Value: value, Path: "/", MaxAge: cookieSeconds, HttpOnly: true, SameSite: http.SameSiteStrictMode})
			parameters.Del(signInParameter)
			http.Redirect(w, r, (&url.URL{Path: "/", RawQuery: parameters.Encode()}).String(), http.StatusSeeOther)
		} else if admitted {
			pages.ServeHTTP(w, r.WithContext(withScope(r.Context(), scope)))
		} else {
			http.Error(w, signInHelp, http.StatusUnauthorized)
		}
	})
}
