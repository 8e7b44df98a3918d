package callgraph

import (
	"go/types"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// Targets are the functions that a value may be.
type Targets struct {
	Funcs []trace.Callee
	// Open says that there may be others, which are not in view.
	Open bool
	// Local says that the calling function itself shows them all.
	Local bool
}

// All returns the targets if they are all in view, and else nil.
func (t Targets) All() []trace.Callee {
	if t.Open {
		return nil
	}
	return t.Funcs
}

func (t *Targets) add(callee trace.Callee) {
	if !slices.Contains(t.Funcs, callee) {
		t.Funcs = append(t.Funcs, callee)
	}
}

// Dependencies says what is known of other packages.
type Dependencies interface {
	// HasBody reports whether fn is declared in code whose bodies are read.
	HasBody(fn *types.Func) bool
	// Provides reports whether a dependency has put functions behind an abstract
	// method or a held value, and whether those are all.
	Provides(trace.Callee) (some, all bool)
	// Makes returns the exported types that fn, of a dependency, puts in the interface that is its result i.
	Makes(fn *types.Func, i int) []*types.TypeName
}

// A Resolver resolves the calls of one package. It is not safe for concurrent use.
type Resolver struct {
	pkg   *types.Package
	deps  Dependencies
	index func() *index
	cache map[query]Targets
}

type query struct {
	value  ssa.Value
	method *types.Func // nil if the value is itself the function
}

// New returns a Resolver for pkg. The funcs are all its code, closures
// included, or else nil, and then each function is looked at by itself.
func New(pkg *types.Package, funcs []*ssa.Function, deps Dependencies) *Resolver {
	r := &Resolver{pkg: pkg, deps: deps, cache: make(map[query]Targets)}
	if funcs != nil {
		r.index = sync.OnceValue(func() *index { return newIndex(funcs) })
	}
	return r
}

// Call returns the functions that call may run.
func (r *Resolver) Call(call *ssa.CallCommon) Targets {
	return r.resolve(query{call.Value, call.Method})
}

// Func returns the functions that v may be.
func (r *Resolver) Func(v ssa.Value) Targets { return r.resolve(query{value: v}) }

// Method returns the functions that a method of the interface v may be.
func (r *Resolver) Method(v ssa.Value, method *types.Func) Targets {
	return r.resolve(query{v, method})
}

func (r *Resolver) resolve(q query) Targets {
	switch v := q.value.(type) {
	case *ssa.Builtin:
		return Targets{Open: true}
	case *ssa.Function:
		if callee := trace.CalleeOf(v); !callee.IsAbstract() {
			return Targets{Funcs: []trace.Callee{callee}, Local: true}
		}
	}
	t, ok := r.cache[q]
	if !ok {
		sources, complete := trace.Sources(q.value)
		if t = targets(sources, q.method); complete && !t.Open {
			t.Local = true
		} else {
			t = r.beyond(q)
		}
		r.cache[q] = t
	}
	return t
}

// beyond resolves q in the whole package.
func (r *Resolver) beyond(q query) Targets {
	// Of the libraries' own interfaces, only reconcilers lead back to code that is read.
	if r.index == nil || trace.InTest(q.value.Parent()) || q.method != nil && !r.deps.HasBody(q.method) && !model.IsReconcile(q.method) {
		return Targets{Open: true}
	}
	s := r.search(q.value.Type())
	s.value(q.value)
	t := s.targets(q.method)
	if t.Open && q.method != nil && r.deps.HasBody(q.method) {
		byType := r.Implementations(q.value.Type(), q.method)
		for _, callee := range t.Funcs {
			byType.add(callee)
		}
		return byType
	}
	return t
}

// Implementations returns the given method of the types that are put in the interface iface.
func (r *Resolver) Implementations(iface types.Type, method *types.Func) Targets {
	if r.index == nil {
		return Targets{Open: true}
	}
	var made []ssa.Value
	for _, conv := range r.index().conversions {
		if types.AssignableTo(conv.Type(), iface) {
			made = append(made, conv)
		}
	}
	t := targets(made, method)
	t.Open = t.Open || !r.isSealed(iface)
	abstract := trace.Callee{Func: method.Origin()}
	if some, _ := r.deps.Provides(abstract); some {
		t.add(abstract)
	}
	return t
}

// isSealed reports whether only conversions in this package can make an iface.
func (r *Resolver) isSealed(iface types.Type) bool {
	named, ok := types.Unalias(iface).(*types.Named)
	if !ok || named.Obj().Pkg() != r.pkg || named.TypeArgs() != nil || r.index().asserted[named.Obj()] {
		return false
	}
	methods, ok := named.Underlying().(*types.Interface)
	return ok && slices.ContainsFunc(slices.Collect(methods.Methods()), func(m *types.Func) bool { return !m.Exported() })
}

// Held returns the functions that the package puts in h, which is one of its own.
func (r *Resolver) Held(h trace.Held) Targets {
	if r.index == nil {
		return Targets{Open: true}
	}
	s := r.search(h.Sig)
	switch by := h.By.(type) {
	case *types.Var:
		s.holder(by)
	case *types.Func:
		s.result(trace.Callee{Func: by}, h.Result)
	}
	return s.targets(nil)
}

// Made returns the exported types of the package that its function fn puts in its result i.
func (r *Resolver) Made(fn *types.Func, i int) []*types.TypeName {
	if r.index == nil {
		return nil
	}
	s := r.search(fn.Signature().Results().At(i).Type())
	s.result(trace.Callee{Func: fn}, i)
	var made []*types.TypeName
	for _, source := range s.found {
		if name := model.TypeNameOf(trace.Unbox(source).Type()); name != nil && name.Exported() && name.Pkg() == r.pkg {
			made = append(made, name)
		}
	}
	return made
}

// targets returns the functions that sources are, or else their given method.
func targets(sources []ssa.Value, method *types.Func) Targets {
	t := Targets{Open: len(sources) == 0}
	for _, source := range sources {
		if callee, ok := calleeOf(source, method); ok && !callee.IsAbstract() {
			t.add(callee)
		} else {
			t.Open = true
		}
	}
	return t
}

func calleeOf(source ssa.Value, method *types.Func) (trace.Callee, bool) {
	switch source := source.(type) {
	case *ssa.Function:
		return trace.CalleeOf(source), method == nil
	case *ssa.MakeClosure:
		return calleeOf(source.Fn, method)
	case *ssa.MakeInterface:
		return methodOf(source.X.Type(), method)
	}
	return trace.Callee{}, false
}

// methodOf returns the given method, which may be nil, of t.
func methodOf(t types.Type, method *types.Func) (trace.Callee, bool) {
	if method != nil {
		obj, _, _ := types.LookupFieldOrMethod(t, true, method.Pkg(), method.Name())
		if fn, ok := obj.(*types.Func); ok {
			return trace.Callee{Func: fn.Origin()}, true
		}
	}
	return trace.Callee{}, false
}
