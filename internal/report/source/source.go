package source

import (
	"os"
	"strings"
	"unicode/utf16"

	"github.com/reconcilelint/reconcilelint/internal/finding"
)

// Files holds the lines of each file that has been asked for.
type Files map[string][]string

// WithOverlay returns the Files in which those of overlay have the given content.
func WithOverlay(overlay map[string][]byte) Files {
	fs := make(Files)
	for name, data := range overlay {
		fs[name] = strings.Split(string(data), "\n")
	}
	return fs
}

// UTF16Column converts the column of pos, which counts bytes. Both count from 1.
func (fs Files) UTF16Column(pos finding.Position) int {
	line, n := fs.Line(pos), max(pos.Column, 1)-1
	if n > len(line) {
		return n + 1
	}
	return len(utf16.Encode([]rune(line[:n]))) + 1
}

// Line returns the line of pos without its ending, or "" if there is none:
// a //line directive may name any place at all.
func (fs Files) Line(pos finding.Position) string {
	lines, ok := fs[pos.File]
	if !ok {
		if info, err := os.Stat(pos.File); err == nil && info.Mode().IsRegular() {
			data, _ := os.ReadFile(pos.File)
			lines = strings.Split(string(data), "\n")
		}
		fs[pos.File] = lines
	}
	if pos.Line < 1 || pos.Line > len(lines) {
		return ""
	}
	return strings.TrimSuffix(lines[pos.Line-1], "\r")
}
