package controller

import (
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A builderChain is the calls on one controller builder.
type builderChain struct {
	Pos     token.Pos // of the call that starts it
	For     string
	Watches []string
	// Open says that the controller may watch more than the function shows.
	Open bool
}

// chains returns the builder chains in fn, but not those in its closures.
func (f finder) chains(fn *ssa.Function) []builderChain {
	var chains []builderChain
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			if call, ok := instr.(*ssa.Call); ok && f.Effects.Known.API(&call.Call).Role == model.BuilderNew {
				chain := builderChain{Pos: call.Pos()}
				f.follow(&chain, call, make(map[*ssa.Call]bool))
				chains = append(chains, chain)
			}
		}
	}
	return chains
}

// follow adds the calls on the builder that from returns.
func (f finder) follow(chain *builderChain, from *ssa.Call, seen map[*ssa.Call]bool) {
	trace.Flow(from, func(use ssa.Instruction, _ ssa.Value) {
		call, ok := use.(*ssa.Call)
		if !ok {
			chain.Open = true
			return
		}
		if seen[call] {
			return
		}
		seen[call] = true
		switch f.Effects.Known.API(&call.Call).Role {
		case model.BuilderFor:
			if names := f.watched(chain, call.Call.Args[1]); len(names) == 1 {
				chain.For = names[0]
			}
		case model.BuilderWatch:
			chain.Watches = append(chain.Watches, f.watched(chain, call.Call.Args[1])...)
		case model.BuilderOption:
		case model.BuilderComplete:
			return
		case model.BuilderBuild:
			trace.Flow(call, func(ssa.Instruction, ssa.Value) { chain.Open = true })
			return
		default:
			chain.Open = true
			return
		}
		f.follow(chain, call, seen)
	})
}

// watched names the objects that v is, or is a source of events for.
func (f finder) watched(chain *builderChain, v ssa.Value, path ...int) []string {
	var names []string
	sources, complete := trace.Part(v, path...)
	chain.Open = chain.Open || !complete
	for _, source := range sources {
		source = trace.Unbox(source)
		if call, ok := source.(*ssa.Call); ok && f.Effects.Known.API(&call.Call).Role == model.KindSource {
			names = append(names, f.watched(chain, call.Call.Args[1])...)
		} else if model.IsKindSource(source.Type()) {
			names = append(names, f.watched(chain, source, trace.Deref, 0)...)
		} else if name := model.ObjectName(source.Type()); name != "" {
			names = append(names, name)
		} else {
			chain.Open = true
		}
	}
	return names
}
