package main

import (
	"fmt"
	"regexp"
)

// zero returns a Result of kind k that asks for nothing.
func (g *generator) zero(k kind) string {
	if k == pointer {
		return pick(g, []string{"nil", "nil", "&reconcile.Result{}"})
	}
	return "reconcile.Result{}"
}

// requeue returns a literal of kind k that asks for a requeue.
func (g *generator) requeue(k kind) string {
	literal := "reconcile.Result{" + pick(g, []string{
		"RequeueAfter: time.Second", "RequeueAfter: 5 * time.Second", "RequeueAfter: time.Minute",
		"Requeue: true", "Requeue: true",
		"Requeue: true, RequeueAfter: time.Second",
	}) + "}"
	if k == pointer {
		return "&" + literal
	}
	return literal
}

// asResult returns v as the function's Result, or zero if that might not be safe.
func (g *generator) asResult(v *variable) string {
	switch {
	case v == nil || g.result == none:
	case v.kind == g.result:
		return v.use()
	case v.kind == value:
		return "&" + v.use()
	}
	return g.zero(g.result)
}

// anyResult returns some Result for the function to return.
func (g *generator) anyResult() (expr string) {
	k := g.result
	values := g.visible(value)
	g.oneOf(
		option{30, func() { expr = g.zero(k) }},
		option{15, func() { expr = g.requeue(k) }},
		option{50, func() { expr = g.asResult(pick(g, g.visible(value, k))) }},
		option{when(k == value && len(values) > 1, 30), func() { expr = g.merge(pick(g, values), pick(g, values)) }},
	)
	return expr
}

func (g *generator) merge(a, b *variable) string {
	return g.utility(pick(g, []string{"First", "Lowest", "Lowest", "Delayed"}), a.use(), b.use())
}

// wrapped returns the error v, perhaps in a wrap.
func (g *generator) wrapped(v *variable) (expr string) {
	expr = v.use()
	g.oneOf(
		option{70, func() {}},
		option{18, func() { expr = fmt.Sprintf(`fmt.Errorf("step: %%w", %s)`, expr) }},
		option{5, func() { expr = g.utility("Wrap", expr) }},
		option{4, func() { expr = fmt.Sprintf("errors.Join(%s, env.Err())", expr) }},
		option{3, func() { expr = fmt.Sprintf("reconcile.TerminalError(%s)", expr) }},
	)
	return expr
}

// anyError returns an error that may not be nil.
func (g *generator) anyError() (expr string) {
	v := pick(g, g.visible(failure))
	g.oneOf(
		option{when(v != nil, 80), func() { expr = g.wrapped(v) }},
		option{20, func() { expr = "env.Err()" }},
		option{12, func() { expr = `errors.New("failed")` }},
		option{12, func() { expr = "env.ErrWait" }},
		option{when(g.errs, 100), func() { expr = "errors.Join(errs...)" }},
	)
	return expr
}

// Tests of whether the Result R asks for a requeue: some right, some partial.
// Those of a pointer that hold imply that it is not nil.
var (
	requeueTests = map[kind][]string{
		value: {
			"!R.IsZero()", "!R.IsZero()", "R != (reconcile.Result{})", "(reconcile.Result{}) != R",
			"(R.Requeue || R.RequeueAfter > 0)", "R.Requeue", "R.RequeueAfter > 0", "R.RequeueAfter != 0",
			"R.Requeue && R.RequeueAfter > 0",
		},
		pointer: {
			"R != nil", "R != nil", "!R.IsZero()", "R != nil && *R != (reconcile.Result{})",
			"R != nil && R.Requeue", "R != nil && R.RequeueAfter > 0",
		},
	}
	doneTests = map[kind][]string{
		value:   {"R.IsZero()", "R == (reconcile.Result{})", "!R.Requeue", "R.RequeueAfter == 0", "R.RequeueAfter <= 0"},
		pointer: {"R == nil", "R.IsZero()"},
	}
)

// test returns one of the tests, applied to v.
func (g *generator) test(tests map[kind][]string, v *variable) string {
	return subject.ReplaceAllLiteralString(pick(g, tests[v.kind]), v.use())
}

var subject = regexp.MustCompile(`\bR\b`)

// condition returns some boolean expression.
func (g *generator) condition() (expr string) {
	res, err := pick(g, g.visible(value, pointer)), pick(g, g.visible(failure))
	g.oneOf(
		option{35, func() { expr = "env.Flip()" }},
		option{when(res != nil, 25), func() { expr = g.test(requeueTests, res) }},
		option{when(res != nil, 12), func() { expr = g.test(doneTests, res) }},
		option{when(err != nil, 15), func() { expr = err.use() + " != nil" }},
		option{when(err != nil, 6), func() { expr = err.use() + " == nil" }},
		option{when(err != nil, 6), func() { expr = "errors.Is(" + err.use() + ", env.ErrWait)" }},
		option{10, func() { expr = g.condition() + pick(g, []string{" && ", " || "}) + g.condition() }},
	)
	return expr
}
