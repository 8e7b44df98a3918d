package load

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// findModule returns the root of the module that holds dir, or "", and dir as
// a name under that root. Links are resolved only if there is no other way, so
// that file names stay as the user knows them.
func findModule(dir string) (root, dirInRoot string) {
	if mod := findUpward(dir, "go.mod"); mod != "" {
		return filepath.Dir(mod), dir
	}
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		if mod := findUpward(target, "go.mod"); mod != "" {
			return filepath.Dir(mod), target
		}
	}
	return "", ""
}

// modulesUnder returns the roots of the modules at or under dir,
// leaving out the folders that the pattern "./..." does.
func modulesUnder(dir string) []string {
	var roots []string
	if isFile(filepath.Join(dir, "go.mod")) {
		roots = append(roots, dir)
	}
	entries, _ := os.ReadDir(dir) // inside a module, go list names an unreadable folder
	for _, e := range entries {
		name := e.Name()
		if e.IsDir() && name != "vendor" && name != "testdata" && name[0] != '.' && name[0] != '_' {
			roots = append(roots, modulesUnder(filepath.Join(dir, name))...)
		}
	}
	return roots
}

// requiresKubernetes reports whether a module depends on controller-runtime or
// client-go. One with a bad go.mod may, and the go command will say what is wrong.
func requiresKubernetes(root string) bool {
	mod := readModule(root)
	return mod == nil || slices.ContainsFunc(mod.Require, func(r *modfile.Require) bool {
		return r.Mod.Path == "sigs.k8s.io/controller-runtime" || r.Mod.Path == "k8s.io/client-go"
	})
}

// readModule returns the go.mod in root, or nil if it cannot be read.
func readModule(root string) *modfile.File {
	data, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		return nil
	}
	mod, err := modfile.ParseLax("go.mod", data, nil)
	if err != nil {
		return nil
	}
	return mod
}

// findWorkspace returns the go.work that the go command would use in dir, or "".
func findWorkspace(dir string) string {
	switch name := os.Getenv("GOWORK"); name {
	case "off":
		return ""
	case "", "auto":
		return findUpward(dir, "go.work")
	default:
		return name
	}
}

// workspaceOf is like findWorkspace, but returns "" for a module that the
// workspace leaves out. The go command refuses to work in such a module.
func workspaceOf(root string) string {
	name := findWorkspace(root)
	if name == "" || !isFile(filepath.Join(root, "go.mod")) {
		return name
	}
	data, _ := os.ReadFile(name)
	work, err := modfile.ParseWork(name, data, nil)
	if err != nil {
		return name // for the go command to explain
	}
	for _, use := range work.Use {
		dir := use.Path
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(filepath.Dir(name), dir)
		}
		if sameFile(dir, root) {
			return name
		}
	}
	return ""
}

// findUpward returns the nearest file called base in dir or above it, or "".
func findUpward(dir, base string) string {
	for {
		if name := filepath.Join(dir, base); isFile(name) {
			return name
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir()
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// shorten makes the file names under base in msg relative to it.
func shorten(base, msg string) string {
	if filepath.Dir(base) == base {
		return msg
	}
	prefix := base + string(filepath.Separator)
	return strings.ReplaceAll(" "+msg, " "+prefix, " ")[1:]
}
