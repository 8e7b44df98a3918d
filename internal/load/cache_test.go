package load

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"
)

// age gives all files one old time, so that the go command indexes them.
func (tr *tree) age() {
	tr.Helper()
	old := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	tr.must(filepath.WalkDir(tr.dir, func(name string, _ fs.DirEntry, _ error) error {
		return os.Chtimes(name, old, old)
	}))
}

// sneak edits a file and keeps its size and time.
func (tr *tree) sneak(name, old, new string) {
	tr.Helper()
	data, err := os.ReadFile(tr.path(name))
	if err != nil || len(old) != len(new) || !bytes.Contains(data, []byte(old)) {
		tr.Fatalf("cannot replace %q with %q in %s: %v", old, new, name, err)
	}
	tr.must(os.WriteFile(tr.path(name), bytes.Replace(data, []byte(old), []byte(new), 1), 0o666))
	tr.age()
}

func (tr *tree) wantChecked(out outcome, want int) {
	tr.Helper()
	if out.checked != want {
		tr.Errorf("checked %d packages from source, want %d", out.checked, want)
	}
}

func TestCacheSparesWork(t *testing.T) {
	t.Parallel()
	tr := newTree(t, vendored)
	cfg := Config{CacheDir: t.TempDir()}
	tr.wantChecked(tr.run(cfg, "m m.go:3=old"), 4)
	tr.wantChecked(tr.run(cfg, "m m.go:3=old"), 0)

	// The facts of dep/inner are found although only export data mentions it.
	tr.write("-- m.go --\npackage m\nimport \"dep\"\n\nfunc _() { dep.New().M() }")
	tr.wantChecked(tr.run(cfg, "m m.go:4=old"), 1)

	// A new import must see the same inner.T as the old one.
	const both = "-- m.go --\npackage m\nimport (\"dep\"; \"dep/other\")\nfunc _() { other.Take(dep.New()) }\n"
	tr.write(both)
	tr.run(cfg, "m")
	tr.write(both + "// edited")
	tr.wantChecked(tr.run(cfg, "m"), 1)

	// Settings do not concern dependencies.
	cfg.CacheKey = func(string) string { return "-strict" }
	tr.wantChecked(tr.run(cfg, "m"), 1)
}

func TestCacheKeepsErrorsAlike(t *testing.T) {
	t.Parallel()
	tr := newTree(t, vendored+"-- vendor/dep/private.go --\npackage dep\nfunc private() {}")
	cfg := Config{CacheDir: t.TempDir()}
	tr.try(cfg)
	tr.write("-- m.go --\npackage m\nimport \"dep\"\nvar _ = dep.private")
	tr.run(cfg, tr.try(Config{}).lines...)
}

func TestCacheKeepsTypes(t *testing.T) {
	t.Parallel()
	tr := newTree(t, vendored+`
-- vendor/dep/kinds.go --
package dep
import "dep/inner"
const Big, Name = 1 << 100, "name"
type Kind int
const Typed Kind = 2
var Table = [...]string{4: "}"}
var Anonymous struct{ inner.T; private int }
type Alias = inner.T
type Set[K comparable] = map[K]bool
type List[E any] struct{ Items []E }
func (l *List[E]) First() E { return l.Items[0] }
type Number interface{ ~int | ~float64 }
func Sum[N Number](ns ...N) (n N) { return }
type Sealed interface{ sealed() }
func (Kind) sealed() {}
func Seal(interface{ sealed() }) {}
`)
	const use = `
-- use.go --
package m
import "dep"
var _ [dep.Big>>99 + len(dep.Name) + int(dep.Typed) + len(dep.Table)]int = [13]int{}
var _ dep.Alias = dep.Anonymous.T
var _ dep.Set[string] = map[string]bool{}
var _ dep.Kind = dep.Sum(new(dep.List[dep.Kind]).First(), 1)
var _ dep.Sealed = dep.Typed
`
	cfg := Config{CacheDir: t.TempDir()}
	tr.try(cfg)
	tr.write(use)
	tr.wantChecked(tr.run(cfg, "m m.go:3=old"), 1)

	// If export data gets something wrong, source has the last word.
	tr.write(use + "func _() { dep.Seal(dep.Typed) }")
	tr.run(cfg, "m m.go:3=old")
}

