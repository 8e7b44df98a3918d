package main

// call writes a call of c and handles its results, rightly or wrongly.
func (g *generator) call(c callee) {
	g.cost += g.costHere(c)
	kinds := c.kinds()
	if len(kinds) == 0 || g.chance(4) {
		g.line("%s%s()", g.either(70, "", func() string { return "go " }), c.name)
		return
	}
	if g.chance(25) {
		g.scoped(func() {
			lhs, vars := g.bind(kinds, true, g.chance(80))
			res, err := split(vars)
			g.handle(lhs+" "+c.name+"(); ", res, err)
		})
		return
	}
	lhs, vars := g.bind(kinds, true, false)
	g.line("%s %s()", lhs, c.name)
	g.slot()
	if res, err := split(vars); (res != nil || err != nil) && g.chance(80) {
		g.handle("", res, err)
	}
}

// split returns the variables that a call's Result and error are bound to, if any.
func split(vars []*variable) (res, err *variable) {
	for _, v := range vars {
		if v != nil && v.kind == failure {
			err = v
		} else if v != nil {
			res = v
		}
	}
	return res, err
}

// handle writes an if statement, with the given init, that tests res and err.
func (g *generator) handle(init string, res, err *variable) {
	open := func(cond string) {
		g.line("if %s%s {", init, cond)
		g.slot()
	}
	both := res != nil && err != nil
	g.oneOf(
		option{when(both, 45), func() {
			open(err.use() + " != nil")
			g.onError(res, err)
			if init == "" && g.chance(70) {
				g.line("}\nif %s {", g.test(requeueTests, res))
			} else {
				g.line("} else if %s {", g.test(requeueTests, res))
			}
			g.onRequeue(res)
		}},
		option{when(both, 6), func() {
			open(g.test(requeueTests, res))
			g.onRequeue(res)
			g.line("} else if %s != nil {", err.use())
			g.onError(res, err)
		}},
		option{when(both, 22), func() {
			failed, requeued := err.use()+" != nil", g.test(requeueTests, res)
			open(pick(g, []string{failed + " || " + requeued, failed + " || " + requeued, requeued + " || " + failed, failed + " && " + requeued}))
			g.returns(g.asResult(res), err.name)
		}},
		option{when(both, 6), func() {
			open("errors.Is(" + err.use() + ", env.ErrWait)")
			g.returns(g.asResult(res), "nil")
			g.line("} else if %s != nil {", err.name)
			g.onError(res, err)
		}},
		option{when(err != nil, 18), func() { open(err.use() + " != nil"); g.onError(res, err) }},
		option{when(res != nil, 10), func() { open(g.test(requeueTests, res)); g.onRequeue(res) }},
		option{3, func() { open(g.condition()); g.jump() }},
	)
	g.line("}")
}

// onError writes the branch in which err is not nil. There may be no res.
func (g *generator) onError(res, err *variable) {
	if !g.fails {
		g.line("log.Print(%s)", err.use())
		g.returns(g.asResult(res), "")
		return
	}
	g.oneOf(
		option{55, func() { g.returns(g.zero(g.result), g.wrapped(err)) }},
		option{when(res != nil, 35), func() { g.returns(g.asResult(res), g.wrapped(err)) }},
		option{when(res != nil, 6), func() { g.returns(g.asResult(res), "nil") }},
		option{7, func() { g.returns(g.requeue(g.result), g.wrapped(err)) }},
		option{4, func() { g.returns(g.requeue(g.result), "nil") }},
		option{when(g.signature == standard, 3), func() { g.line("return %s", g.utility("RetryWith", err.use())) }},
		option{5, func() { g.line("log.Print(%s)", err.use()) }},
		option{5, g.jump},
	)
}

// onRequeue writes the branch in which a test of res for a requeue has held.
func (g *generator) onRequeue(res *variable) {
	g.oneOf(
		option{75, func() {
			if res.kind == pointer && g.result == value {
				g.returns("*"+res.use(), "nil")
			} else {
				g.returns(g.asResult(res), "nil")
			}
		}},
		option{7, func() { g.returns(g.zero(g.result), "nil") }},
		option{5, func() { g.line("log.Print(%s)", res.use()) }},
		option{when(res.kind == value, 8), func() { g.scoped(func() { g.assign(res.use(), value) }) }},
		option{10, g.jump},
	)
}
