package analyzer

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"

	"github.com/reconcilelint/reconcilelint/internal/check/requeue"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// A clearing empties the requeue fields of the Result in one return.
type clearing struct {
	pos     token.Pos
	edit    analysis.TextEdit
	removed map[types.Object]int // how many uses of each local variable and import go
}

// clearingFixes returns, by position, the fixes for the pairs that go straight
// to controller-runtime. Hosts apply fixes unread and in any combination, so
// each must leave code that compiles and behaves the same.
func (r *reporter) clearingFixes() map[token.Pos]*analysis.SuggestedFix {
	var clearings []clearing
	removed := make(map[types.Object]int)
	for _, p := range r.IgnoredPairs {
		if c, ok := r.clearing(p); ok {
			clearings = append(clearings, c)
			for obj, n := range c.removed {
				removed[obj] += n
			}
		}
	}
	if len(clearings) == 0 {
		return nil
	}

	// A variable would be left unused; rather than judge its initialiser, offer no fix.
	uses := r.reads(removed)
	clearings = slices.DeleteFunc(clearings, func(c clearing) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(c.removed)), func(obj types.Object) bool {
			name, isImport := obj.(*types.PkgName)
			return removed[obj] >= uses[obj] && (!isImport || name.Imported().Path() != "time")
		})
	})

	fixes := make(map[token.Pos]*analysis.SuggestedFix)
	for _, c := range clearings {
		fixes[c.pos] = &analysis.SuggestedFix{Message: "Clear the ignored requeue", TextEdits: []analysis.TextEdit{c.edit}}
	}
	// The import can go only with its last use, so the first of the fixes that share it makes all their edits.
	for obj := range removed {
		var edits []analysis.TextEdit
		var sharers []token.Pos
		left := uses[obj]
		for _, c := range clearings {
			if c.removed[obj] > 0 {
				edits, sharers, left = append(edits, c.edit), append(sharers, c.pos), left-c.removed[obj]
			}
		}
		if name, ok := obj.(*types.PkgName); ok && left == 0 {
			edits = append([]analysis.TextEdit{r.deleteImport(name)}, edits...)
			slices.SortFunc(edits, func(a, b analysis.TextEdit) int { return int(a.Pos - b.Pos) })
			fixes[slices.Min(sharers)].TextEdits = edits
		}
	}
	return fixes
}

func (r *reporter) clearing(p requeue.IgnoredPair) (clearing, bool) {
	ret, ok := r.syntax(p.Pos).(*ast.ReturnStmt)
	if !ok || !p.Direct || !p.Always || p.Place != requeue.AtReturn || p.Kind == summary.PossiblePair || len(ret.Results) != 2 {
		return clearing{}, false
	}
	lit, ok := ret.Results[0].(*ast.CompositeLit)
	file := r.src.fileAt(p.Pos)
	if !ok || file == nil || !r.isEditable(file, lit) {
		return clearing{}, false
	}
	c := clearing{pos: p.Pos, removed: make(map[types.Object]int)}
	var kept []string
	for name, value := range model.ResultFields(r.pass.TypesInfo, lit) {
		if !r.isPure(value) {
			return clearing{}, false
		}
		if name != model.RequeueField && name != model.DelayField {
			kept = append(kept, name+": "+types.ExprString(value))
			continue
		}
		for n := range ast.Preorder(value) {
			if id, ok := n.(*ast.Ident); ok && mustBeUsed(r.pass.TypesInfo.Uses[id]) {
				c.removed[r.pass.TypesInfo.Uses[id]]++
			}
		}
	}
	c.edit = analysis.TextEdit{Pos: lit.Lbrace + 1, End: lit.Rbrace, NewText: []byte(strings.Join(kept, ", "))}
	return c, true
}

// isEditable reports whether a finding at lit is reported, in the file that
// the user wrote, and no comment would be lost.
func (r *reporter) isEditable(file *ast.File, lit *ast.CompositeLit) bool {
	d := r.src.directives
	return !ast.IsGenerated(file) && !d.Nolint(lit.Pos()) && len(d.Covering(r.pass.Analyzer.Name, lit.Pos())) == 0 &&
		!slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Name != nil && spec.Name.Name == "." }) &&
		!slices.ContainsFunc(file.Comments, func(c *ast.CommentGroup) bool { return lit.Lbrace < c.Pos() && c.Pos() < lit.Rbrace })
}

// isPure reports whether evaluating e does nothing but read.
func (r *reporter) isPure(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		switch n := n.(type) {
		case *ast.CallExpr:
			if !r.pass.TypesInfo.Types[n.Fun].IsType() {
				return false
			}
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				return false
			}
		case *ast.CompositeLit, *ast.FuncLit:
			return false
		}
	}
	return true
}

// mustBeUsed reports whether the compiler rejects obj once it has no use left.
func mustBeUsed(obj types.Object) bool {
	switch obj := obj.(type) {
	case *types.PkgName:
		return true
	case *types.Var:
		return obj.Kind() == types.LocalVar
	}
	return false
}

// reads counts the uses of the given objects, other than assignments to them.
func (r *reporter) reads(objects map[types.Object]int) map[types.Object]int {
	uses := make(map[types.Object]int)
	for cur := range r.src.inspector.Root().Preorder((*ast.Ident)(nil)) {
		obj := r.pass.TypesInfo.Uses[cur.Node().(*ast.Ident)]
		for cur.ParentEdgeKind() == edge.ParenExpr_X {
			cur = cur.Parent()
		}
		if kind, _ := cur.ParentEdge(); objects[obj] > 0 && kind != edge.AssignStmt_Lhs && kind != edge.IncDecStmt_X &&
			kind != edge.RangeStmt_Key && kind != edge.RangeStmt_Value {
			uses[obj]++
		}
	}
	return uses
}

// deleteImport removes an import; the host then formats the file.
func (r *reporter) deleteImport(name *types.PkgName) analysis.TextEdit {
	tok := r.pass.Fset.File(name.Pos())
	line := func(pos token.Pos) int { return tok.PositionFor(pos, false).Line }
	for _, decl := range r.src.fileAt(name.Pos()).Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok || decl.Tok != token.IMPORT || name.Pos() > decl.End() {
			continue
		}
		if len(decl.Specs) == 1 {
			return analysis.TextEdit{Pos: decl.Pos(), End: decl.End()}
		}
		for i, spec := range decl.Specs {
			if r.pass.TypesInfo.PkgNameOf(spec.(*ast.ImportSpec)) != name {
				continue
			}
			before, after := line(decl.Lparen), line(decl.Rparen)
			if i > 0 {
				before = line(decl.Specs[i-1].End())
			}
			if i+1 < len(decl.Specs) {
				after = line(decl.Specs[i+1].Pos())
			}
			if before < line(spec.Pos()) && line(spec.End()) < after {
				return analysis.TextEdit{Pos: tok.LineStart(line(spec.Pos())), End: tok.LineStart(line(spec.End()) + 1)}
			}
			return analysis.TextEdit{Pos: spec.Pos(), End: spec.Pos(), NewText: []byte("_ ")}
		}
	}
	panic("import of " + name.Name() + " not found")
}
