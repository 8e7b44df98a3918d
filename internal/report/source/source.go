package source

import (
	"os"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/finding"
)

// Files holds the lines of each file that has been asked for.
type Files map[string][]string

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
