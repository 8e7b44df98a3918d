package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A signature is the results of a function.
type signature struct {
	result kind // none, value or pointer
	fails  bool // it has an error
}

// standard is the signature of Reconcile.
var standard = signature{value, true}

var signatures = []signature{
	standard, standard, standard, standard, standard, standard,
	{pointer, true}, {pointer, true},
	{value, false}, {pointer, false},
	{none, true}, {none, false},
}

func (s signature) kinds() []kind {
	var kinds []kind
	if s.result != none {
		kinds = append(kinds, s.result)
	}
	if s.fails {
		kinds = append(kinds, failure)
	}
	return kinds
}

// A callee is a function without parameters, as the current package names it.
type callee struct {
	name string
	signature
	cost int // see maxCost
}

// maxCost keeps most programs small enough to run on every input. The cost of
// a function is one more than that of its calls, which count twice in a loop,
// so it grows as the logarithm of the number of runs.
const maxCost = 6

// A body is what the grammar must know of the function that it is writing.
type body struct {
	signature
	named  bool // its results have names
	inLoop bool
	errs   bool // it has declared errs []error
	cost   int  // of its calls so far
}

// A generator writes one package of a program.
type generator struct {
	writer
	body
	rand      *rand.Rand
	number    int
	pkg       string
	callees   []callee
	utilities *[]string // the library's, which are written last
	budget    int       // statements left for this function
}

// generateRange returns n programs, numbered from first.
func generateRange(seed uint64, first, n int) ([]*program, error) {
	programs := make([]*program, n)
	for i := range programs {
		var err error
		if programs[i], err = generate(seed, first+i); err != nil {
			return nil, err
		}
	}
	return programs, nil
}

// generate returns the program that seed and number stand for.
// A function calls only those before it, so every run ends.
func generate(seed uint64, number int) (*program, error) {
	rng := rand.New(rand.NewPCG(seed, uint64(number)))
	var needed []string

	lib := &generator{rand: rng, number: number, pkg: library, utilities: &needed}
	lib.leaf("Wait")
	lib.helpers("Ensure", "Apply")

	ctl := &generator{rand: rng, number: number, pkg: controller, utilities: &needed}
	for _, c := range lib.callees {
		c.name = library + "." + c.name
		ctl.callees = append(ctl.callees, c)
	}
	if ctl.chance(50) {
		ctl.leaf("check")
	}
	ctl.helpers("sync", "update")
	ctl.line("\ntype Reconciler%d struct{}", number)
	ctl.function(fmt.Sprintf("\nfunc (r *Reconciler%d) Reconcile(ctx context.Context, req reconcile.Request)", number), standard)

	for _, name := range needed {
		lib.line("\nfunc %s%d%s", name, number, utilities[name])
	}
	return newProgram(number, lib.String(), ctl.String())
}

// leaf writes a helper that calls no other, and usually can ask for a requeue.
func (g *generator) leaf(name string) {
	sig := pick(g, signatures)
	for sig.result == none {
		sig = pick(g, signatures)
	}
	name += fmt.Sprint(g.number)
	g.declaration("\nfunc "+name+"()", body{signature: sig}, func() {
		if sig.fails && g.chance(70) {
			g.errorCheck()
		}
		g.line("if env.Flip() {")
		g.returns(g.requeue(sig.result), g.either(85, "nil", g.anyError))
		g.line("}")
		if g.chance(75) {
			g.returns(g.zero(sig.result), "nil")
		} else {
			g.anyReturn()
		}
	})
	g.callees = append(g.callees, callee{name, sig, 1})
}

// helpers writes a function for some of the names.
func (g *generator) helpers(names ...string) {
	for _, name := range names {
		if g.chance(60) {
			c := callee{name: fmt.Sprint(name, g.number), signature: pick(g, signatures)}
			c.cost = g.function("\nfunc "+c.name+"()", c.signature)
			g.callees = append(g.callees, c)
		}
	}
}

// function writes a function that calls those before it, and returns its cost.
func (g *generator) function(head string, sig signature) int {
	outer := g.callees
	defer func() { g.callees = outer }()
	return g.declaration(head, body{signature: sig, named: sig != signature{} && g.chance(35)}, func() {
		if sig == (signature{none, true}) {
			// The linter takes such a helper to be able to fail and to succeed.
			g.line("if env.Flip() {\nreturn env.Err()\n}")
		}
		g.locals()
		g.budget = 1 + g.rand.IntN(5)
		deferAt := -1
		if g.chance(10) || g.named && g.chance(60) {
			deferAt = g.rand.IntN(2)
		}
		for i := 0; g.budget > 0 && g.cost < maxCost; i++ {
			if i == deferAt {
				g.deferred()
			}
			g.statement()
		}
		g.finalReturn()
	})
}

// declaration writes a function, or a closure that captures nothing, and returns its cost.
func (g *generator) declaration(head string, b body, statements func()) int {
	scopes, outer := g.scopes, g.body
	g.scopes, g.body = nil, b
	g.scoped(func() {
		var results []string
		for _, k := range b.kinds() {
			result := string(k)
			if b.named {
				result = g.declare(names[k][0], k).use() + " " + result
			}
			results = append(results, result)
		}
		g.line("%s (%s) {", head, strings.Join(results, ", "))
		statements()
		g.line("}")
	})
	cost := 1 + g.cost
	g.scopes, g.body = scopes, outer
	return cost
}

// locals writes the declarations at the top of a function.
func (g *generator) locals() {
	if !g.named && g.chance(35) {
		k := value
		if g.result == pointer {
			k = pointer
		}
		g.line("var %s %s", g.declare(pick(g, names[k]), k).name, k)
		g.slot()
	}
	g.oneOf(
		option{80, func() {}},
		option{12, func() { // a closure with a Result
			c := callee{name: "step", signature: signature{pick(g, []kind{value, value, pointer}), true}}
			c.cost = g.declaration("step := func()", body{signature: c.signature}, func() {
				g.budget = 1
				g.statement()
				g.finalReturn()
			})
			g.local(c)
		}},
		option{8, func() { // a function value with two targets
			a, b := g.callee(), g.callee()
			g.line("step := %s", a.name)
			if a != b && a.signature == b.signature {
				g.line("if env.Flip() {\nstep = %s\n}", b.name)
			}
			g.local(callee{"step", a.signature, max(a.cost, b.cost)})
		}},
	)
	if g.errs = g.fails && g.chance(8); g.errs {
		g.line("var errs []error")
		g.line("if err := env.Err(); err != nil {\nerrs = append(errs, err)\n}")
	}
}

// local makes the function variable c callable, and calls it once.
func (g *generator) local(c callee) {
	g.callees = append(slices.Clip(g.callees), c)
	g.call(c)
}

// callee picks a function to call, favouring late ones so that calls go deep.
func (g *generator) callee() callee {
	n := len(g.callees)
	i := max(g.rand.IntN(n), g.rand.IntN(n))
	for i > 0 && g.cost+g.costHere(g.callees[i]) > maxCost {
		i--
	}
	return g.callees[i]
}

func (g *generator) costHere(c callee) int {
	if g.inLoop {
		return 2 * c.cost
	}
	return c.cost
}
