package analyzer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/suppress"
)

const directiveRule = "directive"

func directive(r *reporter) {
	for _, d := range r.src.directives.Directives() {
		if problem := r.directiveProblem(d); problem != "" {
			r.report(issue{at: span{d.Pos, d.End}, callee: strings.Join(d.Rules, ","), message: problem, verdict: minor("it changes nothing at run time")})
		}
	}
}

func (r *reporter) directiveProblem(d *suppress.Directive) string {
	if d.Problem != "" {
		return d.Problem
	}
	for _, name := range d.Rules {
		if !slices.Contains(ruleNames(), name) {
			return fmt.Sprintf("directive names the unknown rule %q; the rules are %s", name, strings.Join(ruleNames(), ", "))
		}
	}
	if len(r.Unchecked()) > 0 {
		return "" // what it suppresses may be in a function that was not checked
	}
	for _, pass := range r.pass.Analyzer.Requires {
		if res, ok := r.pass.ResultOf[pass].(*results); ok && slices.Contains(d.Rules, pass.Name) && !res.used[d] {
			return fmt.Sprintf("directive suppresses no finding of %s; remove it", pass.Name)
		}
	}
	return ""
}
