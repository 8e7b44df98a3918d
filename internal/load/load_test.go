package load

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
)

// chain is a module in which facts cross two packages and a module.
const chain = `
-- go.mod --
module m
NEEDS-CR
require dep v1.0.0
replace dep => ./_dep
-- _dep/go.mod --
module dep
NEEDS-CR
-- _dep/dep.go --
package dep
CR
type T struct{}
// method
func (*T) M() {}
var V int // var
-- a/a.go --
package a
import badge "dep"
// func
func New() *badge.T { badge.V++; return nil }
-- b/b.go --
package b
import "m/a"
func _() { a.New().M() }
`

const (
	chainA = "m/a dep@v1.0.0 go1.22 dep@v1.0.0 go1.22 a.go:4=var"
	chainB = "m/b b.go:3=func b.go:3=method"
)

func TestFacts(t *testing.T) {
	t.Parallel()
	tr := newTree(t, chain)
	tr.check(args("./..."), chainA, chainB)
	tr.check(Config{Patterns: []string{"./b"}, Everywhere: everywhere}, chainA, chainB)

	// Dependencies are collected too, but only the fact pass runs on them.
	var got []string
	for _, p := range tr.run(args("m/b"), chainB).result.Packages {
		got = append(got, p.Path+" "+filepath.Base(p.Dir))
	}
	if got, want := strings.Join(got, ", "), "dep _dep, m/a a, m/b b"; got != want {
		t.Errorf("collected %s, want %s", got, want)
	}
}

func TestStandardLibrary(t *testing.T) {
	t.Parallel()
	// These use cgo and vendored packages.
	newTree(t, `
-- go.mod --
module m
go 1.22
-- m.go --
package m
import ("net"; "os/user"; "unsafe")
var _, _, _ = net.Dial, user.Current, unsafe.Sizeof(0)
`).check(args("."), "m")
}

const severalModules = `
-- one/go.mod --
module one
NEEDS-CR
require api v0.0.0
replace api => ./api
-- one/one.go --
package one
import "api"
func _() { api.F() }
-- one/sub/sub.go --
package sub
-- one/api/go.mod --
module api
NEEDS-CR
-- one/api/api.go --
package api
CR
// F
func F() { F() }
-- plain/go.mod --
module plain
-- plain/plain.go --
package plain
-- one/testdata/go.mod --
broken
-- vendor/x/go.mod --
broken
-- .hidden/go.mod --
broken
-- _old/go.mod --
broken
-- README.md --
`

func TestSeveralModules(t *testing.T) {
	t.Parallel()
	const api, one = "api api.go:4=F", "one one.go:3=F"
	tr := newTree(t, severalModules)
	tr.check(args(), api, one, "one/sub")
	tr.run(Config{Everywhere: everywhere}, api, one, "one/sub")
	tr.run(args("./..."), api, one, "one/sub")
	tr.run(Config{Dir: "one", Patterns: []string{"./..."}}, one, "one/sub") // as for go
	tr.run(Config{Dir: "one/sub"}, "one/sub")
	tr.run(Config{Dir: "one/sub", Patterns: []string{"..", "api"}}, api, one)
	tr.run(args("one/one.go", "one/api/api.go", "./one/one.go", tr.path("plain/plain.go")), api, one, "plain")
	tr.run(args("one/sub", "./one/api/", "plain/..."), api, "one/sub", "plain")

	tr.write("-- one/api/bad.go --\npackage api\nfunc _() { undefined() }")
	tr.run(args(), "one", "one/sub", "! api: one/api/bad.go:2:12: undefined: undefined")

	tr.write("-- two/go.mod --\nmodule two\nnonsense (")
	tr.run(args("./two", "./plain"), "plain", "! module in two: *go.mod*")
}

