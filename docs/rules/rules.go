// Package rules embeds the pages in this folder, so that the documentation,
// "reconcilelint rules RULE" and each pass's Doc are one text.
// Other programs should call analyzer.Rules.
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
