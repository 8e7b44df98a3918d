package cli

import (
	"go/build"
	"strings"
	"testing"
)

func TestCRLFAndBOM(t *testing.T) {
	r := newRepo(t)
	for _, name := range []string{"op/op.go", "lib/lib.go"} {
		r.write(name, "\uFEFF"+strings.ReplaceAll(r.read(name), "\n", "\r\n"))
	}
	r.run("").want(1, withError, lost).prints("lib/lib.go:13: ")
}

func TestLineDirective(t *testing.T) {
	r := newRepo(t)
	r.edit("op/op.go", "\tres, err :=", "//line op.tmpl:100:1\n\tres, err :=")
	r.run("").want(1, withError, "op/op.tmpl:100 lostrequeue")
}

func TestCgo(t *testing.T) {
	if !build.Default.CgoEnabled {
		t.Skip("needs cgo")
	}
	r := newRepo(t)
	r.write("op/c.go", `package op

// static int ready(void) { return 1; }
import "C"

import "example.com/lib"

func viaC() {
	if C.ready() != 0 {
		_, _ = lib.Wait("")
	}
}
`)
	r.run("").want(1, "op/c.go:10 discardedresult", withError, lost)
}
