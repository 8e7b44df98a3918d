package main

// returns writes a return of as many of res and err as the function has.
// An operand that it leaves out must not be the only use of a variable.
func (g *generator) returns(res, err string) {
	switch {
	case g.result != none && g.fails:
		g.line("return %s, %s", res, err)
	case g.result != none:
		g.line("return %s", res)
	case g.fails:
		g.line("return %s", err)
	default:
		g.line("return")
	}
}

// finalReturn writes the return at the end of a function, which tends to be plain.
func (g *generator) finalReturn() {
	switch {
	case g.signature == signature{}:
	case g.chance(35):
		g.returns(g.zero(g.result), "nil")
	default:
		g.anyReturn()
	}
}

// anyReturn writes some return statement.
func (g *generator) anyReturn() {
	var tail callee
	if len(g.callees) > 0 {
		tail = g.callee()
	}
	tails := tail.name != "" && tail.signature == g.signature && g.signature != signature{}
	isStandard := g.signature == standard
	g.oneOf(
		option{70, func() {
			var res, err string
			if g.result != none {
				res = g.anyResult()
			}
			if g.fails {
				err = g.either(55, "nil", g.anyError)
			}
			g.returns(res, err)
		}},
		option{when(g.mayReturnBare(), 40), func() { g.line("return") }},
		option{when(tails, 20), func() { g.line("return %s()", tail.name) }},
		option{when(tails && isStandard, 8), func() { g.line("return %s", g.utility("Report", tail.name+"()")) }},
		option{when(isStandard, 4), func() {
			g.line("return %s", g.utility(pick(g, []string{"Both", "Report"}), g.anyResult(), g.anyError()))
		}},
		option{when(isStandard, 2), func() { g.line("return %s", g.utility("RetryWith", g.anyError())) }},
	)
}

// mayReturnBare reports whether the results have names, and none is shadowed.
func (g *generator) mayReturnBare() bool {
	for _, k := range g.kinds() {
		if _, depth := g.lookup(names[k][0]); depth != 0 {
			return false
		}
	}
	return g.named
}
