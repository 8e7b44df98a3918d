package conduct

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// CleansUp reports whether call, in a function that has been read, deletes something
// for the deletion of an object, or before a finalizer is removed.
func (r *Reader) CleansUp(call ssa.Instruction) bool { return r.cleanUps[call] }

func (f *function) readCleanUps(steps, releases []step) {
	for _, s := range steps {
		if slices.ContainsFunc(s.accesses, func(a effect.Access) bool { return a.Verb == model.VerbDelete }) &&
			(f.phaseOf(s.Block()) == deleting || slices.ContainsFunc(releases, func(later step) bool { return precedes(s.Instruction, later.Instruction) })) {
			f.cleanUps[s.Instruction] = true
		}
	}
}
