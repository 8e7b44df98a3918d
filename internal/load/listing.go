package load

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A listing is go list's answer to a query. It takes longer to get than all the
// rest of an unchanged run, so it is kept, with a stamp of what the go command read.
type listing struct {
	Stamp     digest // zero if the answer must not be kept
	Packages  []*listed
	Unmatched []string // patterns
}

// slot returns the key of q's listing.
func (q *query) slot() digest {
	sum, _ := Program()
	return sha256.Sum256(fmt.Appendf(nil, "listing %x %q %q %v %q %v %q", sum, q.dir, q.patterns, q.implied, q.workspace, q.build, q.env))
}

// like returns the query of g that runs where q does, and builds alike, or nil.
func (g *graph) like(q *query) *query {
	for _, p := range g.queries {
		if p.dir == q.dir && p.build == q.build {
			return p
		}
	}
	return nil
}

// recallListing answers q from the last snapshot or the cache, if their answer still holds.
func (s *snapshot) recallListing(q *query) bool {
	var old listing
	if s.last != nil {
		if p := s.last.graph.like(q); p != nil && p.slot() == q.slot() {
			old = p.listing
		}
	}
	if old.Packages == nil {
		s.get(q.slot(), &old)
	}
	if old.Stamp == (digest{}) {
		return false
	}
	if stamp, _ := s.stamp(q, old.Packages); stamp != old.Stamp {
		return false
	}
	q.listing = old
	return true
}

// stamp returns a digest of all that can change the answer to q, which holds packages.
// It is zero if that cannot be told. settled says that none of it has just been written.
func (s *snapshot) stamp(q *query, packages []*listed) (stamp digest, settled bool) {
	names, dirs, ok := q.inputs(packages)
	if !ok {
		return digest{}, false
	}
	settled = true
	for _, dir := range dirs {
		entries, err := os.ReadDir(dir)
		if os.IsPermission(err) {
			return digest{}, false
		}
		if info, err := os.Stat(dir); err == nil {
			settled = settled && s.isSettled(info.ModTime().UnixNano())
		}
		for _, e := range entries {
			if name := e.Name(); name == "go.mod" || slices.Contains([]string{".go", ".h", ".c"}, filepath.Ext(name)) {
				names = append(names, filepath.Join(dir, name))
			}
		}
	}
	names = slices.AppendSeq(names, maps.Keys(s.overlay))
	slices.Sort(names)

	h := sha256.New()
	for _, name := range slices.Compact(names) {
		if !q.build.Tests && strings.HasSuffix(name, "_test.go") {
			fmt.Fprintln(h, name)
			continue
		}
		state, err := s.state(name, true)
		fmt.Fprintf(h, "%q %x %t\n", name, state.Head, err == nil)
		settled = settled && s.isSettled(state.Time)
	}
	return digest(h.Sum(nil)), settled
}

// inputs returns the files and folders, other than released ones, that the go command reads to list packages.
func (q *query) inputs(packages []*listed) (files, dirs []string, ok bool) {
	if flagValue(q.env["GOFLAGS"], "modfile") != "" {
		return nil, nil, false
	}
	for _, name := range []string{"go.mod", "go.sum", "vendor/modules.txt"} {
		files = append(files, filepath.Join(q.dir, name))
	}
	if q.workspace != "" {
		files = append(files, q.workspace, filepath.Join(filepath.Dir(q.workspace), "vendor/modules.txt"))
	}
	files = append(files, localModFiles(q.dir, q.workspace)...)
	for _, pattern := range q.patterns {
		switch prefix, _, wild := strings.Cut(pattern, "..."); {
		case isReserved(pattern), wild && !isLocal(pattern):
			return nil, nil, false
		case wild:
			dirs = append(dirs, foldersUnder(filepath.Dir(filepath.Join(q.dir, prefix+"x")))...)
		}
	}
	for _, p := range packages {
		switch {
		case p.Dir == "":
			return nil, nil, false // it may yet be downloaded
		case !q.env.isReleased(p.Dir):
			dirs = append(dirs, p.Dir)
		default:
			if _, err := os.Stat(p.Dir); err != nil {
				return nil, nil, false
			}
		}
	}
	slices.Sort(dirs)
	return files, slices.Compact(dirs), true
}

// isReleased reports whether name lies where nobody edits.
func (env goEnv) isReleased(name string) bool {
	under := func(dir string) bool { return dir != "" && strings.HasPrefix(name, dir+string(filepath.Separator)) }
	return under(env["GOMODCACHE"]) || under(filepath.Join(env["GOROOT"], "src"))
}
