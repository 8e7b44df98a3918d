package rules

import (
	"embed"
	"strings"
)

//go:embed *.md
var pages embed.FS

// Page returns the page of the named rule, or "" if there is none.
func Page(name string) string {
	page, _ := pages.ReadFile(name + ".md")
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}
