package main

import (
	"fmt"
	"go/format"
	"strings"
)

// The two packages of a program. The controller imports the library.
const (
	library    = "lib"
	controller = "controller"
)

var packages = []string{library, controller}

// A program is a Reconcile method and its helpers. Many programs share the
// two packages, so the names that one declares must be its own.
type program struct {
	number int
	source map[string]string // one file for each package
}

// newProgram makes a program from the declarations of each package.
func newProgram(number int, libraryDecls, controllerDecls string) (*program, error) {
	p := &program{number: number, source: make(map[string]string)}
	for pkg, decls := range map[string]string{library: libraryDecls, controller: controllerDecls} {
		src, err := format.Source([]byte(header(pkg, decls) + decls))
		if err != nil {
			return nil, fmt.Errorf("program %d: %w\n%s", number, err, decls)
		}
		p.source[pkg] = string(src)
	}
	return p, nil
}

// imports lists what a program may use, and whether package trace replaces it in the twin.
var imports = []struct {
	name, path string
	traced     bool
}{
	{"context", "context", false},
	{"errors", "errors", true},
	{"fmt", "fmt", true},
	{"log", "log", true},
	{"time", "time", false},
	{"env", module + "/env", true},
	{library, module + "/" + library, false},
	{"reconcile", "sigs.k8s.io/controller-runtime/pkg/reconcile", true},
}

// header returns the package clause and the imports that decls needs.
func header(pkg, decls string) string {
	var specs strings.Builder
	for _, imp := range imports {
		if strings.Contains(decls, imp.name+".") {
			fmt.Fprintf(&specs, "%q\n", imp.path)
		}
	}
	return fmt.Sprintf("package %s\n\nimport (\n%s)\n\n", pkg, specs.String())
}

// file returns the path of the program's file in pkg, from the root of the module.
func (p *program) file(pkg string) string { return fmt.Sprintf("%s/p%d.go", pkg, p.number) }

// listing returns the whole program, with line numbers.
func (p *program) listing() string {
	var b strings.Builder
	for _, pkg := range packages {
		fmt.Fprintf(&b, "\n-- %s --\n", p.file(pkg))
		n := 0
		for line := range strings.Lines(p.source[pkg]) {
			n++
			fmt.Fprintf(&b, "%4d\t%s", n, line)
		}
	}
	return b.String()
}
