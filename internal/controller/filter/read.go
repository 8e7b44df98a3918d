package filter

import (
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// Read returns when fn returns true. Its last parameter is an event, or the new object.
func Read(fn *ssa.Function) Expr {
	const budget = 1000 // blocks
	if len(fn.Params) == 0 {
		return Always(Maybe)
	}
	last := fn.Params[len(fn.Params)-1]
	arg := value{object: newObject}
	if model.EventOf(fn.Signature) != "" {
		arg = value{object: anEvent}
	}
	r := reader{budget: budget}
	return r.run(fn.Blocks[0], nil, path{values: map[ssa.Value]value{last: arg}})
}

// A reader runs a function along each of its paths.
type reader struct {
	budget int
	// leveled says that the code may have given two copies one resourceVersion.
	leveled bool
}

// A path is the state of one run. A variable's address stands for its value.
type path struct {
	values map[ssa.Value]value
	blocks []*ssa.BasicBlock // those that it has entered, also in its callers
}

func (p path) get(v ssa.Value) value {
	if c, ok := v.(*ssa.Const); ok && c.Value != nil && c.Value.Kind() == constant.Bool {
		return holds(Always(answer(constant.BoolVal(c.Value))))
	}
	return p.values[v]
}

// run returns when p, which goes on at block, returns true.
func (r *reader) run(block, from *ssa.BasicBlock, p path) Expr {
	if r.budget--; r.budget < 0 || slices.Contains(p.blocks, block) {
		return Always(Maybe)
	}
	p.blocks = append(slices.Clip(p.blocks), block)
	return r.resume(block.Instrs, from, p)
}

// resume is like run for the rest of a block.
func (r *reader) resume(instrs []ssa.Instruction, from *ssa.BasicBlock, p path) Expr {
	for i, instr := range instrs {
		block := instr.Block()
		switch instr := instr.(type) {
		case *ssa.TypeAssert:
			object := p.get(instr.X)
			p.values[instr] = object
			if kind := model.ObjectName(instr.AssertedType); !instr.CommaOk && kind != "" && object.isWhole() {
				return And(Expr{Op: opKind, Name: kind}, r.resume(instrs[i+1:], from, p)) // any other kind panics
			}
		case *ssa.Phi:
			p.values[instr] = p.get(instr.Edges[slices.Index(block.Preds, from)])
		case *ssa.Store:
			p.values[instr.Addr] = p.get(instr.Val)
			if field := trace.Field(instr.Addr); field != nil && (field.Name() == "ResourceVersion" || field.Name() == "ObjectMeta") {
				r.leveled = true
			}
			if whole := trace.VariableAt(instr.Addr); whole != nil && whole != instr.Addr {
				p.values[whole] = p.values[whole].then("edited")
			}
		case *ssa.Jump:
			return r.run(block.Succs[0], block, p)
		case *ssa.If:
			cond := p.get(instr.Cond).expr()
			if cond.Op == opYes || cond.Op == opNo {
				return r.run(block.Succs[cond.Op/opNo], block, p)
			}
			fork := path{maps.Clone(p.values), p.blocks}
			return If(cond, r.run(block.Succs[0], block, fork), r.run(block.Succs[1], block, p))
		case *ssa.Return:
			return p.get(instr.Results[0]).expr()
		case ssa.Value:
			p.values[instr] = r.compute(instr, p)
		}
	}
	return Always(Maybe) // it panics
}

func (r *reader) compute(v ssa.Value, p path) value {
	switch v := v.(type) {
	case *ssa.UnOp:
		if v.Op == token.NOT {
			return holds(Not(p.get(v.X).expr()))
		}
		if cell, ok := v.X.(*ssa.Alloc); ok && cell.Heap && p.get(cell).cond != nil {
			return value{} // a closure may have set the flag
		}
		return p.get(v.X)
	case *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.ChangeType, *ssa.Convert:
		return p.get(*v.(ssa.Instruction).Operands(nil)[0])
	case *ssa.FieldAddr:
		if field := trace.Field(v); field != nil {
			return p.get(v.X).selecting(field.Name())
		}
	case *ssa.Field:
		return p.get(v.X).selecting(v.X.Type().Underlying().(*types.Struct).Field(v.Field).Name())
	case *ssa.Lookup:
		return p.get(v.X).then(p.name(v.Index))
	case *ssa.Extract:
		assert, ok := v.Tuple.(*ssa.TypeAssert)
		switch whole := p.get(v.Tuple); {
		case !ok:
			return whole.then(strconv.Itoa(v.Index))
		case v.Index == 0:
			return whole
		case (whole.isWhole() || whole.isCopy()) && model.ObjectName(assert.AssertedType) != "":
			return holds(Expr{Op: opKind, Name: model.ObjectName(assert.AssertedType)})
		}
	case *ssa.BinOp:
		return p.compare(v)
	case *ssa.Call:
		return r.call(&v.Call, p)
	}
	return value{}
}

// name returns a word that is the same for two uses of one constant or variable.
func (p path) name(v ssa.Value) string {
	if addr := trace.Loaded(v); addr != nil {
		return addr.Name()
	}
	if c, ok := v.(*ssa.Const); ok && c.Value != nil {
		return c.Value.ExactString() // Name cuts a long string short
	}
	return v.Name()
}

func (p path) compare(v *ssa.BinOp) value {
	x, y := p.get(v.X), p.get(v.Y)
	unequal := differ(x, y)
	if c, ok := v.Y.(*ssa.Const); ok && x.isWhole() && c.IsNil() && types.IsInterface(v.X.Type()) {
		unequal = Always(Yes) // an event has its objects
	} else if deleting, is := x.deleting(); is && ok {
		unequal = deleting
	} else if ok {
		return x.then(v.Op.String() + p.name(c))
	} else if _, pointers := v.X.Type().Underlying().(*types.Pointer); pointers && x.field != "DeletionTimestamp" {
		return value{} // two copies of an object share none
	}
	switch v.Op {
	case token.NEQ:
		return holds(unequal)
	case token.EQL:
		return holds(Not(unequal))
	case token.LSS, token.GTR:
		return holds(And(unequal, Always(Maybe)))
	}
	return value{}
}

func (r *reader) call(call *ssa.CallCommon, p path) value {
	args, fn := trace.Args(call), trace.Named(call)
	var given []ssa.Value
	steps := call.Value.Name()
	if fn != nil {
		steps = fn.FullName()
	}
	for _, arg := range args {
		if p.get(arg).object != noObject {
			given = append(given, arg)
		} else {
			steps += "," + p.name(arg)
		}
	}
	callee, results := call.StaticCallee(), call.Signature().Results()
	switch {
	case len(given) == 0:
		return value{}
	case fn != nil && model.FieldReadBy(fn) != "":
		field := p.get(given[0]).selecting(model.FieldReadBy(fn))
		if len(args) > 1 {
			return field.then(steps)
		}
		return field
	case fn != nil && strings.HasPrefix(fn.Name(), "DeepCopy") && len(args) == 1:
		if edits(given[0].Parent()) {
			return p.get(given[0]).then(copied[1:])
		}
		return p.get(given[0])
	case fn != nil && fn.Name() == "IsZero" && p.get(given[0]).field == "DeletionTimestamp":
		if deleting, ok := p.get(given[0]).deleting(); ok {
			return holds(Not(deleting))
		}
	case results.Len() == 0:
		r.leveled = r.leveled || p.get(given[0]).isCopy() || fn != nil && fn.Name() == "SetResourceVersion"
	case len(given) == 1 && p.get(given[0]).object != anEvent:
		return p.get(given[0]).then(steps)
	case callee != nil && callee.Blocks != nil && results.Len() == 1:
		inner := path{make(map[ssa.Value]value), p.blocks}
		for i, param := range callee.Params {
			inner.values[param] = p.get(args[i])
		}
		return holds(r.run(callee.Blocks[0], nil, inner))
	case fn == nil:
	case len(given) == 2 && model.IsEqualityTest(fn):
		a, b := p.get(given[0]), p.get(given[1])
		if a.isCopy() && b.isCopy() && a.object != b.object && !r.leveled && !call.Signature().Variadic() {
			a.steps, b.steps = "", "" // whatever else was edited, their resourceVersions differ
		}
		return holds(Not(differ(a, b)))
	case model.ReceiverType(fn) != nil:
		// predicate.GenerationChangedPredicate{}.Update(e)
		if _, name := model.LibraryType(model.ReceiverType(fn)); model.FieldComparedBy(name) != "" {
			return holds(Changed(model.FieldComparedBy(name)))
		}
	}
	return value{}
}

// edits reports whether fn may change an object in memory.
func edits(fn *ssa.Function) (found bool) {
	trace.Instructions(fn, func(instr ssa.Instruction) {
		switch instr := instr.(type) {
		case *ssa.MapUpdate:
			found = true
		case *ssa.Store:
			found = found || trace.Field(instr.Addr) != nil
		case *ssa.Call:
			callee := trace.Named(&instr.Call)
			found = found || len(*instr.Referrers()) == 0 && (callee == nil || model.Lookup(callee).Role != model.Log)
		}
	})
	return found
}
