package load

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
)

type digest = [sha256.Size]byte

// computeKeys gives each node a key, unless some input to it cannot be read.
func (s *snapshot) computeKeys(ctx context.Context) {
	released := make(map[*listed]*node) // an editor's server looks at these once for each listing
	if s.last != nil && s.cfg.Live {
		for _, old := range s.last.graph.nodes {
			if old.released {
				released[old.listed] = old
			}
		}
	}
	parallel(ctx, s.graph.nodes, func(n *node) {
		names := n.goFiles()
		n.released = n.query.env.isReleased(n.Dir) && !slices.ContainsFunc(names, func(name string) bool { return s.overlay[name] != nil })
		if old := released[n.listed]; old != nil && n.released {
			n.content, n.sums = old.content, old.sums
		} else {
			s.hashFiles(n, append(names, n.findHeaders()...))
		}
	})

	programSum, err := Program()
	envs := make(map[*query]string)
	for _, q := range s.graph.queries {
		envs[q] = fmt.Sprintf("%x %q", programSum, q.env)
	}
	if err != nil {
		s.logf("not using the cache: %v", err)
	}
	for _, n := range s.graph.nodes {
		if err != nil || n.sums == nil || n.listErr != nil || slices.ContainsFunc(n.deps, func(dep *node) bool { return dep.sums == nil }) {
			n.sums = nil
			continue
		}
		data := append(append(n.describe(), envs[n.query]...), n.content[:]...)
		for _, dep := range n.deps {
			data = append(data, dep.key[:]...)
		}
		n.key = sha256.Sum256(data)
	}
}

// hashFiles sets n.content and n.sums, unless a file cannot be read. Times can be forged, or too coarse,
// so they stand for the content only of released files, which are most of the bytes.
func (s *snapshot) hashFiles(n *node, names []string) {
	var data []byte
	sums := make(map[string]digest)
	for _, name := range names {
		if n.released {
			info, err := os.Stat(name)
			if err != nil {
				return
			}
			data = fmt.Append(data, info.Size(), info.ModTime().UnixNano(), "\n")
			continue
		}
		state, err := s.state(name, false)
		if err != nil {
			return
		}
		sums[name], data = state.Sum, append(data, state.Sum[:]...)
	}
	n.content, n.sums = sha256.Sum256(data), sums
}

// outputKey returns the key of the cache entry with n's output.
func (s *snapshot) outputKey(n *node) digest {
	settings := ""
	if n.root && s.cfg.CacheKey != nil {
		settings = s.cfg.CacheKey(n.Dir)
	}
	return sha256.Sum256(fmt.Appendf(nil, "%x %q %q %q %q", n.key, s.kind, settings, s.cfg.Analyzers, s.analyzersFor(n)))
}

// verify keeps n out of the cache if a file has changed since its key was computed.
func (n *node) verify(name string, content []byte) {
	if sum, ok := n.sums[name]; ok && sum != sha256.Sum256(content) {
		n.tainted = true
	}
}

// Program returns the digest of the running binary.
var Program = sync.OnceValues(func() (digest, error) {
	name, err := os.Executable()
	if err != nil {
		return digest{}, err
	}
	f, err := os.Open(name)
	if err != nil {
		return digest{}, err
	}
	defer func() { _ = f.Close() }()
	h := sha256.New()
	_, err = io.Copy(h, f)
	return digest(h.Sum(nil)), err
})
