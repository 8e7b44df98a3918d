package reconcilelint_test

import (
	"bytes"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const module = "github.com/reconcilelint/reconcilelint/"

// TestLayout holds the code to the table in CONTRIBUTING.md.
func TestLayout(t *testing.T) {
	doc, err := os.ReadFile("CONTRIBUTING.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(doc), "| Folder | Job |")
	table, _, _ = strings.Cut(table, "\n\n")
	rank := make(map[string]int)
	for i, row := range regexp.MustCompile("(?m)^\\| (`.*?`) \\|").FindAllStringSubmatch(table, -1) {
		for folder := range strings.SplitSeq(strings.ReplaceAll(row[1], "`", ""), ", ") {
			rank[module+folder] = i + 1
		}
	}

	pkgs, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports}, "./...")
	if err != nil {
		t.Fatal(err)
	}
	for _, pkg := range pkgs {
		if len(pkg.GoFiles) > 0 && rank[pkg.PkgPath] == 0 {
			t.Errorf("%s is not in the table", pkg.PkgPath)
		}
		for imported := range pkg.Imports {
			if strings.HasPrefix(imported, module) && rank[imported] <= rank[pkg.PkgPath] {
				t.Errorf("%s imports %s, which is not below it", pkg.PkgPath, imported)
			}
		}
		lines := 0
		for _, name := range pkg.GoFiles {
			src, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			lines += bytes.Count(src, []byte("\n"))
		}
		if lines > 3500 {
			t.Errorf("%s has %d lines; split it", pkg.PkgPath, lines)
		}
	}
}
