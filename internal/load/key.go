package load

import (
	"bytes"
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
// Keys depend on content alone: modification times can be forged, or too coarse.
func (l *loader) computeKeys(ctx context.Context) {
	buffers := sync.Pool{New: func() any { return new([]byte) }}
	parallel(ctx, l.graph.nodes, func(n *node) {
		buf := buffers.Get().(*[]byte)
		defer buffers.Put(buf)
		sums := make(map[string]digest)
		for _, name := range n.inputs() {
			data, err := readFile(name, *buf)
			if err != nil {
				return
			}
			sums[name], *buf = sha256.Sum256(data), data
		}
		n.sums = sums
	})

	var err error
	if l.program, err = hashProgram(); err != nil {
		l.logf("not using the cache: %v", err)
	}
	for _, n := range l.graph.nodes {
		if err != nil || n.listErr != nil || slices.ContainsFunc(n.deps, func(dep *node) bool { return dep.sums == nil }) {
			n.sums = nil
			continue
		}
		data := fmt.Appendf(n.describe(), "%x %q", l.program, n.query.env)
		for _, name := range n.inputs() {
			sum := n.sums[name]
			data = append(data, sum[:]...)
		}
		for _, dep := range n.deps {
			data = append(data, dep.key[:]...)
		}
		n.key = sha256.Sum256(data)
	}
}

// inputs returns the names of the files that n's types come from.
func (n *node) inputs() []string {
	if len(n.CgoFiles) == 0 {
		return n.goFiles()
	}
	return n.join(n.GoFiles, n.CgoFiles, n.HFiles)
}

// outputKey returns the key of the cache entry with n's output.
func (l *loader) outputKey(n *node) digest {
	return sha256.Sum256(fmt.Appendf(nil, "%x %q %q %q", n.key, l.cfg.CacheKey, l.cfg.Analyzers, l.analyzersFor(n)))
}

// verify keeps n out of the cache if a file has changed since its key was computed.
func (n *node) verify(name string, content []byte) {
	if sum, ok := n.sums[name]; ok && sum != sha256.Sum256(content) {
		n.tainted = true
	}
}

// hashProgram returns the digest of the running binary.
func hashProgram() (digest, error) {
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
}

// readFile is like [os.ReadFile], but reuses buf.
func readFile(name string, buf []byte) ([]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	b := bytes.NewBuffer(buf[:0])
	_, err = b.ReadFrom(f)
	return b.Bytes(), err
}
