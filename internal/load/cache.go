package load

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/atomicfile"
)

// DefaultCacheDir returns $RECONCILELINT_CACHE, or else a folder in the user's
// cache folder. It returns "" if the variable is "off" or there is no such folder.
func DefaultCacheDir() string {
	switch dir := os.Getenv("RECONCILELINT_CACHE"); dir {
	case "off":
		return ""
	case "":
		base, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		return filepath.Join(base, "reconcilelint")
	default:
		return dir
	}
}

// A cache is a folder with one file per key: a checksum, then the data.
// Files appear atomically, so runs can share it without locks.
// No failure is reported: at worst, the work is done again.
type cache struct {
	dir string

	mu     sync.RWMutex // held for reading while a file is written
	closed bool
}

const (
	entrySuffix = ".reconcilelint"
	trimStamp   = "trimmed" + entrySuffix

	maxAge       = 5 * 24 * time.Hour // since an entry was last used
	trimInterval = 24 * time.Hour
	useInterval  = time.Hour // how far the time of last use may lag
)

// openCache returns the cache in dir, or nil if dir is empty.
func openCache(dir string) *cache {
	if dir == "" {
		return nil
	}
	return &cache{dir: dir}
}

func (c *cache) file(key digest) string {
	return filepath.Join(c.dir, hex.EncodeToString(key[:])+entrySuffix)
}

// checksum covers the key too, so that an entry is no good under another name.
func checksum(key digest, data []byte) []byte {
	h := sha256.New()
	h.Write(key[:])
	h.Write(data)
	return h.Sum(nil)
}

// get returns the data under key, or nil.
func (c *cache) get(key digest) []byte {
	name := c.file(key)
	entry, err := os.ReadFile(name)
	if err != nil || len(entry) < sha256.Size {
		return nil
	}
	sum, data := entry[:sha256.Size], entry[sha256.Size:]
	if !bytes.Equal(sum, checksum(key, data)) {
		return nil
	}
	if info, err := os.Stat(name); err == nil && time.Since(info.ModTime()) > useInterval {
		now := time.Now()
		_ = os.Chtimes(name, now, now) // for trim
	}
	return data
}

func (c *cache) put(key digest, data []byte) {
	c.write(c.file(key), append(checksum(key, data), data...))
}

func (c *cache) write(name string, data []byte) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	if !c.closed && os.MkdirAll(c.dir, 0o777) == nil {
		_ = atomicfile.Write(name, data, 0o666)
	}
}

// close waits for the writes under way and refuses later ones,
// so that the process can exit without leaving a temporary file.
func (c *cache) close() {
	if c != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.closed = true
	}
}

// trim removes, once in a while, the entries that have gone unused.
func (c *cache) trim() {
	if c == nil {
		return
	}
	stamp := filepath.Join(c.dir, trimStamp)
	if info, err := os.Stat(stamp); err == nil && time.Since(info.ModTime()).Abs() < trimInterval {
		return
	}
	c.write(stamp, nil)
	entries, _ := os.ReadDir(c.dir)
	for _, e := range entries {
		if !isEntry(e.Name()) {
			continue // the user may have named a folder that holds other things
		}
		if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > maxAge {
			_ = os.Remove(filepath.Join(c.dir, e.Name()))
		}
	}
}

// isEntry reports whether name is that of an entry, or of one that a killed run was writing.
func isEntry(name string) bool {
	prefix, rest, ok := strings.Cut(name, entrySuffix)
	key, err := hex.DecodeString(prefix)
	return ok && err == nil && len(key) == sha256.Size && (rest == "" || strings.HasSuffix(rest, ".tmp"))
}
