package analyzer

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"time"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/internal/check/requeue"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

var tooSoon = delayed("it is retried at once, with no backoff, for as long as it waits")

func requeueDelay(r *reporter) {
	info := r.pass.TypesInfo
	constants := newConstants(info, r.src.inspector)
	check := func(delay ast.Expr, callee string) {
		if value, unitless := constants.delay(delay); value != nil {
			reportDelay(r, delay, callee, value, unitless)
		} else if count := constants.narrowCount(delay); count != nil {
			r.report(issue{
				at: delay, callee: callee, verdict: tooSoon, covered: r.isIgnored(delay),
				message: fmt.Sprintf("%s has no unit, so its %s counts nanoseconds", delaySubject(callee), info.TypeOf(count).Underlying()),
				path:    []step{at(delay.Pos(), "write the unit, as in time.Duration(%s) * time.Second", types.ExprString(count))},
			})
		}
	}
	for n := range r.src.inspector.PreorderSeq((*ast.CompositeLit)(nil), (*ast.AssignStmt)(nil), (*ast.CallExpr)(nil)) {
		switch n := n.(type) {
		case *ast.CompositeLit:
			for name, value := range model.ResultFields(info, n) {
				if name == model.DelayField {
					check(value, model.DelayField)
				}
			}
		case *ast.AssignStmt:
			for i, lhs := range n.Lhs {
				if isPlainAssignment(n) && model.IsDelayField(info, lhs) {
					check(n.Rhs[i], model.DelayField)
				}
			}
		case *ast.CallExpr:
			fn := typeutil.StaticCallee(info, n)
			if fn == nil {
				continue
			}
			if s := r.Summaries[fn.Origin()]; s != nil && s.Contract != nil && len(n.Args) == fn.Signature().Params().Len() {
				for _, i := range s.Contract.Delays {
					check(n.Args[i], model.FuncName(fn, r.pass.Pkg))
				}
			}
		}
	}
}

func reportDelay(r *reporter, delay ast.Expr, callee string, value constant.Value, unitless bool) {
	n, _ := constant.Int64Val(constant.ToInt(value))
	subject := delaySubject(callee)
	i := issue{at: delay, callee: callee, covered: r.isIgnored(delay)}
	switch {
	case n < 0:
		i.message = fmt.Sprintf("%s is negative, which controller-runtime takes for no requeue", subject)
		i.path = []step{at(delay.Pos(), "write a positive delay")}
	case n > 0 && unitless && time.Duration(n) < 100*time.Millisecond: // a larger count is meant as nanoseconds
		i.message = fmt.Sprintf("%s has no unit, so %d means %v", subject, n, time.Duration(n))
		i.verdict = tooSoon
		i.path = []step{at(delay.Pos(), "write the unit, as in %s * time.Second, or time.Nanosecond if that is meant", types.ExprString(delay))}
	default:
		return
	}
	r.report(i)
}

// isIgnored reports whether delay is written in a return that requeuewitherror reports, where its length changes nothing.
func (r *reporter) isIgnored(delay ast.Expr) bool {
	return r.cfg.runs("requeuewitherror") && slices.ContainsFunc(r.IgnoredPairs, func(p requeue.IgnoredPair) bool {
		ret := r.syntax(p.Pos)
		return p.Place == requeue.AtReturn && p.Kind == summary.CertainPair && ret.Pos() <= delay.Pos() && delay.End() <= ret.End()
	})
}

func delaySubject(callee string) string {
	if callee == model.DelayField {
		return callee
	}
	return "the delay passed to " + callee
}
