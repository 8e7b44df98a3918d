package direct

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const carriersHeader = `package programs

import (
	"log"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/oracle/carry"
	"example.com/oracle/env"
)

var _ = []any{log.Print, env.Flip, carry.Plain}
`

// A carrier is one way to hold a requeue, as formats for a value.
type carrier struct {
	name                  string
	zero, call, asks, out string
	// keep puts the value in the variable kept, which starts as zero, and give converts that.
	keep, give string
	// gathers says that the requeues which are kept, and then lost, are one finding.
	gathers bool
}

var carriers = []carrier{
	{"struct", "carry.Step{}", "carry.Struct()", "!%s.OK()", "%s.Out()", "kept = %s", "kept.Out()", false},
	{"interface", "carry.Done()", "carry.Interface()", "%s.Ends()", "%s.Out()", "kept = %s", "kept.Out()", false},
	{"pointer", "(*carry.Again)(nil)", "carry.Pointer()", "%s != nil", "carry.Process(%s)", "kept = %s", "carry.Process(kept)", false},
	{"enum", "carry.Settled", "carry.Enum()", "%s == carry.Pending", "%s.Out()", "kept = %s", "kept.Out()", false},
	{"accumulator", "new(carry.All)", "carry.Gathered()", "%s.Asks()", "%s.Out()", "kept.Merge(%s)", "kept.Out()", true},
	{"field", "carry.Pass{}", "carry.Plain()", "%s.RequeueAfter > 0", "%s, nil", "kept.Result = %s", "kept.Result, nil", false},
	{"slice", "[]reconcile.Result{}", "carry.Plain()", "%s.RequeueAfter > 0", "%s, nil", "kept = append(kept, %s)", "carry.First(kept...), nil", true},
	{"variadic", "reconcile.Result{}", "carry.Plain()", "%s.RequeueAfter > 0", "%s, nil", "kept = carry.First(kept, %s)", "kept, nil", true},
	{"generic", "reconcile.Result{}", "carry.Timed(carry.Plain)", "%s.RequeueAfter > 0", "%s, nil", "kept = carry.Same(%s)", "kept, nil", false},
}

type carrierGenerator struct {
	generator
	carrier
}

func generateCarried(seed uint64, number int) string {
	g := &carrierGenerator{generator{Rand: rand.New(rand.NewPCG(seed, uint64(number))), calls: 4}, carriers[number%len(carriers)]}
	g.line("func F%d() (reconcile.Result, error) { // %s\nkept := %s\n_ = kept", number, g.name, g.zero)
	g.block(2)
	g.line("return %s\n}", g.pick(g.give, g.give, "reconcile.Result{}, nil"))
	return g.generator.out.String()
}

func (g *carrierGenerator) block(depth int) {
	for n := 1 + g.IntN(3); n > 0 && g.calls > 0; n-- {
		g.statement(depth)
	}
}

func (g *carrierGenerator) statement(depth int) {
	asks, out := fmt.Sprintf(g.asks, "v"), "return "+fmt.Sprintf(g.carrier.out, "v")
	switch n := g.IntN(12); {
	case n < 5:
		g.calls--
		g.line("if v := %s; %s {\n%s\n}", g.call, g.pick(asks, asks, asks+" && env.Flip()"), g.pick(out, out, out, "return reconcile.Result{}, nil", `log.Print("waiting")`))
	case n < 8:
		g.calls--
		g.line(g.keep, g.call)
	case n < 9:
		g.calls--
		g.line("%s", g.call)
	case n < 10:
		g.line("if env.Flip() {\nreturn %s\n}", g.pick(g.give, "reconcile.Result{}, nil", "reconcile.Result{Requeue: true}, nil"))
	case depth > 0:
		g.line("%s {", g.pick("if env.Flip()", "if env.Flip()", "for range env.Items()"))
		g.block(depth - 1)
		g.line("}")
	}
}

func TestCarriers(t *testing.T) {
	lines, lost, findings := execute(t, carriersHeader, generateCarried)
	// start returns the first line of the function around a line.
	start := func(line int) int {
		for !strings.HasPrefix(lines[line-1], "func ") {
			line--
		}
		return line
	}
	carrierAt := func(line int) carrier {
		return carriers[slices.IndexFunc(carriers, func(c carrier) bool { return strings.HasSuffix(lines[start(line)-1], "// "+c.name) })]
	}
	wrong, counts := make(map[int]string), make(map[string]int)
	reported := make(map[int]bool) // the lines, and the starts of their functions
	for _, f := range findings {
		if !slices.Contains(lost, f.Line) {
			wrong[f.Line] = "false, by " + f.Rule
		}
		reported[f.Line], reported[start(f.Line)] = true, true
		counts[carrierAt(f.Line).name]++
	}
	for _, line := range lost {
		if !reported[line] && !(carrierAt(line).gathers && reported[start(line)]) {
			wrong[line] = "missed"
		}
	}
	t.Logf("seed %d: %d functions; %v; %d disagreements", *seed, *programs, counts, len(wrong))
	if len(counts) < len(carriers) {
		t.Error("the functions do not lose a requeue in each carrier")
	}
	disagree(t, lines, wrong)
}
