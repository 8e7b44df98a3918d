package effect

import (
	"cmp"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A Wait is what the code at some place waits for, going by the conditions that lead there.
type Wait struct {
	Cause    WaitCause
	NotFound bool       // the nearest condition is that a read found no object
	Listed   string     // the kind, if all that can fail is a List from the cache
	On       [4]Awaited // an array, so that waits can be compared
}

// A WaitCause says what sort of thing is awaited.
type WaitCause uint8

const (
	Always  WaitCause = iota // no condition leads there
	Outside                  // the clock, another system, a failed call, or what cannot be told
	Objects                  // a change that someone else makes
	Written                  // a change that the function has just made
)

// Awaited is one change to an object. The zero Awaited is none.
type Awaited struct {
	Kind    string // AnyKind if it is not known
	Change  model.Change
	Guessed bool // the code does not show which change it needs, or to which of several objects
}

// AnyKind is the kind of an object that is unstructured, or of interface type.
const AnyKind = "?"

// Awaited returns the changes that w waits for.
func (w Wait) Awaited() []Awaited {
	return slices.DeleteFunc(w.On[:], func(a Awaited) bool { return a.Kind == "" })
}

func (w *Wait) add(cause WaitCause, a Awaited) {
	a.Kind = cmp.Or(a.Kind, AnyKind)
	switch free := slices.Index(w.On[:], Awaited{}); {
	case w.Cause == Outside, slices.Contains(w.On[:], a):
	case free < 0:
		*w = Wait{Cause: Outside}
	default:
		// If anything is up to someone else, the whole wait is.
		if w.On[free] = a; w.Cause != Objects {
			w.Cause = cause
		}
	}
}

// WaitAt returns what the function waits for when it gets to instr.
// If prompt is set it wants to come back at once, as it does after an update.
func (f Finder) WaitAt(instr ssa.Instruction, prompt bool) Wait {
	const maxBlocks = 32
	r := waitReader{Finder: f, seen: make(map[ssa.Value]bool)}
	block, worked := instr.Block(), false
	before := block.Instrs[:slices.Index(block.Instrs, instr)]
	for range maxBlocks {
		for _, earlier := range slices.Backward(before) {
			if call, ok := earlier.(*ssa.Call); ok {
				r.notFound = r.notFound || f.Known.API(&call.Call).Reason == "NotFound"
				accesses := f.accesses(call)
				if r.afterWrite(accesses, prompt); r.Cause != Always {
					return r.Wait
				}
				worked = worked || len(accesses) > 0
			}
		}
		// After "if cond { return }", the code is about cond only until it does something else.
		if trace.IsArm(block) && !(trace.FollowsIf(block) && worked) && r.guards(block) {
			r.Cause = max(r.Cause, Outside)
			return r.Wait
		}
		if block = block.Idom(); block == nil {
			break
		}
		before = block.Instrs
	}
	if worked {
		return Wait{Cause: Outside} // the end of the work, so a poll
	}
	return Wait{}
}

// Failure returns what a function waits for after call has failed, with NotFound or else for any reason.
func (f Finder) Failure(call ssa.CallInstruction, notFound bool) Wait {
	r := waitReader{Finder: f, notFound: notFound}
	r.failure(call)
	r.Cause = max(r.Cause, Outside)
	return r.Wait
}

func (f Finder) accesses(call ssa.CallInstruction) []Access { return f.Call(call).Accesses }

// A waitReader adds up what some conditions depend on.
type waitReader struct {
	Finder
	Wait
	notFound bool // the error that is tested is NotFound
	seen     map[ssa.Value]bool
}

// afterWrite adds the writes that are sure to make an event.
func (r *waitReader) afterWrite(accesses []Access, prompt bool) {
	for _, a := range accesses {
		switch {
		case a.Verb == model.VerbCreate && (prompt || len(accesses) == 1):
			r.add(Written, Awaited{Kind: a.Name, Change: model.Created})
		case a.Verb == model.VerbDelete && len(accesses) == 1:
			r.add(Written, Awaited{Kind: a.Name, Change: model.Deleted})
		case a.Verb == model.VerbStatus && prompt:
			r.add(Written, Awaited{Kind: a.Name, Change: model.StatusChanged})
		case a.Verb.Writes() && prompt:
			// It may have changed only the metadata, which fewer predicates pass.
			r.add(Written, Awaited{Kind: a.Name, Change: model.FinalizersChanged})
		}
	}
}

func (r *waitReader) failure(call ssa.CallInstruction) {
	all := r.accesses(call)
	// The cache that answers a Get of some kind also answers its List.
	accesses := slices.DeleteFunc(slices.Clone(all), func(a Access) bool {
		return a.Verb == model.VerbList && slices.Contains(all, Access{a.Kind, model.VerbGet, Cache}) && a.From == Cache
	})
	for _, a := range accesses {
		switch {
		case a.Verb == model.VerbList && a.From == Cache && len(accesses) == 1 && !r.notFound:
			r.Wait = Wait{Cause: Outside, Listed: a.Name}
		case a.Verb == model.VerbGet && (r.notFound || a.From == Cache):
			// A synced cache answers with the object or with NotFound.
			r.add(Objects, Awaited{a.Name, model.Created, len(accesses) > 1})
			r.NotFound = r.notFound
		case r.notFound && a.Verb.Writes():
			r.add(Written, Awaited{Kind: a.Name, Change: model.Deleted}) // it went while it was being written
		case !r.notFound:
			r.Wait = Wait{Cause: Outside}
		}
	}
}

// guards reads the conditions that lead straight to block, and reports whether
// any says more than that an earlier call succeeded.
func (r *waitReader) guards(block *ssa.BasicBlock) bool {
	found := false
	for _, pred := range block.Preds {
		cond := trace.Condition(pred)
		if cond == nil {
			continue
		}
		if err, failed := r.errorTest(cond, pred.Succs[0] == block); err == nil {
			found = true
			r.read(cond, nil)
		} else if failed {
			found = true
			if call := trace.CallOf(err); call != nil {
				r.failure(call)
			}
		}
		if trace.ContinuesCondition(pred) && len(pred.Preds) == 1 && !slices.Contains(block.Preds, pred.Preds[0]) {
			found = r.guards(pred) || found // the a of a && b
		}
	}
	return found
}

// errorTest returns the error that cond tests, if any, and whether it shows a failure when cond is as given.
func (r *waitReader) errorTest(cond ssa.Value, holds bool) (err ssa.Value, failed bool) {
	switch cond := cond.(type) {
	case *ssa.BinOp:
		if model.IsError(cond.X.Type()) {
			return cond.X, holds == (cond.Op == token.NEQ)
		}
	case *ssa.Call:
		if api := r.Known.API(&cond.Call); api.Role == model.TestReason {
			r.notFound = r.notFound || holds && api.Reason == "NotFound"
			return cond.Call.Args[0], holds
		}
	}
	return nil, false
}

// read adds the objects that v depends on. The fields lead from v to the value that is tested.
func (r *waitReader) read(v ssa.Value, fields []string) {
	if r.seen[v] || r.Cause == Outside {
		return
	}
	r.seen[v] = true
	if kind := model.KindOf(v.Type()); kind != "" || model.IsAnyObject(v.Type()) {
		if a, ok := changeRead(kind, fields); ok {
			r.add(Objects, a)
		}
		return
	}
	switch v := trace.Cell(v).(type) {
	case *ssa.FieldAddr:
		if field := trace.Field(v); field != nil {
			r.read(v.X, append([]string{field.Name()}, fields...))
		}
	case *ssa.UnOp:
		if latest := trace.Latest(v); latest != v {
			r.read(latest, fields)
		} else {
			r.read(v.X, fields)
		}
	case *ssa.Alloc:
		r.variable(v, fields)
	case *ssa.Call:
		r.call(v, fields)
	case ssa.Instruction:
		for _, operand := range v.Operands(nil) {
			if *operand != nil {
				r.read(*operand, fields)
			}
		}
	}
}

// variable reads what is assigned to cell and, for a flag or a count, under which conditions.
func (r *waitReader) variable(cell *ssa.Alloc, fields []string) {
	for use := range trace.Uses(cell) {
		if store, ok := use.(*ssa.Store); ok && trace.Cell(store.Addr) == cell {
			if r.read(store.Val, fields); store.Block() != cell.Block() && trace.IsArm(store.Block()) {
				r.guards(store.Block())
			}
		}
	}
}

func (r *waitReader) call(call *ssa.Call, fields []string) {
	fn, accesses := trace.Named(&call.Call), r.accesses(call)
	for _, a := range accesses {
		if a.Verb == model.VerbEnsure && len(accesses) == 1 {
			r.add(Written, Awaited{Kind: a.Name, Change: model.SpecChanged}) // op != controllerutil.OperationResultNone
		} else if a.Verb.Reads() {
			r.add(Objects, usualChange(a.Name))
		}
	}
	switch {
	case len(accesses) > 0:
		return
	case fn != nil && model.ReadsClock(fn), slices.ContainsFunc(call.Call.Args, isContext):
		r.Wait = Wait{Cause: Outside}
		return
	case fn != nil && model.FieldReadBy(fn) != "":
		fields = []string{model.FieldReadBy(fn)}
	}
	for _, arg := range trace.Args(&call.Call) {
		r.read(arg, fields)
	}
}

func isContext(v ssa.Value) bool { return model.IsContext(v.Type()) }

// changeRead returns the change that alters what the given fields of an object, or a list, of kind hold.
func changeRead(kind string, fields []string) (Awaited, bool) {
	fields = slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return field == "ObjectMeta" })
	switch {
	case len(fields) == 0:
		return usualChange(kind), true
	case fields[0] == "Items":
		return Awaited{Kind: kind, Change: model.Created}, true
	}
	change, ok := model.ChangeOf(fields[0])
	return Awaited{Kind: kind, Change: change}, ok
}

// usualChange returns what code that looks at a whole object of kind most likely waits for.
func usualChange(kind string) Awaited {
	if model.HasGeneration(kind) {
		return Awaited{kind, model.StatusChanged, true}
	}
	return Awaited{kind, model.SpecChanged, true}
}
