package finding

import (
	"cmp"
	"go/token"
)

// A Position is a place in a source file, after //line directives.
// File is absolute; Line and Column count from 1, Column in bytes.
type Position struct {
	File         string
	Line, Column int
}

// PositionOf returns the place of pos, in a form that outlives fset.
func PositionOf(fset *token.FileSet, pos token.Pos) Position {
	p := fset.Position(pos)
	return Position{p.Filename, p.Line, p.Column}
}

// IsValid reports whether p is a place at all.
func (p Position) IsValid() bool { return p.Line > 0 }

// Compare orders positions by file, line and column.
func (p Position) Compare(q Position) int {
	return cmp.Or(cmp.Compare(p.File, q.File), p.Line-q.Line, p.Column-q.Column)
}

// A Finding is one reported fault.
type Finding struct {
	Rule     string
	Message  string // one line, without the rule's name or a line number
	Pos, End Position
	Package  string // import path
	Function string // enclosing declaration: "Func" or "Type.Method"
	Callee   string // what the finding is about, as the message names it; may be empty
	Impact   Impact
	Path     []Step // the last gives the reason for the impact
	Fix      *Fix
}

// A Step is one place on the path that shows a finding.
// It may lie in another package or module.
type Step struct {
	Pos     Position
	Message string
}

// A Fix is a set of edits that mends a finding and keeps behaviour the same.
type Fix struct {
	Message string
	Edits   []Edit
}

// An Edit replaces the bytes [Start, End) of File with Text.
type Edit struct {
	File       string
	Start, End int
	Text       string
}

// An ID tells a finding from the others of one run.
type ID struct {
	Pos           Position
	Rule, Message string
}

// ID returns the ID of f.
func (f *Finding) ID() ID { return ID{f.Pos, f.Rule, f.Message} }

// A Skip is code that was not checked, or only in part.
type Skip struct {
	Message  string // one line, which names the code and the cause
	Package  string // empty if it is about a module, a pattern or a file
	Function string
	Pos      Position // if it has a place
	Partial  bool     // the function was checked, but not for every rule
	Fatal    bool     // it makes the run fail
}

// EndOrPos returns where f ends, or where it starts if its end is of no use.
func (f *Finding) EndOrPos() Position {
	if f.End.File != f.Pos.File || f.End.Compare(f.Pos) < 0 {
		return f.Pos
	}
	return f.End
}
