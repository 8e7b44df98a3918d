package direct

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// The silent cases, from the rules' pages. A call's line ends with the one that applies to it.
const (
	gathered  = "silent: the error is gathered"
	handedOn  = "silent: the error is handed on"
	flagged   = "silent: the branch sets a flag"
	fallsBack = "silent: the branch tries something else"
	retried   = "silent: the call is tried again"
	secondary = "silent: the call is made in the branch for another error"
	readOnly  = "silent: a read is only logged, and the impact is not stuck"
)

// A generator writes one function.
type generator struct {
	*rand.Rand
	out       strings.Builder
	hasResult bool
	calls     int // left to write
	inLoop    bool
}

func generate(seed uint64, number int) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, uint64(number))), calls: 4}
	g.hasResult = g.IntN(2) == 0
	results, named := "(err error)", g.IntN(3) == 0
	switch {
	case g.hasResult && named:
		results = "(_ reconcile.Result, err error)"
	case g.hasResult:
		results = "(reconcile.Result, error)"
	case !named:
		results = "error"
	}
	g.line("func F%d(ctx context.Context, c client.Client) %s {", number, results)
	if !named {
		g.line("var err error")
	}
	g.line("var all []error\nagain := false\n_, _, _ = err, all, again")
	if g.IntN(4) == 0 {
		g.deferred(named)
	}
	g.block(2)
	g.line("%s\n}", g.pick(g.ret("nil"), g.ret("err"), g.ret("err"), g.ret("errors.Join(all...)"), g.ret("client.IgnoreNotFound(err)")))
	return g.out.String()
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.out, format+"\n", args...) }

func (g *generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g *generator) ret(err string) string {
	if g.hasResult {
		return "return reconcile.Result{}, " + err
	}
	return "return " + err
}

// write returns a call that writes to the API server, itself or through a helper.
func (g *generator) write() string {
	g.calls--
	calls := []string{"c.Create(ctx, nil)", "c.Update(ctx, nil)", "env.Apply(ctx, c)", "env.Step.Run(ctx, c)"}
	if !g.inLoop { // there a delete that is only logged is taken for a sweep
		calls = append(calls, "c.Delete(ctx, nil)")
	}
	return g.pick(calls...)
}

func (g *generator) deferred(named bool) {
	g.line("defer func() {")
	switch g.IntN(4) {
	case 0:
		g.line("if e := %s; e != nil {\nlog.Print(e)\n}", g.write())
	case 1:
		g.line("if e := %s; err == nil {\nerr = e\n}", g.write())
	case 2:
		g.line("if e := %s; e != nil {\nerr = e\n}", g.write())
	default:
		// Whatever this overwrites is one finding, so leave it one call to overwrite.
		if g.line("err = %s", g.write()); named {
			g.calls = 1
		}
	}
	g.line("}()")
}

func (g *generator) block(depth int) {
	for n := 1 + g.IntN(3); n > 0 && g.calls > 0; n-- {
		g.statement(depth)
	}
}

func (g *generator) statement(depth int) {
	switch n := g.IntN(16); {
	case n < 4:
		g.checked()
	case n < 6:
		g.handled()
	case n < 9:
		g.line("err = %s", g.write())
	case n < 10:
		g.line("if %s {\n%s\n}", g.pick("err != nil", "env.Flip()", "apierrors.IsConflict(err)"), g.ret("err"))
	case n < 11:
		g.line("if err != nil {\nlog.Print(err)\n}")
	case n < 12:
		g.line("%s", g.write())
	case depth == 0:
	case n < 14:
		g.line("if env.Flip() {")
		g.block(depth - 1)
		g.line("} else {")
		g.block(depth - 1)
		g.line("}")
	case !g.inLoop:
		g.line("for range env.Items() {")
		g.inLoop = true
		g.block(depth - 1)
		g.inLoop = false
		g.line("}")
	}
}

// checked writes a call with a test and a branch, either of which may be wrong.
func (g *generator) checked() {
	test := g.pick("e != nil", "e != nil", "e != nil", "client.IgnoreNotFound(e) != nil", "apierrors.IsConflict(e)",
		"e != nil && !apierrors.IsConflict(e)", "e != nil && env.Flip()")
	branches := []string{g.ret("e"), g.ret(`fmt.Errorf("failed: %w", e)`), g.ret(`errors.New("failed")`), "log.Print(e)", g.ret("nil"), "log.Print(e)\n" + g.ret("err")}
	if g.hasResult {
		branches = append(branches, "return reconcile.Result{Requeue: true}, nil")
	}
	if g.inLoop {
		branches = append(branches, "log.Print(e)\ncontinue")
	}
	g.line("if e := %s; %s {\n%s\n}", g.write(), test, g.pick(branches...))
}

// handled writes one of the silent cases.
func (g *generator) handled() {
	switch call := g.write(); g.IntN(7) {
	case 0:
		g.line("if e := %s; e != nil { // %s\nall = append(all, e)\n}", call, gathered)
	case 1:
		g.line("if e := %s; e != nil { // %s\nenv.Note(e)\n}", call, handedOn)
	case 2:
		g.line("if e := %s; e != nil { // %s\nlog.Print(e)\nagain = true\n}", call, flagged)
	case 3:
		g.line("if e := %s; e != nil { // %s", call, fallsBack)
		g.line("if e := %s; e != nil {\n%s\n}\n}", g.write(), g.ret("e"))
	case 4:
		g.line("{\nvar e error\nfor range 2 {\nif e = %s; e == nil { // %s\nbreak\n}\n}\nif e != nil {\n%s\n}\n}", call, retried, g.ret("e"))
	case 5:
		g.line("if e := %s; e != nil { // %s", call, fallsBack)
		g.line("if e := %s; e != nil { // %s\nlog.Print(e)\n}\n%s\n}", g.write(), secondary, g.ret("e"))
	default:
		g.line("if e := c.Get(ctx, nil); e != nil { // %s\nlog.Print(e)\n}", readOnly)
	}
}
