package load

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// This file runs go list itself. Through go/packages, a run could not choose
// the fields that it pays for, nor tell a wrong pattern from a broken package.

// A listed is a package as go list describes it.
type listed struct {
	ImportPath string // with a suffix like " [p.test]" if it is built for a test
	Name       string
	Dir        string
	ForTest    string
	DepOnly    bool
	Match      []string
	Module     *module // nil in the standard library

	GoFiles, CgoFiles, HFiles []string
	Imports                   []string
	ImportMap                 map[string]string

	Error *struct{ Pos, Err string }
}

type module struct {
	Path, Version, GoVersion, Dir string
	Replace                       *module
}

// editable reports whether p is the user's own code, not a released copy.
func (p *listed) editable() bool {
	m := p.Module
	return m != nil && (m.Version == "" || m.Replace != nil && m.Replace.Version == "")
}

// isTestMain reports whether p is the program that go test generates.
func (p *listed) isTestMain() bool {
	return p.Name == "main" && len(p.Match) == 0 && !p.DepOnly && strings.HasSuffix(p.ImportPath, ".test")
}

// goFiles returns the full names of p's Go files.
func (p *listed) goFiles() []string {
	return p.join(p.GoFiles, p.CgoFiles)
}

func (p *listed) join(lists ...[]string) []string {
	names := slices.Concat(lists...)
	for i, name := range names {
		if !filepath.IsAbs(name) {
			names[i] = filepath.Join(p.Dir, name)
		}
	}
	return names
}

// pkgPath returns the path that an import path has in go/types.
func pkgPath(importPath string) string {
	path, _, _ := strings.Cut(importPath, " [")
	return path
}

// goEnv holds the settings of the go command that can change a package's files or types.
type goEnv map[string]string

const envNames = "GOVERSION GOOS GOARCH GOFLAGS GOEXPERIMENT CC CGO_ENABLED CGO_CFLAGS CGO_CPPFLAGS GODEBUG GOROOT GOMODCACHE GOFIPS140 GOAMD64 GOARM64"

// listAll makes the queries and answers them.
func (s *snapshot) listAll(ctx context.Context) ([]*query, error) {
	set, err := makeQueries(&s.cfg)
	if err != nil {
		return nil, err
	}
	each := func(queries []*query, f func(context.Context, *query) error) {
		parallel(ctx, queries, func(q *query) {
			if q.err == nil {
				q.err = protect(func() error { return f(ctx, q) })
			}
		})
	}
	each(set.queries, readEnv)
	for _, q := range set.queries {
		if err := s.overlay.addFlag(q.env["GOFLAGS"], set.base); err != nil {
			return nil, err
		}
	}
	each(set.queries, s.list)
	each(set.splitByBuild(), s.list)
	return set.queries, ctx.Err()
}

func readEnv(ctx context.Context, q *query) error {
	// This comes first, or the go command may download a toolchain for nothing.
	if err := checkVersion("go.mod needs", q.goVersion, runtime.Version()); err != nil {
		return err
	}
	out, _, err := q.goCommand(ctx, nil, append([]string{"env", "-json"}, strings.Fields(envNames)...)...)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(out, &q.env); err != nil {
		return fmt.Errorf("reading the output of go env: %w", err)
	}
	return checkVersion("the go command is", q.env["GOVERSION"], runtime.Version())
}

// list answers q.
func (s *snapshot) list(ctx context.Context, q *query) (err error) {
	if s.recallListing(q) {
		return nil
	}
	s.logf("listing %s in %s", strings.Join(q.patterns, " "), q.dir)
	flags := []string{"-deps", "-test=" + strconv.FormatBool(q.build.Tests)}
	var stderr string
	if q.Packages, stderr, err = goList[listed](ctx, s.overlay, q, nil, flags, q.patterns); err != nil {
		return err
	}
	for _, pattern := range q.patterns {
		if !q.implied[pattern] && strings.Contains(stderr, strconv.Quote(pattern)+" matched no packages") {
			q.Unmatched = append(q.Unmatched, pattern)
		}
	}
	if s.cache != nil || s.cfg.Live {
		// What is not settled may have been written after the go command read it.
		if stamp, settled := s.stamp(q, q.Packages); settled {
			q.Stamp = stamp
			s.put(q.slot(), q.listing)
		}
	}
	return nil
}

