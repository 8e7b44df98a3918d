package analyzer

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
)

// excuse matches the words by which the author has chosen to lose an error.
var excuse = regexp.MustCompile(`(?i)best.effort|non.?(critical|fatal)|not (critical|fatal)|ignor(e|ing) (it\b|(the |any |this )?(err|fail))|` +
	`(n't|not|no need to) (retry|try again|requeue|fail|block|return)|nolint:.*(nilerr|errcheck)`)

// isExcused reports whether a comment or a log message says so, from just above a call to just below
// the place where its error ends, or to the end of the branch that logs it.
func (r *reporter) isExcused(call, end token.Pos) bool {
	file := r.src.fileAt(call)
	if file == nil {
		return false
	}
	line := func(pos token.Pos) int { return r.pass.Fset.File(pos).Line(pos) }
	first, last := line(call)-1, line(max(r.syntax(call).End(), r.syntax(end).End()))+1
	if log, ok := r.syntax(end).(*ast.CallExpr); ok {
		if excuse.MatchString(types.ExprString(log)) {
			return true
		}
		cur, _ := r.src.inspector.Root().FindByPos(log.Pos(), log.End())
		for branch := range cur.Enclosing((*ast.BlockStmt)(nil)) {
			if branch.Node().Pos() > call {
				last = max(last, line(branch.Node().End()))
			}
			break
		}
	}
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return first <= line(group.End()) && line(group.Pos()) <= last && !r.isInEarlierBlock(group, end) &&
			slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return excuse.MatchString(c.Text) })
	})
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
