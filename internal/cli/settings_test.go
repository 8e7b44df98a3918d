package cli

import (
	"os"
	"path/filepath"
	"testing"
)

const (
	inTest   = "op/extra/extra_test.go:5 discardedresult"
	inTagged = "op/extra/tagged.go:7 discardedresult"
)

func TestSettingsFile(t *testing.T) {
	r := newRepo(t)
	r.write("../.reconcilelint.yaml", "not read: above the repository")
	for _, same := range []string{"", "# only a comment\n", "---\n", "disable:\n"} {
		r.write(".reconcilelint.yaml", same)
		r.run("").want(1, withError, lost)
	}
	r.write(".reconcilelint.yaml", "\uFEFF# ours\r\ndisable:\r\n  - lostrequeue # later\r\ntests: true\r\n")
	r.run("").want(1, inTest, withError)
	r.run("-tests=false").want(1, withError)
	r.run("-enable lostrequeue").want(1, inTest, withError, lost)
	r.run("-disable requeuewitherror").want(1, inTest, lost)

	r.write("ci/lint.yaml", "disable: [requeuewitherror]")
	r.run("-config ci/lint.yaml").want(1, lost)
	r.run("-config ci/none.yaml").want(2).says("no such settings file")

	r.write(".reconcilelint.yaml", "exclude: ^op/op")
	r.run("").want(0)
}

func TestNearestSettingsFileWins(t *testing.T) {
	r := newRepo(t)
	r.write(".reconcilelint.yaml", "disable: [lostrequeue, discardedresult]")
	r.write("op/extra/.reconcilelint.yaml", "tags: [special]\ntests: true")
	r.run("").want(1, inTest, inTagged, withError)
	r.write("op/extra/.reconcilelint.yaml", "tags: [special]")
	r.run("").want(1, inTagged, withError)
	r.write("op/extra/extra.go", "//go:build special\n\npackage extra\n")
	r.write("op/extra/extra_test.go", "//go:build special\n\npackage extra\n")
	r.run("").want(1, inTagged, withError)
	r.write("op/extra/.reconcilelint.yaml", "tag: [special]")
	r.run("").want(2).says(`extra/.reconcilelint.yaml:1: unknown setting "tag"`)
}

func TestBaselineInSettings(t *testing.T) {
	r := newRepo(t)
	r.write("op/.reconcilelint.yaml", "baseline: ../accepted.json")
	r.run("").want(2).says("no such baseline")
	r.run("-write-baseline accepted.json").want(0).says("recorded 2 findings")
	r.run("").want(0)
	r.run("-baseline=").want(1, withError, lost)
	r.edit("accepted.json", "    {", "<<<<<<< HEAD\n    {")
	r.run("").want(2).says("merge conflict marker on line 4")
}

func TestBadSettingsFile(t *testing.T) {
	r := newRepo(t)
	for content, want := range map[string]string{
		"strict: true\nstirct: true":            `.yaml:2: unknown setting "stirct"; the settings are baseline,`,
		"\nstrict: maybe":                       `.yaml:2: strict: want true or false, not "maybe"`,
		"enable:\n  - retrycap\n  - lostrequeu": `.yaml:3: unknown rule "lostrequeu"`,
		"enable: retrycap":                      ".yaml:1: enable: want a list of rules",
		"#\nmin-impact: unknown":                `.yaml:2: unknown min-impact "unknown"`,
		"exclude: (":                            ".yaml:1: exclude: error parsing regexp",
		"strict: true\n---\nstrict: false":      ".yaml:3: strict is already set on line 1",
		"- strict":                              ".yaml:1: want lines of the form",
		"strict: true\n\ttests: true\nfoo: bar": "line 2",
	} {
		r.write(".reconcilelint.yaml", content)
		r.run("").want(2).says(want)
	}
}

func TestNamedFileThatIsNotChecked(t *testing.T) {
	r := newRepo(t)
	r.run("op/extra/tagged.go").want(2).says("op/extra/tagged.go is not checked: a build constraint")
	r.run("op/extra/tagged.go -tags special").want(1, inTagged)
	r.run("op/op.go op/extra/extra_test.go").want(2, withError, lost).says("extra_test.go is not checked: it is a test file; add -tests")
	r.run("op/extra/extra_test.go -tests").want(1, inTest)
	r.write("op/fake/fake.go", "package fake\n\nimport _ \"testing\"\n")
	r.run("op/fake/fake.go").want(2).says("fake.go is not checked: it imports a library for tests; add -tests")
	r.write("op/c/c.go", "package c\n\nimport \"C\"\n")
	t.Setenv("CGO_ENABLED", "0")
	r.run("op/c/c.go").want(2).says("op/c/c.go is not checked: it uses cgo, which is turned off")
	t.Setenv("CGO_ENABLED", "1")
	t.Setenv("CC", "/no/cc")
	r.run("op/c/c.go").want(2).says("/no/cc")
}

func TestUnreadableModuleFolder(t *testing.T) {
	r := newRepo(t)
	locked := filepath.Join(r.dir, "locked")
	if err := os.Mkdir(locked, 0); err != nil {
		t.Fatal(err)
	}
	if _, err := os.ReadDir(locked); err == nil {
		t.Skip("this user can read every folder")
	}
	r.run("").want(2, withError, lost).says("locked: cannot look for modules in it")
}

func TestOverlayInGOFLAGS(t *testing.T) {
	r := newRepo(t)
	original := r.read("op/op.go")
	r.write("other.txt", "\n"+original)
	r.write("added.txt", "package extra\n\nimport \"example.com/lib\"\n\nfunc f() { _, _ = lib.Wait(\"\") }\n")
	r.write("overlay.json", `{"Replace": {"op/op.go": "other.txt", "op/extra/added.go": "added.txt"}}`)
	r.run("").want(1, withError, lost)
	t.Setenv("GOFLAGS", "-overlay=overlay.json")
	r.run("-fix").want(1, "op/extra/added.go:5 discardedresult", "op/op.go:16 requeuewitherror", "op/op.go:18 lostrequeue")
	if r.read("op/op.go") != original {
		t.Error("a fix for the overlay was applied to the file")
	}
}
