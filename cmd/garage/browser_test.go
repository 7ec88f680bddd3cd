package main

import (
	"context"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func TestSearchAsYouType(t *testing.T) {
	u := newUser(t)
	u.write("<img src=x onerror=document.title='owned'>.txt", "The marmalade <script>document.title='owned'</script> recipe.")
	var jams []string
	for i := range 30 {
		jams = append(jams, fmt.Sprintf("jam%02d.md", i))
		u.write(jams[i], fmt.Sprint("gooseberry number ", i))
	}
	d := u.serve(u.dir)
	d.awaitHits("gooseberry", jams...)

	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.WSURLReadTimeout(time.Minute))
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()

	await := func(condition string) {
		t.Helper()
		eventually(t, condition, func() bool {
			holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool](condition))
			return err == nil && holds
		})
	}
	must(t, chromedp.Do(ctx, chromedp.Navigate(d.link)))
	await(`document.querySelector("#activity").innerText.includes("31 files")`)
	must(t, chromedp.Do(ctx, chromedp.SendKeys(chromedp.CSS("input"), "marmal")))
	await(`document.querySelector(".snippet")?.innerHTML == "The <mark>marmalade</mark> &lt;script&gt;document.title='owned'&lt;/script&gt; recipe."`)
	await(`location.search.startsWith("?q=marmal&") && document.title == "Garage" && !document.querySelector("#results img")`)

	must(t, chromedp.Do(ctx, chromedp.Navigate(d.url+"/?q=gooseberry")))
	await(`document.querySelectorAll(".hit").length == 20`)
	await(`(scrollTo(0, document.body.scrollHeight), document.querySelectorAll(".hit").length == 30)`)
	must(t, chromedp.Do(ctx, chromedp.Click(chromedp.CSS(".hit:last-child a"))))
	await(`document.querySelector("pre")?.innerText.startsWith("gooseberry number") == true`)
}