func TestWorkspace(t *testing.T) {
	t.Parallel()
	tr := newTree(t, `
-- go.work --
go 1.22
use (
	./a
	./b
	./plain
)
-- a/go.mod --
module a
NEEDS-CR
-- a/a.go --
package a
CR
// F
func F() {}
-- b/go.mod --
module b
go 1.22
-- b/b.go --
package b
import badge "a"
var _ = badge.F
-- plain/go.mod --
module plain
go 1.22
-- plain/plain.go --
package plain
-- unlisted/go.mod --
module unlisted
NEEDS-CR
-- unlisted/u.go --
package u
CR
`)
	const b = "b a@ go1.22 b.go:3=F"
	tr.check(args(), "a", b, "unlisted")
	tr.run(Config{Dir: "unlisted", Patterns: []string{"./..."}}, "unlisted")
	tr.run(args("b/b.go"), b)
}

// vendored is a module whose dependencies exist only in its vendor folder.
const vendored = `
-- go.mod --
module m
go 1.22
require (
	dep v1.0.0
	sigs.k8s.io/controller-runtime v0.1.0
)
-- vendor/modules.txt --
# dep v1.0.0
## explicit; go 1.24
dep
dep/inner
dep/other
# sigs.k8s.io/controller-runtime v0.1.0
## explicit; go 1.22
sigs.k8s.io/controller-runtime
-- vendor/sigs.k8s.io/controller-runtime/cr.go --
package cr
-- vendor/dep/inner/inner.go --
package inner
CR
type T struct{ hidden int }
// old
func (T) M() {}
-- vendor/dep/other/other.go --
package other
import "dep/inner"
func Take(inner.T) {}
-- vendor/dep/dep.go --
package dep
import "dep/inner"
func New() (t inner.T) { return }
-- m.go --
package m
import "dep"
func _() { dep.New().M() }
`

func TestVendor(t *testing.T) {
	t.Parallel()
	newTree(t, vendored).check(args(), "m m.go:3=old")
}

func TestTagsAndTests(t *testing.T) {
	t.Parallel()
	tr := newTree(t, `
-- go.mod --
module m
NEEDS-CR
-- a/a.go --
package a
// F
func F() { F() }
-- a/tagged.go --
//go:build e2e
package a
var _ = F
-- a/a_test.go --
package a
import _ "embed"
var G = F
//go:embed missing
var _ string
-- a/x_test.go --
package a_test
import ("m/a"; "m/b")
var _, _ = a.G, b.F
-- b/b.go --
package b
import "m/a"
// B
func F() { a.F() }
-- tools/tools.go --
//go:build tools
package tools
-- onlytests/o_test.go --
package onlytests
`)
	const b = "m/b b.go:4=F"
	tr.run(args(), "m/a a.go:3=F", b)
	tr.check(Config{Build: always(Build{Tags: "other,e2e"})}, "m/a a.go:3=F tagged.go:3=F", b)
	tr.check(Config{Build: always(Build{Tests: true}), Everywhere: everywhere}, "m/a a.go:3=F a_test.go:3=F", "m/a_test x_test.go:3=B", b, "m/onlytests")

	tr.run(args("tools/tools.go", "onlytests/o_test.go", "b/b.go"), b, "! onlytests/o_test.go is not checked: *-tests", "! tools/tools.go is not checked: a build constraint*")
	tr.run(args("./tools"), "!! *build constraints exclude all Go files in tools")
}

func TestOddFiles(t *testing.T) {
	t.Parallel()
	tr := newTree(t, `
-- go.mod --
module m
NEEDS-CR
-- embed.go --
package m
import _ "embed"
//go:embed not/built/yet
var page string
-- gen é.go --
package m
//line grammar.y:100
var _ = F
-- crlf.go --
`+"\uFEFFpackage m\r\n// F\r\nfunc F() {\r\n\tF()\r\n}\r\n")
	tr.check(args(), "m crlf.go:4=F grammar.y:100=F")
	tr.run(args("gen é.go"), "m crlf.go:4=F grammar.y:100=F")
}

