package setup

import (
	"cmp"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/conduct"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A queue is a workqueue, known by the field or the variable that holds it.
type queue any

// queueOf returns the queue that call is a method of, or nil.
func queueOf(call *ssa.CallCommon) queue {
	args := trace.Args(call)
	if len(args) == 0 {
		return nil
	}
	addr := trace.Loaded(trace.Unbox(args[0]))
	if field := trace.Field(addr); field != nil {
		return field.Origin()
	}
	return trace.Cell(addr)
}

// callsWith returns the package's calls that have one of the roles.
func (r *Reader) callsWith(roles ...model.Role) []*ssa.Call {
	var calls []*ssa.Call
	for _, fn := range r.funcs {
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				if call, ok := instr.(*ssa.Call); ok && slices.Contains(roles, r.Effects.Known.API(&call.Call).Role) {
					calls = append(calls, call)
				}
			}
		}
	}
	return calls
}

// Handlers returns the functions whose error decides a retry: those that a framework calls,
// and those that the package's workqueue workers call, by name or through a field.
func (r *Reader) Handlers() []trace.Callee {
	var handlers []trace.Callee
	for _, get := range r.callsWith(model.QueueGet) {
		handlers = append(handlers, r.handlers(get)...)
	}
	return slices.AppendSeq(handlers, maps.Keys(r.Entries))
}

func (r *Reader) handlers(get *ssa.Call) []trace.Callee {
	var handlers []trace.Callee
	trace.Instructions(trace.Outermost(get.Parent()), func(instr ssa.Instruction) {
		if call, ok := instr.(*ssa.Call); ok {
			handlers = append(handlers, r.Calls.Call(&call.Call).Funcs...)
		}
	})
	return handlers
}

// reach returns the package's functions that callees may run, and those themselves.
func (r *Reader) reach(callees []trace.Callee) map[*ssa.Function]bool {
	reached := make(map[*ssa.Function]bool)
	for callees = slices.Clone(callees); len(callees) > 0; callees = callees[1:] {
		if fn := r.bodies[callees[0]]; fn != nil && !reached[fn] {
			reached[fn] = true
			for _, callee := range r.Calls.References(fn) {
				callees = append(callees, callee)
			}
		}
	}
	return reached
}

// workers returns a controller for each queue that the package takes keys from.
func (r *Reader) workers() []controller.Controller {
	var controllers []controller.Controller
	seen := make(map[queue]bool)
	for _, get := range r.callsWith(model.QueueGet) {
		if q := queueOf(&get.Call); !seen[q] {
			seen[q] = true
			controllers = append(controllers, r.worker(get, q))
		}
	}
	return controllers
}

func (r *Reader) worker(get *ssa.Call, q queue) controller.Controller {
	worker := trace.CalleeOf(trace.Outermost(get.Parent()))
	c := controller.Controller{
		ID: r.site(get), Name: plan.NameOf(worker, r.Pkg), Package: r.Pkg.Path(), At: r.position(get.Pos()),
		Entries: []string{worker.ID()}, Effects: r.reconciler(worker, "").Effects,
	}
	if worker.Func != nil && model.ReceiverType(worker.Func) != nil {
		c.Name = typeName(model.ReceiverType(worker.Func))
	}
	for _, handler := range r.handlers(get) {
		if results := handler.Signature().Results(); r.bodies[handler] != nil && handler.Func != nil &&
			results.Len() > 0 && model.IsError(results.At(results.Len()-1).Type()) && !slices.Contains(c.Handlers, handler.ID()) {
			c.Handlers = append(c.Handlers, handler.ID())
			// Informers are shared and mostly resync, so of a worker's passes only one that never ends is judged.
			c.Notes = append(c.Notes, slices.DeleteFunc(slices.Clone(r.stories.Story(handler).Notes), func(n conduct.Note) bool { return n.Act != conduct.Blocks })...)
		}
	}

	adds := slices.DeleteFunc(r.callsWith(model.QueueAdd, model.QueueAddRateLimited), func(add *ssa.Call) bool { return queueOf(&add.Call) != q })
	explained := r.reach([]trace.Callee{worker})
	for _, watch := range r.callsWith(model.AddEventHandler) {
		maps.Copy(explained, r.addInformer(&c, watch, adds))
	}
	for _, add := range adds {
		if !explained[add.Parent()] {
			addGap(&c, r.position(add.Pos()), "keys are queued here for a reason that cannot be told")
		}
	}
	if len(c.Watches) == 0 {
		addGap(&c, c.At, "it has no watch in view")
		return c
	}
	// Its own kind is the one whose status it keeps.
	own := slices.IndexFunc(c.Watches, func(w controller.Watch) bool {
		return slices.Contains(c.Effects.Kinds(model.VerbStatus), effect.Kind{Name: w.Kind})
	})
	c.For = c.Watches[max(own, 0)].Kind
	return c
}

