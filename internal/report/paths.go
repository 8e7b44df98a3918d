package report

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/modfile"
)

// Paths turns absolute file names into slash-separated ones that read the same
// on every machine. It is not safe for concurrent use.
type Paths struct {
	dir, realDir string // the working folder, as given and with links resolved
	root         string // its repository, or else its module, with links resolved
	rel          map[string]string
}

// NewPaths returns the Paths for the working folder dir, which is absolute.
func NewPaths(dir string) *Paths {
	p := &Paths{dir: dir, realDir: resolve(dir), rel: make(map[string]string)}
	p.root = p.realDir
	for _, marker := range []string{".git", "go.mod"} {
		if root, ok := nearest(p.realDir, marker); ok {
			p.root = root
			break
		}
	}
	return p
}

// Rel returns the path of file from the working folder.
func (p *Paths) Rel(file string) string {
	rel, ok := p.rel[file]
	if !ok {
		// Only below the folder do links not matter: ".." leads out of the real one.
		if rel = relative(p.dir, file); !filepath.IsLocal(rel) {
			rel = relative(p.realDir, resolve(file))
		}
		p.rel[file] = rel
	}
	return rel
}

// Real is like Rel, but leads through no link.
func (p *Paths) Real(file string) string { return relative(p.realDir, resolve(file)) }

// Dir returns the working folder.
func (p *Paths) Dir() string { return p.dir }

// Root returns the root of the repository, or else of the module.
func (p *Paths) Root() string { return p.root }

// inModule is like Rel, but gives a dependency's file as module@version/dir/file.go.
func (p *Paths) inModule(file string) string {
	if !p.external(file) || !filepath.IsAbs(file) {
		return p.Short(file)
	}
	root, _ := nearest(filepath.Dir(file), "go.mod")
	data, _ := os.ReadFile(filepath.Join(root, "go.mod"))
	module, rel := modfile.ModulePath(data), relative(root, file)
	if root == "" || module == "" || versioned.MatchString(rel) { // it has no go.mod of its own
		return p.qualified(file)
	}
	if _, version, ok := strings.Cut(filepath.Base(root), "@"); ok {
		module += "@" + version
	}
	return module + "/" + rel
}

// Short is like Rel, but gives only the base name of a dependency's file.
func (p *Paths) Short(file string) string {
	if p.external(file) {
		return filepath.Base(file)
	}
	return p.Rel(file)
}

// qualified is like Short, but keeps the name@version/dir of a downloaded module.
func (p *Paths) qualified(file string) string {
	if inModule := versioned.FindString(filepath.ToSlash(file)); inModule != "" && p.external(file) {
		return inModule
	}
	return p.Short(file)
}

// fromRoot returns the path by which the repository knows file.
func (p *Paths) fromRoot(file string) string {
	if rel := relative(p.root, resolve(file)); filepath.IsLocal(rel) {
		return rel
	}
	return relative(p.root, filepath.Join(p.realDir, p.Rel(file)))
}

// external reports whether file is no part of the repository.
// CI jobs often keep the module cache inside the checkout.
func (p *Paths) external(file string) bool {
	rel := p.fromRoot(file)
	return !filepath.IsAbs(file) || !filepath.IsLocal(rel) || versioned.MatchString(rel)
}

// versioned matches a path from the folder of a module in the module cache.
var versioned = regexp.MustCompile(`([^/]+/v\d+|[^/]+)@v\d+\.\d+\.\d+[^/]*/.*`)

// nearest returns the innermost folder at or above dir that holds name.
func nearest(dir, name string) (string, bool) {
	for {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return dir, true
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", false
		}
		dir = parent
	}
}

func relative(dir, file string) string {
	if rel, err := filepath.Rel(dir, file); err == nil {
		file = rel
	}
	return filepath.ToSlash(file)
}

func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
