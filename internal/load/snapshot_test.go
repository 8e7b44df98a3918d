package load

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
)

func TestListingIsKept(t *testing.T) {
	t.Parallel()
	tr := newTree(t, chain)
	listed := false
	cfg := Config{CacheDir: t.TempDir(), Logf: func(format string, _ ...any) { listed = listed || strings.HasPrefix(format, "listing") }}
	for _, step := range []struct {
		edit string
		want bool
	}{
		{"", true},
		{"", false},
		{"-- new/new.go --\npackage new\nvar A = 1", true},
		{"-- new/new.go --\npackage new\nvar A = 2", false},
		{"-- new/new.go --\npackage new\nimport _ \"errors\"", true},
		{"-- new/go.mod --\nmodule new", true},
	} {
		tr.write(step.edit)
		tr.age()
		listed = false
		if got, want := tr.try(cfg), tr.try(Config{}); listed != step.want || !reflect.DeepEqual(got.result, want.result) {
			t.Errorf("after %q: listed = %t, got %q, want %q", step.edit, listed, got.lines, want.lines)
		}
	}
}

// TestSnapshots holds each load of one loader to what a new loader gives.
func TestSnapshots(t *testing.T) {
	t.Parallel()
	tr := newTree(t, vendored)
	tr.age()
	_, uses := analyzers()
	collect := func(results map[*analysis.Analyzer]any) []string {
		seen, _ := results[uses].([]string)
		return seen
	}
	original, err := os.ReadFile(tr.path("m.go"))
	tr.must(err)
	with := func(name, text string) Overlay { return Overlay{tr.path(name): []byte(text)} }
	plain := Config{Dir: tr.dir, Analyzers: []*analysis.Analyzer{uses}}
	cache := t.TempDir()
	for _, types := range []string{"source", "a bundle"} {
		cfg, checked := plain, 0
		cfg.Live, cfg.CacheDir, cfg.Progress = true, cache, func(int, int) { checked++ }
		loader := New(cfg, collect)
		for i, overlay := range []Overlay{
			nil,
			with("m.go", "\n"+string(original)),
			with("m.go", string(original)+"func ("),
			with("m.go", "\n\n"+string(original)),
			with("new.go", "package m\nimport \"dep/inner\"\nvar _ inner.T"),
			with("new.go", "package m\nimport \"errors\"\nvar _ = errors.New"),
			nil,
		} {
			cancelled, cancel := context.WithCancel(t.Context())
			cancel()
			if _, err := loader.Load(cancelled, overlay); err == nil {
				t.Error("a cancelled load succeeded")
			}
			checked = 0
			got, err := loader.Load(t.Context(), overlay)
			tr.must(err)
			want, err := New(plain, collect).Load(t.Context(), overlay)
			tr.must(err)
			if fmt.Sprint(got.Packages, got.Failed) != fmt.Sprint(want.Packages, want.Failed) || i == 3 && checked != 1 {
				t.Errorf("with types from %s, load %d checked %d packages: got %v, want %v", types, i, checked, got, want)
			}
		}
	}
}

func TestHeaderIsNeverStale(t *testing.T) {
	t.Parallel()
	if out, _ := exec.CommandContext(t.Context(), "go", "env", "CGO_ENABLED").Output(); string(out) != "1\n" {
		t.Skip("cgo is off")
	}
	tr := newTree(t, `
-- go.mod --
module m
NEEDS-CR
-- include/own.h --
#define LIMIT 1
-- c/c.go --
package c
// #include "../include/own.h"
import "C"
var _ [1]int = [C.LIMIT]int{}
`)
	tr.age()
	cfg := Config{CacheDir: t.TempDir()}
	tr.run(cfg, "m/c*")
	tr.sneak("include/own.h", "1", "2")
	tr.run(cfg, "! m/c: *cannot use*")
}
