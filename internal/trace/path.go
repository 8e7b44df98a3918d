package trace

import (
	"go/types"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A Path names a value by the way in which it is reached from a variable.
// With app a local pointer, the steps of app.Spec.Paused are "*/Spec/Paused/*/":
// load app, take the address of two fields, load again.
type Path struct {
	Root  ssa.Value // an *ssa.Alloc, *ssa.Global or *ssa.Parameter
	Steps string    // each ends in a slash
}

// The steps that are no field.
const (
	load    = "*/"
	element = "[]/"
	length  = "len()/"
	// Metadata stands for the parts of an object's metadata that the client libraries set.
	Metadata = "metadata()/"
)

// PathOf returns the path of v, if it has one.
func PathOf(v ssa.Value) (Path, bool) {
	var steps []string
	for {
		var step string
		switch x := Cell(v).(type) {
		case *ssa.Alloc, *ssa.Global, *ssa.Parameter:
			slices.Reverse(steps)
			return Path{x, strings.Join(steps, "")}, true
		default:
			if step, v = lastStep(x); v == nil {
				return Path{}, false
			}
		}
		steps = append(steps, step)
	}
}

// lastStep returns the value from which v is reached and how, or nil.
func lastStep(v ssa.Value) (string, ssa.Value) {
	switch v := v.(type) {
	case *ssa.UnOp:
		return load, Loaded(v)
	case *ssa.FieldAddr:
		if field := Field(v); field != nil {
			return field.Name() + "/", v.X
		}
	case *ssa.IndexAddr:
		return element, v.X
	case *ssa.Lookup:
		if key, ok := v.Index.(*ssa.Const); ok && key.Value != nil && !v.CommaOk {
			return "[" + url.PathEscape(key.Value.ExactString()) + "]/", v.X
		}
	case *ssa.MakeInterface:
		return "", v.X
	case *ssa.ChangeInterface:
		return "", v.X
	case *ssa.ChangeType:
		return "", v.X
	case *ssa.Call:
		return getter(&v.Call)
	}
	return "", nil
}

// getter returns the step and the operand of a call that only looks at its operand, or nil.
func getter(call *ssa.CallCommon) (string, ssa.Value) {
	if IsBuiltin(call, "len") && isMap(call.Args[0]) {
		return length, call.Args[0]
	}
	fn := Named(call)
	if fn == nil || !model.IsGetter(fn) || len(Args(call)) != 1 {
		return "", nil
	}
	if field, ok := strings.CutPrefix(fn.Name(), "Get"); ok {
		return field + "/" + load, Args(call)[0] // so that app.GetName() is app.Name
	}
	return fn.Name() + "()/", Args(call)[0]
}

func isMap(v ssa.Value) bool {
	_, ok := v.Type().Underlying().(*types.Map)
	return ok
}

// Value returns the path of what is stored at the address p.
func (p Path) Value() Path { return Path{p.Root, p.Steps + load} }

// Length returns the path of the length of the map p.
func (p Path) Length() Path { return Path{p.Root, p.Steps + length} }

// IsVariable reports whether p is no more than a variable or its value.
func (p Path) IsVariable() bool { return p.Steps == "" || p.Steps == load }

// IsElement reports whether p leads through a slice or an array, and so stands for many values.
func (p Path) IsElement() bool { return strings.Contains(p.Steps, element) }

// Changes reports whether a write through the address, pointer or map p can change the value q.
func (p Path) Changes(q Path) bool {
	if p.Root != q.Root {
		return false
	}
	if object, ok := strings.CutSuffix(p.Steps, Metadata); ok {
		rest, within := strings.CutPrefix(q.Steps, object)
		return within && slices.ContainsFunc(strings.Split(rest, "/"), model.IsManagedMetadata)
	}
	return len(p.Steps) < len(q.Steps) && strings.HasPrefix(q.Steps, p.Steps)
}

// Aliases remembers what each local pointer may be a copy of.
type Aliases map[ssa.Value][]Path

// Of returns p, and the paths that lead to the same place by way of what was assigned to its root:
//
//	spec := &app.Spec
//	spec.Paused = true // writes app.Spec.Paused
func (a Aliases) Of(p Path) []Path {
	paths := []Path{p}
	if rest, ok := strings.CutPrefix(p.Steps, load); ok {
		for _, source := range a.sources(p.Root) {
			paths = append(paths, Path{source.Root, source.Steps + rest})
		}
	}
	return paths
}

func (a Aliases) sources(root ssa.Value) []Path {
	const maxSources = 8
	sources, ok := a[root]
	if _, local := root.(*ssa.Alloc); ok || !local {
		return sources
	}
	a[root] = nil // for node = node.next
	for use := range Uses(root) {
		if store, ok := use.(*ssa.Store); ok && Cell(store.Addr) == root && len(sources) < maxSources {
			if path, ok := PathOf(store.Val); ok {
				sources = append(sources, a.Of(path)...)
			}
		}
	}
	a[root] = sources
	return sources
}

// Inputs returns the paths that v is computed from, also by way of variables that
// are assigned once. It does not look at or behind the values to skip.
func Inputs(v ssa.Value, skip func(ssa.Value) bool) []Path {
	var paths []Path
	seen := make(map[ssa.Value]bool)
	var visit func(v ssa.Value)
	visit = func(v ssa.Value) {
		if v == nil || seen[v] || skip(v) {
			return
		}
		seen[v] = true
		if path, ok := PathOf(v); ok {
			paths = append(paths, path)
			if cell, ok := path.Root.(*ssa.Alloc); ok && path.IsVariable() {
				visit(OnlyValue(cell))
			}
		} else if instr, ok := v.(ssa.Instruction); ok {
			for _, operand := range instr.Operands(nil) {
				visit(*operand)
			}
		}
	}
	visit(v)
	return paths
}

// OnlyValue returns the one value that is stored in cell, or nil. It gives up on
// a variable with many uses, such as the receiver of a long function.
func OnlyValue(cell *ssa.Alloc) ssa.Value {
	const maxUses = 16
	var value ssa.Value
	n := 0
	for use := range Uses(cell) {
		store, ok := use.(*ssa.Store)
		if n++; n > maxUses || ok && value != nil {
			return nil
		}
		if ok {
			value = store.Val
		}
	}
	return value
}
