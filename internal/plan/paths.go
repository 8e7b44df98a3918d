package plan

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A PathCell holds the value of an access path, such as app.Spec.Paused, as a
// variable would. So two tests of it agree unless something between may write it.
type PathCell struct {
	ssa.Value // the first read of it

	path trace.Path
}

// paths are the access paths that a plan follows. Each belongs to one function.
type paths struct {
	reads    map[ssa.Value]*PathCell
	assigns  map[ssa.Instruction]*PathCell
	clobbers map[ssa.Instruction][]*PathCell // by the next step
}

// Reads returns the cell that instr is a read of, or nil.
func (p *Plan) Reads(instr ssa.Instruction) *PathCell {
	v, _ := instr.(ssa.Value)
	return p.reads[v]
}

// Assigns returns the cell that instr sets, or nil:
// a store's to its value, and the length of an updated map to more than zero.
func (p *Plan) Assigns(instr ssa.Instruction) *PathCell { return p.assigns[instr] }

// Clobbers returns the cells that may have changed between the last step and instr, or by instr itself.
func (p *Plan) Clobbers(instr ssa.Instruction) []*PathCell { return p.clobbers[instr] }

// notePath records v, which decides something, if it reads an access path.
func (p *Plan) notePath(v ssa.Value) {
	l := p.Layout(v.Type())
	if len(l) != 1 || l[0].Core {
		return
	}
	path, ok := trace.PathOf(v)
	if !ok || path.IsVariable() || path.IsElement() || p.Layout(trace.Pointee(path.Root)).IsCore() {
		return
	}
	b := p.bodies[v.Parent()]
	if !slices.Contains(b.reads[path], v) {
		if b.reads[path] == nil {
			b.paths = append(b.paths, path)
		}
		b.reads[path] = append(b.reads[path], v)
	}
}

// findPathCells gives a cell to each access path that b reads twice, or sets and reads.
func (p *Plan) findPathCells(b *body) {
	if len(b.paths) == 0 {
		return
	}
	assignments := make(map[trace.Path][]ssa.Instruction)
	for _, block := range b.fn.Blocks {
		for _, instr := range block.Instrs {
			if path, ok := assigned(instr); ok {
				assignments[path] = append(assignments[path], instr)
			}
		}
	}
	for _, path := range b.paths {
		reads := b.reads[path]
		if len(reads)+len(assignments[path]) < 2 || p.changesAtAnyTime(b.fn, path) {
			continue
		}
		cell := &PathCell{reads[0], path}
		p.followed[cell] = true
		for _, alias := range p.Effects.Aliases.Of(path) {
			b.cells[alias.Root] = append(b.cells[alias.Root], aliasedCell{alias, cell})
		}
		for _, read := range reads {
			p.reads[read], p.followed[read] = cell, true
		}
		for _, instr := range assignments[path] {
			p.assigns[instr] = cell
			if store, ok := instr.(*ssa.Store); ok {
				p.follow(store.Val)
			}
		}
	}
}

// An aliasedCell is a cell, and one of the paths that lead to it.
type aliasedCell struct {
	trace.Path
	cell *PathCell
}

// assigned returns the access path whose new value instr shows.
func assigned(instr ssa.Instruction) (trace.Path, bool) {
	switch instr := instr.(type) {
	case *ssa.Store:
		if _, field := instr.Addr.(*ssa.FieldAddr); field {
			path, ok := trace.PathOf(instr.Addr)
			return path.Value(), ok
		}
	case *ssa.MapUpdate:
		path, ok := trace.PathOf(instr.Map)
		return path.Length(), ok
	}
	return trace.Path{}, false
}

// changesAtAnyTime reports whether a closure that may run at any time, such as a goroutine, writes path.
func (p *Plan) changesAtAnyTime(fn *ssa.Function, path trace.Path) bool {
	return slices.ContainsFunc(fn.AnonFuncs, func(anon *ssa.Function) bool {
		c := p.closure(anon)
		return c.loose && slices.ContainsFunc(c.writes(), func(write trace.Path) bool { return write.Changes(path) })
	})
}

// findClobbers notes the cells that instr may change, until the next step takes them.
func (p *Plan) findClobbers(b *body, instr ssa.Instruction) {
	if _, deferred := instr.(*ssa.Defer); deferred || len(b.cells) == 0 {
		return
	}
	for _, write := range p.Effects.Writes(instr) {
		for _, c := range b.cells[write.Root] {
			if write.Changes(c.Path) && !slices.Contains(b.clobbered, c.cell) {
				b.clobbered = append(b.clobbered, c.cell)
			}
		}
	}
}

// IsExact reports whether a walk knows just what instr writes.
func (p *Plan) IsExact(instr ssa.Instruction) bool {
	store, ok := instr.(*ssa.Store)
	if !ok {
		_, allocates := instr.(*ssa.Alloc)
		return allocates
	}
	if field, ok := store.Addr.(*ssa.FieldAddr); ok && p.IsCore(field.X) {
		return true
	}
	if variable, ok := trace.Cell(store.Addr).(*ssa.Alloc); p.assigns[store] == nil && !(ok && p.Tracks(variable)) {
		return false
	}
	_, constant := store.Val.(*ssa.Const)
	return constant || p.IsCore(store.Val) || p.Layout(store.Val.Type())[0].Class == domain.BoolLeaf
}
