package load

import (
	"bytes"
	"crypto/sha256"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"strings"
	"sync"
	"time"
)

// settleTime is how old a file must be before a later write is sure to change its time.
const settleTime = 2 * time.Second

// files is a snapshot's view of the disk. It hashes each file at most once.
type files struct {
	overlay Overlay
	start   time.Time

	recalled map[string]fileState // from an earlier load; each holds while its size and time do

	mu     sync.Mutex
	states map[string]fileState
}

// A fileState describes the content of a file.
type fileState struct {
	Size, Time int64 // zero in an overlay
	Sum        digest
	Head       digest // of the part that go list reads
}

func newFiles(overlay Overlay) *files {
	return &files{overlay: maps.Clone(overlay), start: time.Now(), states: make(map[string]fileState)}
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// read returns the content of a file, which is good until buf is used again.
func (f *files) read(name string, buf *bytes.Buffer) ([]byte, error) {
	buf.Reset()
	if data, ok := f.overlay[name]; ok {
		if data == nil {
			return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
		}
		buf.Write(data)
		return buf.Bytes(), nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	_, err = buf.ReadFrom(file)
	return buf.Bytes(), err
}

// state describes a file. Without needHead, Head may be zero.
func (f *files) state(name string, needHead bool) (fileState, error) {
	f.mu.Lock()
	known, ok := f.states[name]
	f.mu.Unlock()
	recalled := f.recalled[name]
	serves := func(s fileState) bool { return !needHead || s.Head != digest{} }
	if ok && serves(known) {
		return known, nil
	}

	var s fileState
	if _, overlaid := f.overlay[name]; !overlaid {
		info, err := os.Stat(name)
		if err != nil {
			return s, err
		}
		s.Size, s.Time = info.Size(), info.ModTime().UnixNano()
	}
	if s.Time != 0 && s.Time == recalled.Time && s.Size == recalled.Size && serves(recalled) {
		s = recalled
	} else {
		buf := buffers.Get().(*bytes.Buffer)
		defer buffers.Put(buf)
		data, err := f.read(name, buf)
		if err != nil {
			return s, err
		}
		if s.Sum = sha256.Sum256(data); needHead {
			s.Head = sha256.Sum256(head(name, data))
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.states[name] = s
	return s, nil
}

// head returns a Go file up to the end of its imports, and any other file whole.
func head(name string, src []byte) []byte {
	if !strings.HasSuffix(name, ".go") {
		return src
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, src, parser.ImportsOnly|parser.SkipObjectResolution)
	if err != nil {
		return src
	}
	return src[:file.End()-file.FileStart]
}

func (f *files) isSettled(modTime int64) bool { return modTime < f.start.Add(-settleTime).UnixNano() }

// settledFiles returns the states that a later load can recall.
func (f *files) settledFiles() map[string]fileState {
	states := maps.Clone(f.states)
	maps.DeleteFunc(states, func(_ string, s fileState) bool { return s.Time == 0 || !f.isSettled(s.Time) })
	return states
}
