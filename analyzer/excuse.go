package analyzer

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// excuse matches the words by which the author has chosen to lose an error.
var excuse = regexp.MustCompile(`(?i)best.effort|non.?(critical|fatal)|not (critical|fatal)|(ignor|swallow)(e|ing)? (it\b|(the |any |this |individual )?(err|fail|issue))|(it's|is) ignored|` +
	`want to continue|continu(e|ing) (anyway|regardless|.*even if)|manual action|manually (remov|delet)|` +
	`(n't|not|no need to) (want to )?(retry|retrigger|try again|requeue|fail|block|return|propagate)|(rather than|instead of) (retry|requeu|fail)|nolint:.*(nilerr|errcheck)|^//\s*return (.*, )?\w*err\w*$`)

// bestEffort matches those that can be about a whole function.
var bestEffort = regexp.MustCompile(`(?i)best.?effort|non.?fatal`)

// isExcused reports whether the function's name or doc comment says so, or else a comment or a log message, from just above a call, or the loop
// or if that starts with it, to just below the place where its error ends, or to the end of the branch that logs it.
func (r *reporter) isExcused(call, end token.Pos) bool {
	file := r.src.fileAt(call)
	if file == nil {
		return false
	}
	if fn := r.declAt(call); fn != nil && bestEffort.MatchString(fn.Name.Name+" "+fn.Doc.Text()) {
		return true
	}
	line := func(pos token.Pos) int { return r.pass.Fset.File(pos).Line(pos) }
	first, last := line(call)-1, line(max(r.syntax(call).End(), r.syntax(end).End()))+1
	if cur, ok := r.src.cursorAt(call); ok {
		for around := range cur.Enclosing((*ast.RangeStmt)(nil), (*ast.IfStmt)(nil)) {
			if line(around.Node().Pos()) == first {
				first--
			}
			// if err := r.Update(ctx, app); err != nil { ... }
			if stmt, ok := around.Node().(*ast.IfStmt); ok && !end.IsValid() && call < stmt.Body.Pos() {
				last = max(last, line(stmt.Body.End()))
			}
		}
	}
	if log, ok := r.syntax(end).(*ast.CallExpr); ok {
		if excuse.MatchString(types.ExprString(log)) {
			return true
		}
		if branch := r.branchOf(call, end); branch != nil {
			last = max(last, line(branch.End()))
		}
	}
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return first <= line(group.End()) && line(group.Pos()) <= last && !r.isInEarlierBlock(group, end) &&
			slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return excuse.MatchString(c.Text) })
	})
}

// goingOn matches the words by which a branch says that the function is meant to carry on.
var goingOn = regexp.MustCompile(`(?i)\b(continu(e|ing)|(mov|carry)(e|ing)? on|fall(ing)? through)\b|n't let`)

// saysItGoesOn reports whether the branch that holds log has such words, in a message or a comment.
func (r *reporter) saysItGoesOn(call, log token.Pos) bool {
	file, branch := r.src.fileAt(call), r.branchOf(call, log)
	if file == nil || branch == nil {
		return false
	}
	for n := range ast.Preorder(branch) {
		if text, ok := n.(*ast.BasicLit); ok && goingOn.MatchString(text.Value) {
			return true
		}
	}
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return branch.Pos() < group.Pos() && group.End() < branch.End() && goingOn.MatchString(group.Text())
	})
}

// branchOf returns the block that holds log, if it starts after call.
func (r *reporter) branchOf(call, log token.Pos) ast.Node {
	if cur, ok := r.src.nodes()[log]; ok {
		for block := range cur.Enclosing((*ast.BlockStmt)(nil)) {
			if block.Node().Pos() > call {
				return block.Node()
			}
		}
	}
	return nil
}

// isInEarlierBlock reports whether a comment is about another case, such as NotFound, whose block ends before pos.
func (r *reporter) isInEarlierBlock(comment *ast.CommentGroup, pos token.Pos) bool {
	cur, ok := r.src.inspector.Root().FindByPos(comment.Pos(), comment.End())
	if !ok {
		return false
	}
	_, block := cur.Node().(*ast.BlockStmt)
	return block && cur.Node().End() < pos
}

// givesUp reports whether the block of the return at pos sets a phase that says the work has failed.
func (r *reporter) givesUp(pos token.Pos) bool {
	cur, ok := r.src.cursorAt(pos)
	if !ok {
		return false
	}
	for stmt := range cur.Parent().Children() {
		if assign, ok := stmt.Node().(*ast.AssignStmt); ok {
			if phase := r.pass.TypesInfo.Types[assign.Rhs[0]].Value; phase != nil && model.IsFailedPhase(phase.ExactString()) {
				return true
			}
		}
	}
	return false
}

// isLeftOut reports whether a comment in the function of a set-up has a watch of the kind, which its author has then taken out.
func (r *reporter) isLeftOut(setUp analysis.Range, kind string) bool {
	fn, file := r.declAt(setUp.Pos()), r.src.fileAt(setUp.Pos())
	if fn == nil || file == nil {
		return false
	}
	watch := regexp.MustCompile(`\b(Owns|Watch(es)?)\(.*\b` + regexp.QuoteMeta(kind) + `\{`)
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return (group == fn.Doc || fn.Pos() < group.Pos() && group.End() < fn.End()) && watch.MatchString(group.Text())
	})
}

// testSupport matches the path of a file that only tests use.
var testSupport = regexp.MustCompile(`(^|/)(e2e|tests?|testing|testutils?)/`)

func (r *reporter) supportsTests() bool { return testSupport.MatchString(modulePath(r.pass, "_")) }

// servesNoQueue reports whether the package may be that of a command, a webhook or a test.
func (r *reporter) servesNoQueue() bool {
	return r.pass.Pkg.Name() == "main" || slices.ContainsFunc(r.pass.Pkg.Imports(), model.HasNoQueue) || r.supportsTests()
}

// isRunnable reports whether pos lies in the Start method of a manager.Runnable, whose error stops the manager.
func (r *reporter) isRunnable(pos token.Pos) bool {
	fn := r.declAt(pos)
	return fn != nil && fn.Recv != nil && fn.Name.Name == "Start" && fn.Type.Params.NumFields() == 1 &&
		model.IsContext(r.pass.TypesInfo.TypeOf(fn.Type.Params.List[0].Type))
}
