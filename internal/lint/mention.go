package lint

import (
	"go/ast"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A Mention is a function that the code names or declares.
type Mention struct {
	ID            string // as a controller has it
	Package, Name string // as an explanation has them

	Start, End finding.Position // of its declaration, if that is in the package that mentions it
}

// Holds reports whether pos lies in the declaration of m.
func (m Mention) Holds(pos finding.Position) bool {
	return m.Start.Compare(pos) <= 0 && pos.Compare(m.End) < 0
}

// mentions are those of one package.
type mentions struct {
	Funcs  []Mention
	ByFile map[string][]span
}

type span struct{ Line, Start, End, Func int }

var mentionFinder = &analysis.Analyzer{
	Name:       "reconcilementions",
	Doc:        "list the places where a package names a function",
	Requires:   []*analysis.Analyzer{inspect.Analyzer},
	ResultType: reflect.TypeFor[mentions](),
	Run: func(pass *analysis.Pass) (any, error) {
		m, index := mentions{ByFile: make(map[string][]span)}, make(map[*types.Func]int)
		for id := range inspector.All[*ast.Ident](pass.ResultOf[inspect.Analyzer].(*inspector.Inspector)) {
			fn, ok := pass.TypesInfo.ObjectOf(id).(*types.Func)
			if !ok || fn.Pkg() == nil {
				continue
			}
			fn = fn.Origin()
			if _, ok := index[fn]; !ok {
				index[fn] = len(m.Funcs)
				m.Funcs = append(m.Funcs, Mention{ID: trace.Callee{Func: fn}.ID(), Package: fn.Pkg().Path(), Name: model.FuncName(fn, fn.Pkg())})
				if body := fn.Scope(); body != nil && fn.Pkg() == pass.Pkg {
					m.Funcs[index[fn]].Start, m.Funcs[index[fn]].End = finding.PositionOf(pass.Fset, body.Pos()), finding.PositionOf(pass.Fset, body.End())
				}
			}
			at := finding.PositionOf(pass.Fset, id.Pos())
			m.ByFile[at.File] = append(m.ByFile[at.File], span{at.Line, at.Column, at.Column + len(id.Name), index[fn]})
		}
		return m, nil
	},
}

// MentionAt returns the function whose name stands at pos, or the zero Mention.
func (out *Outcome) MentionAt(pos finding.Position) Mention {
	for _, m := range out.mentions {
		for _, s := range m.ByFile[pos.File] {
			if s.Line == pos.Line && s.Start <= pos.Column && pos.Column <= s.End {
				return m.Funcs[s.Func]
			}
		}
	}
	return Mention{}
}
