package hosts

import (
	"fmt"
	"go/format"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestCommand(t *testing.T) {
	dir := newFixture(t)
	var got, want, rules []string
	for _, f := range command(t, dir, "-enable", optIn) {
		got = append(got, fmt.Sprintf("%s:%s %s", f.file, f.line, f.rule))
		rules = append(rules, f.rule)
	}
	marker := regexp.MustCompile(`want:([a-z]+)`)
	for name, src := range sources(t, dir) {
		for i, line := range strings.Split(src, "\n") {
			if m := marker.FindStringSubmatch(line); m != nil {
				want = append(want, fmt.Sprintf("%s:%d %s", name, i+1, m[1]))
			}
		}
	}
	same(t, got, want)

	list, _, _ := strings.Cut(run(t, dir, 0, reconcilelint(t), "rules"), "\n\n")
	for line := range strings.Lines(list) {
		if rule := strings.Fields(line)[0]; !slices.Contains(rules, rule) {
			t.Errorf("the fixture has no finding of %s", rule)
		}
	}
}

func TestCommandFix(t *testing.T) {
	dir := newFixture(t)
	before := command(t, dir)
	after := command(t, dir, "-fix")
	if len(after) >= len(before) {
		t.Errorf("%d findings before the fix, %d after", len(before), len(after))
	}
	same(t, after, command(t, dir))

	run(t, filepath.Join(dir, "operator"), 0, "go", "build", "./...")
	for name, src := range sources(t, dir) {
		if formatted, err := format.Source([]byte(src)); err != nil || string(formatted) != src {
			t.Errorf("%s is not formatted (%v):\n%s", name, err, src)
		}
	}
}

func TestCommandDiff(t *testing.T) {
	dir := newFixture(t)
	run(t, dir, 0, "sh", "-c", `"$0" -no-cache -diff | git apply`, reconcilelint(t))
	wantFixed(t, dir)
}

// wantFixed checks that the fixture in dir is as the command's -fix leaves it.
func wantFixed(t *testing.T, dir string) {
	t.Helper()
	fixed := newFixture(t)
	command(t, fixed, "-fix")
	got := sources(t, dir)
	for name, want := range sources(t, fixed) {
		if got[name] != want {
			t.Errorf("%s:\n%s\nwant:\n%s", name, got[name], want)
		}
	}
}