func TestLinkedFolders(t *testing.T) {
	t.Parallel()
	tr := newTree(t, chain)
	if err := os.Symlink(tr.dir, tr.path("../link")); err != nil {
		t.Skip(err)
	}
	tr.must(os.Symlink(tr.path("b"), tr.path("../inside")))
	tr.must(os.Symlink(tr.dir, tr.path("a/loop")))

	for _, p := range tr.run(Config{Dir: "../link"}, chainA, chainB).result.Packages {
		if !strings.HasPrefix(p.Dir, tr.path("../link")) {
			t.Errorf("%s is in %s, not under the working folder", p.Path, p.Dir)
		}
	}
	tr.run(Config{Dir: "..", Patterns: []string{"./link/..."}}, chainA, chainB)
	tr.run(Config{Dir: "../inside"}, chainB)
	tr.run(Config{Dir: "../inside", Patterns: []string{"b.go"}}, chainB)
}

func TestCgo(t *testing.T) {
	if out, _ := exec.Command("go", "env", "CGO_ENABLED").Output(); strings.TrimSpace(string(out)) != "1" {
		t.Skip("cgo is not available")
	}
	t.Parallel()
	tr := newTree(t, `
-- go.mod --
module m
NEEDS-CR
require dep v1.0.0
replace dep => ./_dep
-- _dep/go.mod --
module dep
-- _dep/noheader/n.go --
package noheader
// #include <no/such/header.h>
import "C"
type Conn struct{ c C.conn }
func Open() *Conn { return &Conn{C.open()} }
-- _dep/leaky/l.go --
package leaky
// #define LIMIT 3
import "C"
const Limit = C.LIMIT
func Size() C.int { return 0 }
-- own/own.h --
static int twice(int x) { return 2*x; }
-- own/own.go --
package own
// #include "own.h"
import "C"
// F
func F() int { return int(C.twice(1)) + F() }
-- usesnoheader/u.go --
package usesnoheader
import "dep/noheader"
var _ = noheader.Open()
-- usesleaky/u.go --
package usesleaky
import "dep/leaky"
func _() int { return int(leaky.Size()) + leaky.Limit }
`)
	cfg := Config{CacheDir: t.TempDir()}
	tr.run(cfg, "m/own own.go:5=F", "m/usesleaky", "m/usesnoheader")
	if out := tr.try(cfg); out.checked > 0 {
		t.Errorf("second run checked %d packages", out.checked)
	}
	tr.write("-- own/own.h --\n#error edited")
	tr.run(cfg, "m/usesleaky", "m/usesnoheader", "! m/own: cgo failed: *edited*")
}

func TestBrokenPackages(t *testing.T) {
	t.Parallel()
	const module = `
-- go.mod --
module m
NEEDS-CR
require gone.example/lib v1.0.0
-- user/user.go --
package user
import "m/bad"
var _ = bad.F
-- fine/fine.go --
package fine
-- bad/bad.go --
`
	const stops = " (so m/user could not be checked)"
	for _, test := range []struct{ name, source, want string }{
		{"type in body", "package bad\nfunc F() { var x int = nil; y() }", "m/bad: bad/bad.go:2:24: cannot use nil * (and * more)"},
		{"syntax in body", "package bad\nfunc F() { if }", "m/bad: bad/bad.go:2:15: *"},
		{"unused import", "package bad\nimport \"m/fine\"\nfunc F() {}", `m/bad: bad/bad.go:2:8: "m/fine" imported and not used`},
		{"panic", "package bad\nfunc F() {}\nfunc Panic() {}", "m/bad: marks: internal error: at the disco"},
		{"type in declaration", "package bad\nfunc F(T) {}", "m/bad: bad/bad.go:2:8: undefined: T" + stops},
		{"syntax in declaration", "package bad\nfunc F() {", "m/bad: bad/bad.go:2:12: *" + stops},
		{"no package clause", "func F() {}", "m/bad: bad/bad.go:1:1: expected 'package'*" + stops},
		{"two packages", "package bad\n-- bad/other.go --\npackage other", "m/bad: found packages bad *" + stops},
		{"cycle", "package bad\nimport _ \"m/user\"", "m/bad: *import cycle*"},
		{"missing package", "package bad\nimport _ \"m/nowhere\"", "m/nowhere: bad/bad.go:2:8: * (so m/bad and m/user could not be checked)"},
		{"missing module", "package bad\nimport _ \"gone.example/lib\"", "gone.example/lib: bad/bad.go:2:8: * (so m/bad and m/user could not be checked)"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			want := []string{"m/fine", "m/user", "! " + test.want}
			if strings.HasSuffix(test.want, "checked)") || test.name == "cycle" {
				want = []string{"m/fine", "! " + test.want}
			}
			newTree(t, module+test.source).check(args("./..."), want...)
		})
	}
}

