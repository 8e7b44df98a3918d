package main

import "strings"

// statement writes one statement, which does not end its block.
func (g *generator) statement() {
	g.budget--
	values, results := g.visible(value), g.visible(value, pointer)
	res := pick(g, values)
	nests := g.budget > 0
	g.oneOf(
		option{100, func() { g.call(g.callee()) }},
		option{12, g.errorCheck},
		option{14, func() { g.line("if %s {", g.condition()); g.jump(); g.line("}") }},

		option{10, func() { k := pick(g, []kind{value, value, value, pointer}); g.assign(g.requeue(k), k) }},
		option{when(res != nil, 6), func() { g.assign(g.zero(value), value) }},
		option{when(res != nil, 6), func() { g.assign(res.use(), value) }},
		option{when(res != nil, 6), func() { g.line("%s.RequeueAfter = %s", res.name, pick(g, []string{"time.Second", "0"})) }},
		option{when(len(values) > 1, 40), func() { g.assign(g.merge(res, pick(g, values)), value) }},
		option{8, func() { g.assign(g.anyError(), failure) }},
		option{when(len(results) > 0, 6), func() { g.line("log.Print(%s)", pick(g, results).use()) }},
		option{when(res != nil, 10), func() { g.line("env.State.Last = %s", res.use()) }},
		option{2, g.callback},
		option{16, g.accumulate},

		option{when(nests, 35), g.ifElse},
		option{when(nests && !g.inLoop, 22), g.loop},
		option{when(nests, 12), g.switches},
		option{when(nests, 10), g.closure},
	)
}

// assign writes an assignment of rhs, or a declaration.
func (g *generator) assign(rhs string, k kind) *variable {
	lhs, vars := g.bind([]kind{k}, false, false)
	g.line("%s %s", lhs, rhs)
	g.slot()
	return vars[0]
}

// bind returns the left side and the operator of an assignment on the next line,
// and its variables, which are nil for a blank. A slot must follow that line.
func (g *generator) bind(kinds []kind, blanks, define bool) (string, []*variable) {
	lhs := make([]string, len(kinds))
	fresh := false // := would declare something
	for i, k := range kinds {
		lhs[i] = "_"
		if !blanks || g.chance(88) {
			lhs[i] = pick(g, names[k])
			v, depth := g.lookup(lhs[i])
			define = define || v == nil
			fresh = fresh || depth < len(g.scopes)-1
		}
	}
	define = fresh && (define || g.chance(35))

	vars := make([]*variable, len(kinds))
	for i, name := range lhs {
		v, depth := g.lookup(name)
		if define && name != "_" && depth < len(g.scopes)-1 {
			v = g.declare(name, kinds[i])
		}
		vars[i] = v
	}
	if define {
		return strings.Join(lhs, ", ") + " :=", vars
	}
	return strings.Join(lhs, ", ") + " =", vars
}

// block writes a few statements in a new scope, and perhaps a jump.
func (g *generator) block() {
	g.scoped(func() {
		wrote := false
		for g.budget > 0 && (!wrote || g.chance(40)) {
			g.statement()
			wrote = true
		}
		if !wrote || g.chance(20) {
			g.jump()
		}
	})
}

// jump writes a statement that ends its block.
func (g *generator) jump() {
	g.oneOf(
		option{50, g.anyReturn},
		option{when(g.inLoop, 30), func() { g.line("%s", pick(g, []string{"break", "continue"})) }},
		option{2, func() { g.line(`panic("broken")`) }},
	)
}

func (g *generator) ifElse() {
	g.line("if %s {", g.condition())
	g.block()
	if g.chance(35) {
		g.line("} else {")
		g.block()
	}
	g.line("}")
}

func (g *generator) loop() {
	g.line("for range env.Items() {")
	g.inLoop = true
	g.block()
	g.inLoop = false
	g.line("}")
}

func (g *generator) switches() {
	tag, first, second := "env.Pick()", "0", "1"
	if g.chance(50) {
		tag, first, second = "", g.condition(), g.condition()
	}
	g.line("switch %s {\ncase %s:", tag, first)
	g.block()
	g.line("case %s:", second)
	g.block()
	if g.chance(30) {
		g.line("default:")
		g.block()
	}
	g.line("}")
}

// errorCheck writes the stock test of an operation that may fail.
func (g *generator) errorCheck() {
	g.scoped(func() {
		err := g.declare("err", failure)
		g.line("if err := env.Err(); %s != nil {", err.use())
		g.onError(nil, err)
		g.line("}")
	})
}

// accumulate writes the loop of phases that merges their Results.
func (g *generator) accumulate() {
	c := g.callee()
	if c.signature != standard || g.inLoop || g.cost+2*c.cost > maxCost {
		g.call(c)
		return
	}
	g.cost += 2 * c.cost
	total := pick(g, g.visible(value))
	if total == nil {
		total = g.assign(g.either(75, g.zero(value), func() string { return g.requeue(value) }), value)
	}
	g.line("for range env.Items() {")
	g.scoped(func() {
		phase, err := g.declare("phase", value), g.declare("err", failure)
		g.line("phase, err := %s()", c.name)
		g.slot()
		g.line("if %s != nil {", err.use())
		g.onError(total, err)
		g.line("}")
		g.line("%s = %s", total.name, g.merge(total, phase))
	})
	g.line("}")
	if g.chance(70) {
		g.handle("", total, nil)
	}
}
