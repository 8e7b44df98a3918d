package main

func (g *generator) chance(percent int) bool { return g.rand.IntN(100) < percent }

// pick returns an element of options, or the zero value if there is none.
func pick[T any](g *generator, options []T) (chosen T) {
	if len(options) > 0 {
		chosen = options[g.rand.IntN(len(options))]
	}
	return chosen
}

// either returns usual with the given chance, and otherwise calls other.
func (g *generator) either(percent int, usual string, other func() string) string {
	if g.chance(percent) {
		return usual
	}
	return other()
}

// An option is one production of the grammar.
type option struct {
	weight int
	write  func()
}

// when returns weight if the production applies, and otherwise 0.
func when(applies bool, weight int) int {
	if applies {
		return weight
	}
	return 0
}

func (g *generator) oneOf(options ...option) {
	total := 0
	for _, o := range options {
		total += o.weight
	}
	n := g.rand.IntN(total)
	for _, o := range options {
		if n -= o.weight; n < 0 {
			o.write()
			return
		}
	}
}
