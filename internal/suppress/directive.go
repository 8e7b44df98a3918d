package suppress

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"sync"
	"unicode"
)

const (
	prefix = "reconcilelint:"
	usage  = "write //reconcilelint:ignore RULE[,RULE] reason"
)

// A Directive is a //reconcilelint:ignore comment, or an attempt at one.
type Directive struct {
	Pos, End token.Pos
	Rules    []string // as written, so possibly unknown; empty if there is a Problem
	Reason   string

	// Problem says what is wrong with a malformed directive, and how to
	// write it. Such a directive suppresses nothing.
	Problem string

	reach span
}

func (f file) directives() []*Directive {
	var directives []*Directive
	code := sync.OnceValue(f.codeLines)
	for _, group := range f.syntax.Comments {
		for _, c := range group.List {
			d := parseDirective(c.Text)
			if d == nil {
				continue
			}
			d.Pos, d.End = c.Pos(), c.End()
			if line := f.line(c.Pos()); code()[line] {
				d.reach = f.lines(line, line)
			} else {
				d.reach = f.below(group)
			}
			directives = append(directives, d)
		}
	}
	return directives
}

// below returns what a block of comments stands over: a function, or else one line.
func (f file) below(group *ast.CommentGroup) span {
	last := f.line(group.End()) + 1
	for _, decl := range f.syntax.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Doc == group {
			last = f.line(fn.End())
		}
	}
	return f.lines(f.line(group.Pos()), last)
}

// codeLines returns the lines on which some node starts or ends.
func (f file) codeLines() map[int]bool {
	lines := make(map[int]bool)
	f.eachNode(func(n ast.Node) {
		lines[f.line(n.Pos())] = true
		lines[f.line(n.End())] = true
	})
	return lines
}

// parseDirective parses the text of one comment, markers included.
// It returns nil if the comment does not try to be a directive.
func parseDirective(comment string) *Directive {
	text, exact := strings.CutPrefix(comment, "//"+prefix)
	if !exact {
		return nearMiss(comment)
	}
	verb, text := cutWord(text)
	list, text := cutWord(text)
	rules := strings.Split(list, ",")
	// Authors bring "// why" from nolint and "-- why" from elsewhere.
	reason := strings.TrimSpace(strings.TrimLeft(text, "/- \t"))
	switch {
	case verb == "":
		return malformed("directive has no verb directly after the colon")
	case verb != "ignore":
		return malformed(fmt.Sprintf("unknown directive %q", prefix+verb))
	case strings.Trim(list, "/-") == "":
		return malformed("directive names no rule")
	case slices.Contains(rules, "") || strings.HasPrefix(text, ","):
		return malformed("directive has a stray comma or space in its list of rules")
	case reason == "":
		return malformed("directive gives no reason")
	}
	return &Directive{Rules: rules, Reason: reason}
}

// nearMiss recognises a directive in the wrong kind of comment.
// Other comments that start with our name are prose.
func nearMiss(comment string) *Directive {
	text, ok := strings.CutPrefix(strings.TrimSpace(comment[len("//"):]), prefix)
	if !ok {
		return nil
	}
	if verb, _ := cutWord(strings.TrimSpace(text)); verb != "ignore" {
		return nil
	}
	if strings.HasPrefix(comment, "/*") {
		return malformed("directive is in a /* */ comment")
	}
	return malformed("directive has a space after the slashes")
}

func malformed(what string) *Directive { return &Directive{Problem: what + "; " + usage} }

// cutWord splits s at its first run of white space.
func cutWord(s string) (word, rest string) {
	if i := strings.IndexFunc(s, unicode.IsSpace); i >= 0 {
		return s[:i], strings.TrimSpace(s[i:])
	}
	return s, ""
}