// checkVersion fails if go/types, as of the release builtWith, is too old for Go v.
func checkVersion(subject, v, builtWith string) error {
	if limit := language(builtWith); limit != "" && version.Compare(language(v), limit) > 0 {
		return fmt.Errorf("%s %s, but this program was built with %s: build it again with %s or later", subject, v, builtWith, language(v))
	}
	return nil
}

// language returns the language version of a Go release, such as "go1.26", or "".
func language(release string) string {
	release, _, _ = strings.Cut(strings.TrimPrefix(release, "devel "), " ")
	return version.Lang(release)
}

// goList runs go list and decodes each package into a P,
// a struct whose fields are the ones to ask for.
func goList[P any](ctx context.Context, overlay Overlay, q *query, env, flags, patterns []string) (pkgs []*P, stderr string, err error) {
	var fields []string
	for f := range reflect.TypeFor[P]().Fields() {
		fields = append(fields, f.Name)
	}
	// With a profile, go list would make a variant of every dependency of a command.
	args := []string{"list", "-e", "-pgo=off", "-json=" + strings.Join(fields, ",")}
	if q.build.Tags != "" {
		args = append(args, "-tags="+q.build.Tags)
	}
	if overlay != nil {
		dir, err := os.MkdirTemp("", "reconcilelint")
		if err != nil {
			return nil, "", err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		name, err := overlay.write(dir)
		if err != nil {
			return nil, "", err
		}
		args = append(args, "-overlay="+name)
	}
	// The go command's index trusts a file's size and time, so it can miss an
	// edit of imports or build constraints. Making it also doubles a first run's listing.
	env = append(env, "GODEBUG="+strings.TrimPrefix(q.env["GODEBUG"]+",goindex=0", ","))
	out, stderr, err := q.goCommand(ctx, env, slices.Concat(args, flags, []string{"--"}, patterns)...)
	if err != nil {
		return nil, "", err
	}
	for dec := json.NewDecoder(bytes.NewReader(out)); dec.More(); {
		p := new(P)
		if err := dec.Decode(p); err != nil {
			return nil, "", fmt.Errorf("reading the output of go list: %w", err)
		}
		pkgs = append(pkgs, p)
	}
	return pkgs, stderr, nil
}

var errNoGo = errors.New("the go command is not on PATH: install Go from https://go.dev/dl/")

func (q *query) goCommand(ctx context.Context, env []string, args ...string) (stdout []byte, stderr string, err error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = q.dir
	// Environ sets PWD, so that links in q.dir stay unresolved. The go command's
	// heap is small, and collecting it less often saves a sixth of its time.
	cmd.Env = slices.Concat([]string{"GOGC=400"}, cmd.Environ(), env)
	if q.workspace == "" {
		cmd.Env = append(cmd.Env, "GOWORK=off")
	}
	cmd.WaitDelay = time.Second
	var errBuf strings.Builder
	cmd.Stderr = &errBuf
	stdout, err = cmd.Output()
	switch {
	case err == nil:
		return stdout, errBuf.String(), nil
	case errors.Is(err, exec.ErrNotFound):
		return nil, "", errNoGo
	}
	if cause := complaint(errBuf.String()); cause != "" {
		return nil, "", errors.New(cause)
	}
	return nil, "", fmt.Errorf("go %s: %w", args[0], err)
}

// complaint returns what went wrong according to the go command's stderr.
func complaint(stderr string) string {
	var b strings.Builder
	for line := range strings.Lines(stderr) {
		if !strings.HasPrefix(line, "go: downloading ") && !strings.HasPrefix(line, "# ") {
			b.WriteString(strings.TrimPrefix(line, "go: "))
		}
	}
	return oneLine(b.String())
}
