package load

import (
	"context"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// The go command keeps an index of package clauses, imports and build
// constraints, without which go list takes three times as long. But it trusts a
// file whose size and time are unchanged. So we use the index, and then
// compare what it said of editable packages with their files.

// withoutIndex returns the environment that makes go list read every file.
func (q *query) withoutIndex() []string {
	return []string{"GODEBUG=" + strings.TrimPrefix(q.env["GODEBUG"]+",goindex=0", ",")}
}

// indexIsStale reports whether q.packages may misdescribe some editable package.
func (l *loader) indexIsStale(ctx context.Context, q *query) bool {
	patterns := slices.Clone(q.patterns)
	files := make(map[string]bool)
	for _, p := range q.packages {
		if !p.editable() || p.isTestMain() {
			continue
		}
		if p.DepOnly && p.ForTest == "" {
			patterns = append(patterns, p.ImportPath)
		}
		if p.ForTest == "" {
			l.addFiles(files, p)
		}
		if p.Error != nil || p.importsDiffer() {
			return true
		}
	}

	// With -find, go list reads just these packages.
	found, _, err := goList[listed](ctx, l, q, q.withoutIndex(), []string{"-find", "-json=" + listedFields}, patterns)
	foundFiles := make(map[string]bool)
	for _, p := range found {
		if p.editable() {
			l.addFiles(foundFiles, p)
		}
	}
	return err != nil || !maps.Equal(files, foundFiles)
}

// addFiles adds to a set the files of p that satisfy the build constraints, each with its role.
func (l *loader) addFiles(set map[string]bool, p *listed) {
	lists := [][]string{p.GoFiles, p.CgoFiles}
	if l.cfg.Tests {
		lists = append(lists, p.TestGoFiles, p.XTestGoFiles)
	}
	for role, names := range lists {
		for _, name := range p.join(names) {
			set[strconv.Itoa(role)+" "+p.Name+" "+name] = true
		}
	}
}

// importsDiffer reports whether the files of p import other packages than go list said.
func (p *listed) importsDiffer() bool {
	said := make(map[string]bool)
	for _, path := range p.Imports {
		said[pkgPath(path)] = true
	}
	seen := make(map[string]bool)
	var buf []byte
	for _, name := range p.goFiles() {
		var err error
		if buf, err = readFile(name, buf); err != nil {
			return true
		}
		f, err := parser.ParseFile(token.NewFileSet(), name, buf, parser.ImportsOnly|parser.SkipObjectResolution)
		if err != nil {
			return true
		}
		for _, spec := range f.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			seen[path] = true
		}
	}
	return !maps.Equal(said, seen)
}
