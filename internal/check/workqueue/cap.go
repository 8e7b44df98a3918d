package workqueue

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/check/obligation"
	"github.com/reconcilelint/reconcilelint/internal/interp"
)

// A Cap is a test of NumRequeues beyond which a key is not queued again.
type Cap struct {
	Pos   token.Pos // of the operator
	Limit string    // if it is a constant
	End   token.Pos
}

// A side is which way a path has gone at its last test of NumRequeues.
type side struct {
	test    ssa.Instruction
	limit   string
	capped  bool
	readded bool // it has queued a key since
}

// findCaps looks at all the paths from one call of NumRequeues.
func (c *checker) findCaps(o *obligation.Obligation) {
	var dropping []Cap
	retries := make(map[token.Pos]bool) // below the cap, some path queues the key again
	keeps := make(map[token.Pos]bool)   // at the cap, some path does
	step := func(s side, m interp.Mark) side {
		if m.Kind == interp.CountBelow || m.Kind == interp.CountReached {
			return side{test: m.Instr, limit: m.Value.Is, capped: m.Kind == interp.CountReached}
		}
		s.readded = s.readded || s.test != nil && c.ops(m)&adds != 0
		return s
	}
	handle(c, o, step, func(s side, end ending) {
		switch {
		case s.readded && s.capped:
			keeps[s.test.Pos()] = true
		case s.readded:
			retries[s.test.Pos()] = true
		case s.capped:
			dropping = append(dropping, Cap{s.test.Pos(), s.limit, end.pos})
		}
	})
	for _, found := range dropping {
		known := slices.ContainsFunc(c.faults.Caps, func(other Cap) bool { return other.Pos == found.Pos })
		if retries[found.Pos] && !keeps[found.Pos] && !known {
			c.faults.Caps = append(c.faults.Caps, found)
		}
	}
}