// addInformer adds the watch that call makes, if its handler leads to one of adds.
// It returns the functions that the handler then runs.
func (r *Reader) addInformer(c *controller.Controller, call *ssa.Call, adds []*ssa.Call) map[*ssa.Function]bool {
	args := trace.Args(&call.Call)
	callbacks, known := r.callbacks(args[1])
	reached := make(map[*ssa.Function]bool)
	passes := handled(func(event string) ssa.Value {
		if callbacks[event] == nil {
			return nil
		}
		funcs := r.reach(r.Calls.Func(callbacks[event]).Funcs)
		if known = known && len(funcs) > 0; !slices.ContainsFunc(adds, func(add *ssa.Call) bool { return funcs[add.Parent()] }) {
			return nil
		}
		maps.Copy(reached, funcs)
		return callbacks[event]
	})
	switch at, kind := r.position(call.Pos()), r.informerKind(args[0]); {
	case !known:
		addGap(c, at, "what this handler queues cannot be told")
	case len(reached) == 0:
	case kind == "":
		addGap(c, at, "the kind that is watched here cannot be told")
	default:
		c.Watches = append(c.Watches, newWatch(kind, "AddEventHandler", at, passes))
		c.SetUp, c.Resync = trace.CalleeOf(call.Parent()).ID(), cmp.Or(c.Resync, r.informerResync(call))
	}
	return reached
}

// callbacks returns the functions of an informer's handler by event, and whether the handler can be read.
func (r *Reader) callbacks(handler ssa.Value) (map[string]ssa.Value, bool) {
	sources, complete := r.Calls.Sources(handler)
	if !complete || len(sources) != 1 {
		return nil, false
	}
	switch source := sources[0].(type) {
	case *ssa.MakeInterface:
		return r.callbacks(source.X)
	case *ssa.Alloc:
		if inner := trace.FieldValue(source, "Handler"); inner != nil {
			return r.callbacks(inner) // FilteringResourceEventHandler
		}
		return map[string]ssa.Value{
			"Create": trace.FieldValue(source, "AddFunc"), "Update": trace.FieldValue(source, "UpdateFunc"), "Delete": trace.FieldValue(source, "DeleteFunc"),
		}, model.IsPlatformType(source.Type())
	}
	return nil, false
}

// informerKind returns the kind of pods.Informer() or of NewSharedIndexInformer(lw, &Pod{}, ...), or "".
func (r *Reader) informerKind(informer ssa.Value) string {
	sources, complete := r.Calls.Sources(informer)
	if !complete || len(sources) != 1 {
		return ""
	}
	call, _ := callOf(sources[0])
	if call == nil {
		return ""
	}
	kind := ""
	for _, arg := range trace.Args(&call.Call) {
		kind = cmp.Or(kind, model.ObjectName(trace.Unbox(arg).Type()), model.KindServedBy(arg.Type()))
	}
	return kind
}

// informerResync returns the resync that call asks for, or else that of the package's factory.
func (r *Reader) informerResync(call *ssa.Call) controller.Resync {
	for _, call := range append([]*ssa.Call{call}, r.callsWith(model.InformerFactory)...) {
		for _, arg := range call.Call.Args {
			if model.IsDuration(arg.Type()) {
				return r.resync(arg, call.Pos())
			}
		}
	}
	return controller.Resync{}
}
