package main

import "strings"

// closure writes a closure without a Result, and calls it at once.
// It shares the variables of the function around it.
func (g *generator) closure() {
	err := pick(g, g.visible(failure))
	outer := g.body
	g.body = body{signature: signature{none, err != nil}, cost: g.cost}
	if err != nil {
		g.line("%s = func() error {", err.name)
	} else {
		g.line("func() {")
	}
	g.scoped(func() {
		g.statement()
		g.finalReturn()
	})
	g.line("}()")
	outer.cost = g.cost
	g.body = outer
}

// callback writes a closure that unknown code runs, and that stores a Result
// in a variable of the function. Nothing may depend on that variable, since
// the linter does not claim to know its value.
func (g *generator) callback() {
	if c := g.callee(); c.result != none && c.name != "step" {
		g.line("{\nvar kept %s", c.result)
		g.line("env.Run(func() {\n%s = %s()\n})", onlyResult("kept", c), c.name)
		g.line("log.Print(kept)\n}")
	}
}

// onlyResult returns the left side that binds the Result of c to name and drops its error.
func onlyResult(name string, c callee) string {
	return name + strings.Repeat(", _", len(c.kinds())-1)
}

// deferred writes a defer statement. It must be in the outermost scope of a
// function, where the names of results mean the results.
//
// A function has at most one, and it never clears a requeue on every path:
// the rules do not say who is to blame otherwise.
func (g *generator) deferred() {
	c := g.callee()
	hasResult, hasErr := g.named && g.result != none, g.named && g.fails
	var res string
	if hasResult {
		res = names[g.result][0]
	}
	closure := func(format string, args ...any) func() {
		return func() { g.line("defer func() {\n"+format+"\n}()", args...) }
	}
	requeue, zero := g.requeue(g.result), g.zero(g.result)
	g.oneOf(
		option{3, func() { g.line("defer %s()", c.name) }},
		option{3, closure("%s()", c.name)},
		option{when(hasResult, 8), closure("log.Print(%s)", res)},

		option{when(hasErr, 14), closure("if e := env.Err(); e != nil {\nerr = e\n}")},
		option{when(hasErr, 10), closure("err = errors.Join(err, env.Err())")},
		option{when(hasErr, 6), closure("if err != nil {\nerr = fmt.Errorf(\"deferred: %%w\", err)\n}")},
		option{when(hasErr, 6), closure("if err != nil {\nlog.Print(err)\nerr = nil\n}")},

		option{when(hasResult, 10), closure("if env.Flip() {\n%s = %s\n}", res, zero)},
		option{when(hasResult, 6), closure("if env.Flip() {\n%s = %s\n}", res, requeue)},
		option{when(hasResult && c.result == g.result, 8), func() {
			closure("if env.Flip() {\n%s = %s()\n}", onlyResult(res, c), c.name)()
		}},

		option{when(hasResult && hasErr, 8), closure("if err != nil {\n%s = %s\n}", res, requeue)},
		option{when(hasResult && hasErr, 8), closure("if err != nil {\n%s = %s\n}", res, zero)},
		option{when(hasResult && hasErr, 6), closure("if err != nil {\n%s = %s\nerr = nil\n}", res, requeue)},
		option{when(hasResult && hasErr, 6), closure("if err == nil && %[1]s.IsZero() {\n%[1]s = %[2]s\n}", res, requeue)},
	)
}
