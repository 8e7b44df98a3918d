package load

import (
	"go/build"
	"go/version"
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

// canUseIndex reports whether q.indexIsStale could tell, in less time than the index saves.
func (q *query) canUseIndex() bool {
	// Unlike a wildcard on folders, one on import paths drops
	// without a trace the packages that the index has as excluded.
	return !q.vendored && !slices.ContainsFunc(q.patterns, func(pattern string) bool {
		return !isLocal(pattern) && (strings.Contains(pattern, "...") || isReserved(pattern))
	})
}

// indexIsStale reports whether q.packages may misdescribe some editable package.
// A false alarm only costs time.
func (q *query) indexIsStale(tags string, tests bool) bool {
	ctxt := q.buildContext(tags)
	return slices.ContainsFunc(q.packages, func(p *listed) bool {
		if !p.editable() || p.ForTest != "" || p.isTestMain() {
			return false
		}
		actual, err := ctxt.ImportDir(p.Dir, 0)
		if err != nil || p.Error != nil || p.Name != actual.Name {
			return true
		}
		same := sameSet(p.GoFiles, actual.GoFiles) && sameSet(p.CgoFiles, actual.CgoFiles) && sameSet(p.Imports, actual.Imports)
		if same && tests && !p.DepOnly {
			same = sameSet(p.TestGoFiles, actual.TestGoFiles) && sameSet(p.TestImports, actual.TestImports) &&
				sameSet(p.XTestGoFiles, actual.XTestGoFiles) && sameSet(p.XTestImports, actual.XTestImports)
		}
		return !same
	})
}

func sameSet(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// buildContext returns a context that picks the same files as the go command.
func (q *query) buildContext(tags string) build.Context {
	ctxt := build.Default
	ctxt.GOOS, ctxt.GOARCH = q.env["GOOS"], q.env["GOARCH"]
	ctxt.CgoEnabled = q.env["CGO_ENABLED"] == "1"
	ctxt.GOROOT, ctxt.GOPATH = "", "" // spares a search for the import path

	if tags == "" {
		for flag := range strings.FieldsSeq(q.env["GOFLAGS"]) {
			if name, value, _ := strings.Cut(flag, "="); strings.TrimLeft(name, "-") == "tags" {
				tags = value
			}
		}
	}
	ctxt.BuildTags = strings.FieldsFunc(tags, func(r rune) bool { return r == ',' || r == ' ' })

	ctxt.ReleaseTags = nil
	for minor := 1; ; minor++ {
		tag := "go1." + strconv.Itoa(minor)
		if version.Compare(tag, language(q.env["GOVERSION"])) > 0 {
			return ctxt
		}
		ctxt.ReleaseTags = append(ctxt.ReleaseTags, tag)
	}
}
