package lsp

import (
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf16"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/report/source"
)

// fileOf returns the file that uri names, or "" if it is of another scheme.
func fileOf(uri string) string {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" {
		return ""
	}
	if rest := strings.TrimPrefix(u.Path, "/"); filepath.VolumeName(rest) != "" {
		u.Path = rest
	}
	return filepath.Clean(u.Path)
}

func uriOf(file string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}).String()
}

// toProtocol converts a position whose column counts bytes.
func toProtocol(pos finding.Position, files source.Files) protocol.Position {
	return protocol.Position{Line: uint32(max(pos.Line, 1) - 1), Character: uint32(files.UTF16Column(pos) - 1)}
}

// positionAt returns the position of an offset in text.
func positionAt(text string, offset int) protocol.Position {
	before := text[:min(offset, len(text))]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return protocol.Position{Line: uint32(strings.Count(before, "\n")), Character: uint32(len(utf16.Encode([]rune(line))))}
}

// offsetOf returns the offset of pos in text, or of the end of the line or text that it lies beyond.
func offsetOf(text string, pos protocol.Position) int {
	offset, n := 0, uint32(0)
	for line := range strings.Lines(text) {
		if n++; n <= pos.Line {
			offset += len(line)
			continue
		}
		line, units := strings.TrimRight(line, "\r\n"), int(pos.Character)
		for i, r := range line {
			if units -= utf16.RuneLen(r); units < 0 {
				return offset + i
			}
		}
		return offset + len(line)
	}
	return offset
}
