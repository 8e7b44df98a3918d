package contract

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/check/apierror"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/controller/fault"
	"github.com/reconcilelint/reconcilelint/internal/controller/setup"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// findControllers reads the package's set-ups, once every function has its summary.
func (c *checker) findControllers() {
	r := c.result
	reader := setup.NewReader(c.pkg, c.funcs, c.stories, func(obj types.Object) *setup.Wiring {
		var fact wiring
		if obj.Pkg() == c.pass.Pkg || !c.pass.ImportObjectFact(obj, &fact) {
			return nil
		}
		return &fact.Wiring
	})
	controllers := reader.Controllers()
	c.exportWirings(reader)

	handlers := sync.OnceValue(reader.Handlers)
	for i := range r.APIError.Swallows {
		s := &r.APIError.Swallows[i]
		callee := trace.CalleeOf(s.Func)
		s.Decides = s.Decides || callee.Func != nil && model.IsKeyedReconcile(callee.Func) || slices.Contains(handlers(), callee)
	}
	// In a helper, a branch that does more than log has mostly dealt with the error.
	r.APIError.Swallows = slices.DeleteFunc(r.APIError.Swallows, func(s apierror.Swallow) bool { return !s.Decides && !s.Quiet })

	swallowed := make(map[token.Pos]bool)
	for i, s := range r.APIError.Swallows {
		swallowed[s.Return] = true
		r.APIError.Swallows[i].Slip = s.Slip || slices.ContainsFunc(r.APIError.Nils, func(n apierror.Nil) bool { return n.Return == s.Return })
	}
	r.APIError.Nils = slices.DeleteFunc(r.APIError.Nils, func(n apierror.Nil) bool { return swallowed[n.Return] })

	view := c.view(controllers)
	view.Resync = reader.SyncPeriod()
	r.View, r.Secondary = view, sync.OnceValue(c.secondary)
	c.findUnfollowed()
	if len(controllers) > 0 {
		r.Controllers = fault.Find(view, c.surroundings(reader))
	}
}

// surroundings returns what the package does, in or out of a pass, that bears on its controllers.
func (c *checker) surroundings(reader *setup.Reader) fault.Package {
	pkg := fault.Package{LimitsPasses: reader.LimitsPasses()}
	pkg.Registered, pkg.Listed = reader.Indexes()
	for _, fn := range c.funcs {
		if s := c.summary(trace.CalleeOf(fn)); !trace.InTest(fn) {
			pkg.Owns = append(append(pkg.Owns, s.Effects.Owns...), s.Story.Ownerships()...)
		}
	}
	return pkg
}

func (c *checker) exportWirings(reader *setup.Reader) {
	export := func(obj types.Object) {
		if obj != nil && obj.Exported() {
			if w := reader.Export(obj); w != nil {
				c.pass.ExportObjectFact(obj, &wiring{*w})
			}
		}
	}
	for _, fn := range c.funcs {
		export(fn.Object())
	}
	for _, name := range c.pass.Pkg.Scope().Names() {
		if v, ok := c.pass.Pkg.Scope().Lookup(name).(*types.Var); ok {
			export(v)
		}
	}
}

// view returns controllers with the calls that the package makes to code that is read.
func (c *checker) view(controllers []controller.Controller) *controller.View {
	v := controller.NewView(controllers)
	ids := make(map[trace.Callee]string)
	id := func(callee trace.Callee) string {
		if ids[callee] == "" && (callee.Func == nil || c.HasBody(callee.Func)) {
			ids[callee] = callee.ID()
		}
		return ids[callee]
	}
	add := func(from, to trace.Callee, poll controller.Poll) {
		if call := (controller.Call{To: id(to), Poll: poll}); call.To != "" && !slices.Contains(v.Calls[id(from)], call) {
			v.Calls[id(from)] = append(v.Calls[id(from)], call)
		}
	}
	for _, fn := range c.funcs {
		if trace.InTest(fn) {
			continue
		}
		from, endings := trace.CalleeOf(fn), c.walked[fn].endings
		if endings.IsPolled(fn.Blocks[0]) {
			v.Polls[id(from)] = true
		}
		onTick := trace.OnTick(fn)
		for instr, callee := range c.pkg.Calls.References(fn) {
			if c.stories.CleansUp(instr) {
				v.CleanUps = append(v.CleanUps, cmp.Or(id(callee), id(from))) // a client's own code is not read
			}
			switch block := instr.Block(); {
			case onTick[block]:
				add(from, callee, controller.Timer)
			case endings.IsPolled(block):
				add(from, callee, controller.SurePoll)
			case endings.MayBePolled(block, instr):
				add(from, callee, controller.LikelyPoll)
			default:
				add(from, callee, controller.NoPoll)
			}
		}
	}
	for _, conv := range c.pkg.Calls.Conversions() {
		iface, _ := conv.Type().Underlying().(*types.Interface)
		for method := range iface.Methods() {
			if !c.HasBody(method) {
				continue
			}
			for _, callee := range c.pkg.Calls.Method(conv, method).Funcs {
				add(trace.Callee{Func: method.Origin()}, callee, controller.NoPoll)
			}
		}
	}
	return v
}

// secondary returns the functions that the package calls only on its way to return another error.
func (c *checker) secondary() map[string]bool {
	only, inFailure := make(map[trace.Callee]bool), apierror.InFailure()
	for _, fn := range c.funcs {
		if trace.InTest(fn) {
			continue
		}
		for instr, callee := range c.pkg.Calls.References(fn) {
			if so, seen := only[callee]; so || !seen {
				only[callee] = inFailure(instr.Block())
			}
		}
	}
	ids := make(map[string]bool)
	for callee, so := range only {
		if so {
			ids[callee.ID()] = true
		}
	}
	return ids
}

// FuncAt returns the ID of the innermost function that holds pos, or "".
func (r *Result) FuncAt(pos token.Pos) string {
	for _, fn := range slices.Backward(r.checker.funcs) { // a closure follows its parent
		if syntax := fn.Syntax(); syntax != nil && syntax.Pos() <= pos && pos < syntax.End() {
			return trace.CalleeOf(fn).ID()
		}
	}
	return ""
}