func TestUndownloadableModule(t *testing.T) {
	t.Parallel()
	// With go.sum complete, the go command gets as far as trying to download.
	const sum = "h1:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA="
	newTree(t, `
-- go.mod --
module m
NEEDS-CR
require gone.example/lib v1.0.0
-- go.sum --
gone.example/lib v1.0.0 `+sum+`
gone.example/lib v1.0.0/go.mod `+sum+`
-- a/a.go --
package a
import (_ "gone.example/lib"; _ "gone.example/lib/sub")
-- b/b.go --
package b
CR
`).check(args(), "m/b", "! gone.example/lib and gone.example/lib/sub: *GOPROXY=off (so m/a could not be checked)")
}

func TestNothingToCheck(t *testing.T) {
	t.Parallel()
	tr := newTree(t, severalModules+"-- empty/README --\n-- one/docs/README --\n-- future/go.mod --\nmodule future\ngo 1.999\n")
	tr.run(Config{Dir: "empty"}, "!! no Go module found: *")
	tr.run(Config{Dir: "nowhere"}, "!! *nowhere*")
	tr.run(Config{Dir: "plain"}, "!! no module at or under *plain depends on controller-runtime or client-go")
	tr.run(args("./empty"), "!! ./empty is not in a Go module*")
	tr.run(args("example.com/x"), "!! cannot find example.com/x: no go.mod*")
	tr.run(args("./one/nowhere/..."), "!! ./one/nowhere/...: no such file or folder")
	tr.run(args("one/nowhere.go"), "!! one/nowhere.go: no such file or folder")
	tr.run(args("README.md"), "!! README.md is neither a Go file nor a folder")
	tr.run(args("./one/docs"), "!! *no Go files in one/docs")
	tr.run(args("./one/docs/..."), "!! no packages match one/docs/...")
	tr.run(args("./one/docs/...", "./one/sub"), "one/sub", "! no packages match one/docs/...")
	tr.run(Config{Dir: "plain", Patterns: []string{"nowhere"}}, "!! nowhere: *")
	tr.run(Config{Dir: "plain", Patterns: []string{"-x"}}, "!! -x: *")
	tr.run(args("./future"), "!! *go.mod needs go1.999, but this program was built with *")
}

func TestGoCommand(t *testing.T) {
	tr := newTree(t, chain+"-- bin/README --\n")
	t.Setenv("PATH", tr.path("bin"))
	tr.run(args(), "!! the go command is not on PATH*")

	if runtime.GOOS == "windows" {
		return
	}
	tr.must(os.WriteFile(tr.path("bin/go"), []byte("#!/bin/sh\necho '{\"GOVERSION\": \"go1.999.1\"}'\n"), 0o777))
	tr.run(args(), "!! *the go command is go1.999.1, but this program was built with *: build it again with go1.999 or later")
}

func TestCancel(t *testing.T) {
	t.Parallel()
	tr := newTree(t, chain)
	ctx, cancel := context.WithCancel(t.Context())
	release := make(chan struct{})
	defer close(release)
	stuck := &analysis.Analyzer{Name: "stuck", Doc: "outlast Run", Run: func(*analysis.Pass) (any, error) {
		cancel()
		<-release
		return nil, nil
	}}
	cfg := Config{Dir: tr.dir, Analyzers: []*analysis.Analyzer{stuck}, CacheDir: t.TempDir()}
	_, err := Run(ctx, cfg, func(map[*analysis.Analyzer]any) bool {
		t.Error("collect was called after Run returned")
		return false
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Run = %v, want it cancelled", err)
	}
	if left, _ := filepath.Glob(filepath.Join(cfg.CacheDir, "*.tmp")); len(left) > 0 {
		t.Errorf("left behind %v", left)
	}
}
