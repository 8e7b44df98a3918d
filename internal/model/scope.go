package model

import (
	"slices"
	"strings"
)

// A Scope says how much of a package can matter to a finding.
//
// The passes and the command's loader both ask [ScopeOf], so that what the
// loader leaves out is exactly what the passes ignore under any other driver.
type Scope uint8

const (
	// Declarations: no function body matters.
	Declarations Scope = iota
	// ErrorHelpers: the package knows nothing of Kubernetes, but it may
	// make, wrap or test the errors of one that does.
	ErrorHelpers
	// Everything: the package is built on controller-runtime or client-go.
	Everything
)

// A Package is what every driver knows of a package before it reads the source.
type Package struct {
	Path    string
	Imports []string // direct imports
	// Module is empty for the standard library; Version is empty for
	// the main module and the other modules of its workspace.
	Module, Version string
	// ImportsEverything says that some direct import has scope Everything.
	ImportsEverything bool
}

// ScopeOf returns how much of p can matter.
func ScopeOf(p Package) Scope {
	switch {
	case isPlatform(p.Path):
		return Declarations
	case p.ImportsEverything || slices.ContainsFunc(p.Imports, isClient):
		return Everything
	case p.Module == "":
		return Declarations
	case p.Version == "" || onlyMakesErrors(p.Imports):
		return ErrorHelpers
	}
	return Declarations
}

const (
	controllerRuntime = "sigs.k8s.io/controller-runtime"
	clientGo          = "k8s.io/client-go"
	apimachinery      = "k8s.io/apimachinery"
)

// isPlatform reports whether the table of known APIs stands in for the package's code.
func isPlatform(path string) bool {
	return within(path, controllerRuntime, clientGo, apimachinery,
		"k8s.io/api", "k8s.io/apiserver", "k8s.io/apiextensions-apiserver", "k8s.io/component-base")
}

func isClient(path string) bool {
	return within(path, controllerRuntime, clientGo, apimachinery+"/pkg/api/errors")
}

// onlyMakesErrors picks the small error libraries out of the dependencies,
// whose bodies would otherwise cost more than the rest of the run.
func onlyMakesErrors(imports []string) bool {
	makes := false
	for _, path := range imports {
		switch unvendor(path) {
		case "errors", "fmt", "github.com/pkg/errors":
			makes = true
		case "context", "io", "runtime", "slices", "strconv", "strings", "time":
		default:
			return false
		}
	}
	return makes
}

// within reports whether path is one of the roots or lies under one.
func within(path string, roots ...string) bool {
	path = unvendor(path)
	return slices.ContainsFunc(roots, func(root string) bool {
		rest, ok := strings.CutPrefix(path, root)
		return ok && (rest == "" || rest[0] == '/')
	})
}

func unvendor(path string) string {
	if i := strings.LastIndex(path, "/vendor/"); i >= 0 {
		return path[i+len("/vendor/"):]
	}
	return strings.TrimPrefix(path, "vendor/")
}
