package flow

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// notes are what a walk remembers across paths, to turn into events at its end.
type notes struct {
	events      map[any]bool // the keys of those already given
	deciders    map[ssa.Instruction][]*ssa.If
	pairs       map[summary.PairKey]int // indices of Events.Pairs
	pairReturns []*ssa.Return           // for each of them
	doubtful    map[*ssa.Return]bool    // some path returns no certain pair here
	swallows    []swallow
	retries     map[*ssa.BasicBlock][]*ssa.Return // of each branch for an API error
	workers     []*worker
	caps        []*retryCap
}

func newNotes() notes {
	return notes{
		events:   make(map[any]bool),
		deciders: make(map[ssa.Instruction][]*ssa.If),
		pairs:    make(map[summary.PairKey]int),
		retries:  make(map[*ssa.BasicBlock][]*ssa.Return),
		doubtful: make(map[*ssa.Return]bool),
	}
}

// once adds event to list, unless there is already one of its type at pos.
func once[E any](w *walker, list *[]E, pos token.Pos, event E) {
	key := struct {
		list *[]E
		pos  token.Pos
	}{list, pos}
	if !w.seen.events[key] {
		w.seen.events[key] = true
		*list = append(*list, event)
	}
}

// settle adds the events that need the whole graph.
func (w *walker) settle() {
	w.settleRequeues()
	w.settlePairs()
	w.settleSwallows()
	w.settleWorkers()
	w.settleClosures()
}

func (w *walker) settleClosures() {
	reached := make(map[*ssa.BasicBlock]bool)
	for at := range w.crowd {
		reached[at.block] = true
	}
	for _, fn := range w.Funcs() {
		for _, anon := range fn.AnonFuncs {
			if !slices.ContainsFunc(*anon.Referrers(), func(use ssa.Instruction) bool { return reached[use.Block()] }) {
				w.events.Unreached = append(w.events.Unreached, anon)
			}
		}
	}
}
