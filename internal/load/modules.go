package load

import (
	"errors"
	"io/fs"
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

// modulesUnder returns the roots of the modules at or under dir, and why some folders could not be searched.
func modulesUnder(dir string) (roots []string, unreadable []*fs.PathError) {
	walk(dir, func(dir string, err error) bool {
		if e, ok := errors.AsType[*fs.PathError](err); ok {
			unreadable = append(unreadable, e)
		} else if isFile(filepath.Join(dir, "go.mod")) {
			roots = append(roots, dir)
		}
		return true
	})
	return roots, unreadable
}

// foldersUnder returns the folders in which the go command looks for dir/....
func foldersUnder(root string) (dirs []string) {
	walk(root, func(dir string, _ error) bool {
		dirs = append(dirs, dir)
		return dir == root || !isFile(filepath.Join(dir, "go.mod"))
	})
	return dirs
}

// walk visits dir and, where visit says so, the folders under it that the pattern "./..." does.
func walk(dir string, visit func(dir string, err error) bool) {
	entries, err := os.ReadDir(dir)
	if !visit(dir, err) {
		return
	}
	for _, e := range entries {
		if name := e.Name(); e.IsDir() && name != "vendor" && name != "testdata" && name[0] != '.' && name[0] != '_' {
			walk(filepath.Join(dir, name), visit)
		}
	}
}

// localModFiles returns the go.mod of each folder that the module in root, or its workspace, uses or replaces a module with.
func localModFiles(root, workspace string) []string {
	var names []string
	add := func(from, dir string) {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(filepath.Dir(from), dir)
		}
		if name := filepath.Join(dir, "go.mod"); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	addReplaced := func(from string, replaces []*modfile.Replace) {
		for _, r := range replaces {
			if r.New.Version == "" {
				add(from, r.New.Path)
			}
		}
	}
	add("", root)
	data, _ := os.ReadFile(workspace)
	if work, err := modfile.ParseWork(workspace, data, nil); err == nil {
		for _, use := range work.Use {
			add(workspace, use.Path)
		}
		addReplaced(workspace, work.Replace)
	}
	for _, name := range slices.Clone(names) {
		data, _ := os.ReadFile(name)
		if mod, err := modfile.Parse(name, data, nil); err == nil {
			addReplaced(name, mod.Replace)
		}
	}
	return names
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
