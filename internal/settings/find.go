package settings

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/report/baseline"
)

// FileName is the name of a settings file.
const FileName = ".reconcilelint.yaml"

// Given is what a host was told.
type Given struct {
	Values
	Config string // the file to read in place of those that would be found
	Nolint bool   // honour //nolint comments
	Dir    string // the folder from which the command prints paths; empty in other hosts
}

// A Finder reads each file once, so a host that lives on makes a new one for each run.
// It is safe for concurrent use.
type Finder struct {
	given Given

	mu     sync.Mutex
	byDir  map[string]string
	byFile map[string]found
}

// An Error is a fault in the settings, or in a file that they name.
type Error struct{ error }

type found struct {
	*Settings
	err error
}

// NewFinder returns a finder under which given wins over any file.
func NewFinder(given Given) *Finder {
	return &Finder{given: given, byDir: make(map[string]string), byFile: make(map[string]found)}
}

// For returns the settings of the package in dir. Beside an error, they are the default ones.
func (f *Finder) For(dir string) (*Settings, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	name := f.given.Config
	if name == "" {
		name = f.nearest(dir)
	}
	if _, ok := f.byFile[name]; !ok {
		s, err := f.read(name)
		if err != nil {
			s, err = new(Settings), Error{err}
		}
		f.byFile[name] = found{s, err}
	}
	return f.byFile[name].Settings, f.byFile[name].err
}

// Err returns an error that For has returned, if any.
func (f *Finder) Err() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, name := range slices.Sorted(maps.Keys(f.byFile)) {
		if err := f.byFile[name].err; err != nil {
			return err
		}
	}
	return nil
}

// nearest returns the settings file in dir or above it, within its repository, or "".
func (f *Finder) nearest(dir string) string {
	name, ok := f.byDir[dir]
	if !ok {
		if name = filepath.Join(dir, FileName); !exists(name) {
			if name = ""; !isTop(dir) {
				name = f.nearest(filepath.Dir(dir))
			}
		}
		f.byDir[dir] = name
	}
	return name
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

func isTop(dir string) bool { return filepath.Dir(dir) == dir || exists(filepath.Join(dir, ".git")) }

// Root returns the root of the repository that holds dir, or "" if there is none.
func Root(dir string) string {
	top := dir
	for !isTop(top) {
		top = filepath.Dir(top)
	}
	if !exists(filepath.Join(top, ".git")) {
		return ""
	}
	return top
}

// Locate returns the file that name stands for, looking from dir upward if it is relative.
// It is for the hosts that run in one folder after another.
func Locate(name, dir string) string {
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	for !exists(filepath.Join(dir, name)) {
		if isTop(dir) {
			return name
		}
		dir = filepath.Dir(dir)
	}
	return filepath.Join(dir, name)
}

// values returns what the given settings and the named file, if any, come to.
func (f *Finder) values(name string) (Values, error) {
	if name == "" {
		return f.given.Values, nil
	}
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return Values{}, fmt.Errorf("%s: no such settings file", name)
	} else if err != nil {
		return Values{}, err
	}
	file, err := parse(name, data)
	if path := filepath.FromSlash(get(file.Baseline)); path != "" && !filepath.IsAbs(path) {
		file.Baseline = new(filepath.Join(filepath.Dir(name), path))
	}
	return f.given.over(file), err
}

func (f *Finder) read(name string) (*Settings, error) {
	v, err := f.values(name)
	if err == nil {
		err = v.Check()
	}
	if err != nil {
		return nil, err
	}
	s := &Settings{Rules: v.rules(), Tags: get(v.Tags), excludeFrom: f.given.Dir}
	s.threshold, _ = finding.ParseThreshold(s.Rules.MinImpact)
	s.Rules.MinImpact, s.Rules.Nolint = "", f.given.Nolint
	if s.Rules.Exclude != "" {
		if s.exclude = regexp.MustCompile(s.Rules.Exclude); f.given.Exclude == nil {
			s.excludeFrom, _ = filepath.Abs(filepath.Dir(name))
		}
	}
	if get(v.Baseline) != "" {
		s.baseline, err = baseline.Read(*v.Baseline)
	}
	return s, err
}

// Digest changes whenever the settings of a package in the repository of dir may have, or one of the other
// settings files. It is for the hosts whose caches do not know which files a linter reads.
func Digest(dir string, others ...string) string {
	f := NewFinder(Given{})
	names := append(slices.Clone(others), f.nearest(dir))
	_ = filepath.WalkDir(cmp.Or(Root(dir), dir)+string(filepath.Separator), func(name string, e fs.DirEntry, _ error) error {
		switch {
		case e == nil:
		case e.Name() == FileName:
			names = append(names, name)
		case e.IsDir() && slices.Contains([]string{".git", "vendor", "node_modules"}, e.Name()):
			return fs.SkipDir
		}
		return nil
	})
	slices.Sort(names)

	h := sha256.New()
	for _, name := range slices.Compact(names) {
		v, _ := f.values(name) // the run will report it
		for _, name := range []string{name, get(v.Baseline)} {
			if data, err := os.ReadFile(name); err == nil {
				fmt.Fprintf(h, "%q %x\n", name, sha256.Sum256(data))
			}
		}
	}
	return fmt.Sprintf("%x", h.Sum(nil)[:12])
}
