package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// A repo is a private copy of an archive in testdata, with a cache of its own.
type repo struct {
	t   *testing.T
	dir string
}

// The findings in a new repo, as result.want takes them.
const (
	withError = "op/op.go:15 requeuewitherror"
	lost      = "op/op.go:17 lostrequeue"
)

func newRepo(t *testing.T) *repo { return unpack(t, "testdata/repo.txtar") }

func unpack(t *testing.T, name string) *repo {
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	modules, err := filepath.Abs("../../analyzer/testdata/modules")
	if err != nil {
		t.Fatal(err)
	}
	r := &repo{t, filepath.Join(t.TempDir(), "my répo")}
	for _, f := range archive.Files {
		r.write(f.Name, strings.ReplaceAll(string(f.Data), "MODULES", filepath.ToSlash(modules)))
	}
	t.Setenv("RECONCILELINT_CACHE", t.TempDir())
	t.Setenv("GOPROXY", "off")
	return r
}

func (r *repo) write(name, content string) {
	name = filepath.Join(r.dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		r.t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
		r.t.Fatal(err)
	}
}

func (r *repo) read(name string) string {
	data, err := os.ReadFile(filepath.Join(r.dir, name))
	if err != nil {
		r.t.Fatal(err)
	}
	return string(data)
}

func (r *repo) edit(name, old, new string) {
	r.t.Helper()
	content := r.read(name)
	if !strings.Contains(content, old) {
		r.t.Fatalf("%s has no %q", name, old)
	}
	r.write(name, strings.Replace(content, old, new, 1))
}

// A result is what one run of the command gave.
type result struct {
	t              *testing.T
	code           int
	stdout, stderr string
}

// run runs the command in the repository's root. Its arguments are the words of line.
func (r *repo) run(line string) result {
	var stdout, stderr strings.Builder
	code := Main(r.t.Context(), "v1.2.3", append([]string{"-C", r.dir}, strings.Fields(line)...), &stdout, &stderr)
	return result{r.t, code, stdout.String(), stderr.String()}
}

var headline = regexp.MustCompile(`(?m)^(\S+:\d+):\d+: .* \((\w+)\)$`)

// want checks the exit code, and the findings as "file:line rule".
func (res result) want(code int, findings ...string) result {
	res.t.Helper()
	var got []string
	for _, m := range headline.FindAllStringSubmatch(res.stdout, -1) {
		got = append(got, m[1]+" "+m[2])
	}
	if res.code != code || strings.Join(got, "\n") != strings.Join(findings, "\n") {
		res.t.Errorf("got exit %d and %q, want exit %d and %q\nstdout:\n%s\nstderr:\n%s", res.code, got, code, findings, res.stdout, res.stderr)
	}
	return res
}

// says checks that stderr has one line for each of texts, which holds that text.
func (res result) says(texts ...string) result {
	res.t.Helper()
	pattern := "^"
	for _, text := range texts {
		pattern += "reconcilelint: .*" + regexp.QuoteMeta(text) + ".*\n"
	}
	if !regexp.MustCompile(pattern + "$").MatchString(res.stderr) {
		res.t.Errorf("want lines with %q, got stderr:\n%s", texts, res.stderr)
	}
	return res
}

// prints checks that stdout holds each of texts.
func (res result) prints(texts ...string) result {
	res.t.Helper()
	for _, text := range texts {
		if !strings.Contains(res.stdout, text) {
			res.t.Errorf("want %q, got stdout:\n%s", text, res.stdout)
		}
	}
	return res
}
