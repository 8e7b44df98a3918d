package atomicfile

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Write is like [os.WriteFile], but readers see either the old content or the
// new. An existing file keeps its mode and its owner, and a symbolic link keeps pointing at
// the file that is written. A read-only file is refused, even to root. If Write fails, it leaves nothing behind.
//
// What cannot be replaced is written in place: a device, a pipe, an open
// descriptor, a file with several hard links, or one whose owner cannot be kept.
//
// The temporary file is the target's name followed by a suffix ending in ".tmp".
func Write(name string, data []byte, perm fs.FileMode) (err error) {
	info, statErr := os.Stat(name)
	name, isDescriptor := follow(name)
	switch {
	case statErr != nil:
	case info.Mode().IsRegular() && info.Mode()&0o200 == 0:
		return blame(name, errors.New("the file is read-only"))
	case !info.Mode().IsRegular() || isDescriptor || hasOtherNames(info):
		return os.WriteFile(name, data, perm)
	}

	// Unlike os.CreateTemp, this lets the umask apply to perm.
	temp := name + "." + strconv.FormatUint(rand.Uint64(), 36) + ".tmp"
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return blame(name, err)
	}
	defer func() {
		if err != nil {
			_ = f.Close()
			_ = os.Remove(temp)
			err = blame(name, err)
		}
	}()
	if statErr == nil {
		if keepOwner(f, info) != nil {
			return errors.Join(f.Close(), os.Remove(temp), os.WriteFile(name, data, perm))
		}
		if err := f.Chmod(info.Mode().Perm()); err != nil {
			return err
		}
	}
	if _, err := f.Write(data); err != nil {
		return err
	}
	if err := f.Close(); err != nil {
		return err
	}
	return os.Rename(temp, name)
}

// follow returns the file that name links to, which need not exist yet.
// It stops at the name of an open descriptor.
func follow(name string) (_ string, isDescriptor bool) {
	const maxLinks = 40
	for range maxLinks {
		if filepath.Base(filepath.Dir(name)) == "fd" && (strings.HasPrefix(name, "/dev/") || strings.HasPrefix(name, "/proc/")) {
			return name, true
		}
		target, err := os.Readlink(name)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			// No filepath.Join: it would cancel ".." against a folder that is itself a link.
			dir, _ := filepath.Split(name)
			target = dir + target
		}
		name = target
	}
	return name, false
}

// blame rewrites err to name the caller's file instead of the temporary one.
func blame(name string, err error) error {
	switch e := err.(type) {
	case *fs.PathError:
		err = e.Err
	case *os.LinkError:
		err = e.Err
	}
	return &fs.PathError{Op: "write", Path: name, Err: err}
}
