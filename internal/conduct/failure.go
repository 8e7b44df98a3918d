package conduct

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/check/apierror"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// readFailures notes what the function makes of NotFound and of Conflict.
func (f *function) readFailures(steps, releases []step) {
	var fetches []step
	for _, s := range steps {
		response := f.Responses[s.Instruction]
		for _, n := range s.notes {
			switch {
			case n.Act != Needs && n.Act != PollsMissing && n.Act != Skips, isFetched(n.Object, s, fetches):
			case n.Act == Needs:
				f.notFound(s, n, response.NotFound, releases)
			case isTailCall(s.Instruction):
				f.out.add(n)
			}
		}
		if s.has(Fetches) {
			fetches = append(fetches, s)
		}
		f.conflict(s, response.Conflict)
	}
}

// precedes reports whether every path to b passes a.
func precedes(a, b ssa.Instruction) bool {
	if block := a.Block(); block == b.Block() {
		return slices.Index(block.Instrs, a) < slices.Index(block.Instrs, b)
	}
	return a.Block().Dominates(b.Block())
}

// isFetched reports whether object has just been read, so that s finds it gone at most once.
func isFetched(object Input, s step, fetches []step) bool {
	return slices.ContainsFunc(fetches, func(earlier step) bool {
		return slices.ContainsFunc(earlier.notes, func(n Note) bool { return n.Act == Fetches && n.Object == object }) &&
			precedes(earlier.Instruction, s.Instruction)
	})
}

// isTailCall reports whether the function returns what call does.
func isTailCall(call ssa.Instruction) bool {
	instrs := call.Block().Instrs
	ret, ok := instrs[len(instrs)-1].(*ssa.Return)
	if !ok || len(ret.Results) == 0 {
		return false
	}
	first, ok := trace.Latest(ret.Results[0]).(*ssa.Extract)
	return ok && first.Tuple == call.(ssa.Value)
}

// notFound is given the note n that s fails for want of an object.
func (f *function) notFound(s step, n Note, response apierror.Response, releases []step) {
	for _, ret := range response.Stops {
		skip := n
		skip.Act, skip.Cause = Skips, f.position(ret.Pos())
		f.out.add(skip)
		if n.Verb == model.VerbGet {
			f.missing[ret] = append(f.missing[ret], Sign{n.Object, Missing, n.Key})
			f.waitToAppear(s, n, ret)
		}
	}
	if response.Retry == nil {
		return
	}
	if n.Cause = f.position(response.Retry.Pos()); response.Polls {
		n.Act = PollsMissing
	}
	if f.phaseOf(s.Block()) == alive && !n.Key.IsRequest() {
		return
	}
	f.out.add(n)
	// If the finalizer may go first, that is the usual way. It may also go before the error is returned.
	if slices.ContainsFunc(releases, func(other step) bool { return other.Pos() < s.Pos() || precedes(other.Instruction, response.Retry) }) {
		return
	}
	for _, later := range releases {
		for _, release := range later.notes {
			if release.Act == Releases && precedes(s.Instruction, later.Instruction) && f.phaseOf(later.Block()) != alive {
				n.Act, n.Other, n.Cause = Holds, release.Object, release.At
				f.out.add(n)
			}
		}
	}
}