func TestCacheIsNeverStale(t *testing.T) {
	t.Parallel()
	t.Run("replaced", func(t *testing.T) {
		t.Parallel()
		tr := newTree(t, chain)
		tr.age()
		cfg := Config{CacheDir: t.TempDir()}
		tr.run(cfg, chainA, chainB)
		tr.sneak("_dep/dep.go", "method", "edited")
		tr.run(cfg, chainA, "m/b b.go:3=func b.go:3=edited")
	})
	t.Run("vendored", func(t *testing.T) {
		t.Parallel()
		tr := newTree(t, vendored)
		tr.age()
		cfg := Config{CacheDir: t.TempDir()}
		tr.run(cfg, "m m.go:3=old")
		tr.sneak("vendor/dep/inner/inner.go", "old", "new")
		tr.run(cfg, "m m.go:3=new")
		tr.sneak("vendor/dep/dep.go", "New", "Old")
		tr.run(cfg, "! m: m.go:3:16: undefined: dep.New")
	})

	// These edits fool the go command's index.
	const module = `
-- go.mod --
module m
NEEDS-CR
-- x/x.go --
package x
// x
func F() {}
-- y/y.go --
package y
// y
func F() {}
-- u/u.go --
package u
import p "m/x"
var _ = p.F
-- u/off.go --
//go:build  off
package u
import "m/y"
var _ = y.F
-- z/z.go --
//go:build  off
package z
`
	for _, test := range []struct {
		name, file, old, new string
		want                 []string
	}{
		{"import", "u/u.go", "m/x", "m/y", []string{"m/u u.go:3=y", "m/x", "m/y"}},
		{"file constraint", "u/off.go", " off", "!off", []string{"m/u off.go:4=y u.go:3=x", "m/x", "m/y"}},
		{"package constraint", "z/z.go", " off", "!off", []string{"m/u u.go:3=x", "m/x", "m/y", "m/z"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			tr := newTree(t, module)
			tr.age()
			cfg := Config{CacheDir: t.TempDir()}
			tr.run(cfg, "m/u u.go:3=x", "m/x", "m/y")
			tr.run(args("./z"), "!! *build constraints*")
			tr.sneak(test.file, test.old, test.new)
			tr.run(cfg, test.want...)
			cfg.Patterns = []string{"m/..."}
			tr.run(cfg, test.want...)
		})
	}
}

func TestEditDuringRun(t *testing.T) {
	t.Parallel()
	tr := newTree(t, vendored)
	const name = "vendor/dep/inner/inner.go"
	cfg := Config{CacheDir: t.TempDir(), Logf: func(format string, _ ...any) {
		if strings.HasPrefix(format, "hashed") {
			tr.sneak(name, "old", "new")
		}
	}}
	tr.run(cfg, "m m.go:3=new")
	tr.sneak(name, "new", "old")
	cfg.Logf = nil
	tr.run(cfg, "m m.go:3=old")
}

func TestBadCache(t *testing.T) {
	t.Parallel()
	tr := newTree(t, vendored)
	cfg := Config{CacheDir: t.TempDir()}
	want := tr.try(cfg)
	for _, damage := range []func([]byte) []byte{
		func([]byte) []byte { return nil },
		func(data []byte) []byte { return data[:len(data)/2] },
		func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("old"), []byte("bad")) },
	} {
		entries, err := os.ReadDir(cfg.CacheDir)
		tr.must(err)
		for _, e := range entries {
			name := filepath.Join(cfg.CacheDir, e.Name())
			data, err := os.ReadFile(name)
			tr.must(err)
			tr.must(os.WriteFile(name, damage(data), 0o666))
		}
		tr.run(cfg, want.lines...)
		tr.wantChecked(tr.try(cfg), 0) // it has healed
	}

	readOnly := filepath.Join(t.TempDir(), "cache")
	tr.must(os.Mkdir(readOnly, 0o555))
	tr.run(Config{CacheDir: readOnly}, want.lines...)
	tr.run(Config{CacheDir: tr.path("go.mod/cannot be made")}, want.lines...)
}

func TestSharedCache(t *testing.T) {
	t.Parallel()
	tr := newTree(t, vendored)
	want, cfg := tr.try(Config{}), Config{CacheDir: t.TempDir()}
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			if got := tr.try(cfg); !reflect.DeepEqual(got.result, want.result) {
				t.Errorf("got %q, want %q", got.lines, want.lines)
			}
		})
	}
	wg.Wait()
}

func TestTrim(t *testing.T) {
	c := openCache(t.TempDir())
	unused, used := digest{1}, digest{2}
	c.put(unused, []byte("data"))
	c.put(used, []byte("data"))
	stays := map[string]bool{
		c.file(unused):                    false,
		c.file(unused) + ".x.tmp":         false,
		c.file(used):                      true,
		filepath.Join(c.dir, "notes.tmp"): true,
	}
	old := time.Now().Add(-2 * maxAge)
	for name := range stays {
		if !isFile(name) {
			c.write(name, nil)
		}
		if err := os.Chtimes(name, old, old); err != nil {
			t.Fatal(err)
		}
	}
	c.get(used)
	c.trim()
	for name, want := range stays {
		if got := isFile(name); got != want {
			t.Errorf("%s exists: %t, want %t", filepath.Base(name), got, want)
		}
	}
}

func TestDefaultCacheDir(t *testing.T) {
	for value, want := range map[string]string{"off": "", "elsewhere": "elsewhere"} {
		t.Setenv("RECONCILELINT_CACHE", value)
		if got := DefaultCacheDir(); got != want {
			t.Errorf("with %q: got %q, want %q", value, got, want)
		}
	}
	t.Setenv("RECONCILELINT_CACHE", "")
	if base, err := os.UserCacheDir(); err == nil && DefaultCacheDir() != filepath.Join(base, "reconcilelint") {
		t.Errorf("got %q, want a folder in %s", DefaultCacheDir(), base)
	}
}
