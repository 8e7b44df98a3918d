package suppress

import (
	"go/ast"
	"slices"
	"strings"
)

// nolints returns what the //nolint comments of f cover. As in golangci-lint,
// that is the lines of the comment's group, and all of any node that starts on
// the next line in the group's column.
func (f file) nolints() []span {
	type corner struct{ line, column int }
	var spans []span
	above := make(map[corner]bool)
	for _, group := range f.syntax.Comments {
		if slices.ContainsFunc(group.List, isNolint) {
			start, last := f.position(group.Pos()), f.line(group.End())
			spans = append(spans, f.lines(start.Line, last))
			above[corner{last + 1, start.Column}] = true
		}
	}
	if len(spans) == 0 {
		return nil
	}
	f.eachNode(func(n ast.Node) {
		if start := f.position(n.Pos()); above[corner{start.Line, start.Column}] {
			spans = append(spans, f.lines(start.Line, f.line(n.End())))
		}
	})
	return spans
}

// isNolint reports whether c is a //nolint comment that applies to this linter.
func isNolint(c *ast.Comment) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(c.Text, "/ "), "nolint")
	if !ok {
		return false
	}
	list, ok := strings.CutPrefix(rest, ":")
	if !ok {
		return rest == "" || rest[0] == ' '
	}
	if strings.HasPrefix(list, "all") { // whatever follows it
		return true
	}
	list, _, _ = strings.Cut(list, "//")
	for name := range strings.SplitSeq(list, ",") {
		switch strings.ToLower(strings.TrimSpace(name)) {
		case "all", "reconcilelint":
			return true
		}
	}
	return false
}
