package carrier

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A Set is the carriers that a package declares.
type Set struct {
	Types  map[*types.TypeName]*Type
	Delays map[*types.Var]bool // the results, each a duration or a time, that say when to come back
}

// A Type is a carrier, and the code that converts it.
type Type struct {
	domain.Carrier
	// Converter is a function that takes one and returns a Result. It is nil if each user converts for itself.
	Converter *types.Func
	Param     int // which one that is, counted as by model.Params

	Asking, Others  []*types.Const // of an enum with no Converter: those that lead to a requeue, and the rest
	Implementations []types.Type   // of an interface
}

// A finder holds the state of Find.
type finder struct {
	Set
	pkg   *types.Package
	info  *types.Info
	decls map[*types.Func]*ast.FuncDecl
	funcs []*types.Func // in the order of the source
	// returned are the types of the package that one of its functions returns, or that turn themselves into a Result.
	returned []*types.TypeName
}

// Find returns the carriers of pkg, whose files should not include its tests.
func Find(pkg *types.Package, info *types.Info, files []*ast.File) Set {
	f := &finder{Set: Set{make(map[*types.TypeName]*Type), make(map[*types.Var]bool)}, pkg: pkg, info: info, decls: make(map[*types.Func]*ast.FuncDecl)}
	for _, file := range files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil {
				f.declare(decl)
			}
		}
	}
	for _, name := range f.returned {
		f.findInterface(name)
	}
	for _, fn := range f.funcs {
		if returnsResult(fn) {
			f.read(fn)
		}
	}
	f.spreadDelays()
	if len(f.Types) > 0 {
		f.findFieldUses()
	}
	return f.Set
}

func (f *finder) declare(decl *ast.FuncDecl) {
	fn, ok := f.info.Defs[decl.Name].(*types.Func)
	if !ok {
		return
	}
	f.decls[fn], f.funcs = decl, append(f.funcs, fn)
	vars := slices.Collect(fn.Signature().Results().Variables())
	if returnsResult(fn) && fn.Signature().Recv() != nil && fn.Signature().Params().Len() == 0 {
		vars = append(vars, fn.Signature().Recv())
	}
	for _, v := range vars {
		if name := f.own(v.Type()); name != nil && !slices.Contains(f.returned, name) {
			f.returned = append(f.returned, name)
		}
	}
}

// own returns the declaration of the type that t is or points to, if the package could make a carrier of it.
func (f *finder) own(t types.Type) *types.TypeName {
	name := model.TypeNameOf(t)
	if name == nil || name.Parent() != f.pkg.Scope() || model.EmbedsResult(name.Type()) || model.IsError(t) ||
		model.IsError(types.NewPointer(name.Type())) || name.Type().(*types.Named).TypeParams() != nil {
		return nil
	}
	return name
}

// candidate returns the declaration of t if functions return one, and it holds nothing but data.
func (f *finder) candidate(t types.Type) *types.TypeName {
	if name := f.own(t); name != nil && (f.Types[name] != nil || slices.Contains(f.returned, name) && isData(name.Type(), 0)) {
		return name
	}
	return nil
}

// add makes a carrier of name, unless it is one.
func (f *finder) add(name *types.TypeName) *Type {
	if f.Types[name] == nil {
		f.Types[name] = &Type{Carrier: domain.Carrier{In: domain.InCarrier}}
	}
	return f.Types[name]
}

// findInterface makes a carrier of name if it is an interface over plain data, with a method that gives a Result.
func (f *finder) findInterface(name *types.TypeName) {
	iface, ok := name.Type().Underlying().(*types.Interface)
	if !ok {
		return
	}
	var converter *types.Func
	for method := range iface.Methods() {
		if returnsResult(method) && onlyConverts(method, 0) && isBetter(method, converter) {
			converter = method
		}
	}
	if converter == nil {
		return
	}
	var impls []types.Type
	for _, other := range f.pkg.Scope().Names() {
		obj, ok := f.pkg.Scope().Lookup(other).(*types.TypeName)
		if !ok || obj.IsAlias() || types.IsInterface(obj.Type()) || !types.Implements(types.NewPointer(obj.Type()), iface) {
			continue
		}
		if !isData(obj.Type(), 0) {
			return // it is a step that does work, and no verdict
		}
		impls = append(impls, obj.Type())
	}
	if len(impls) == 0 {
		return
	}
	t := f.add(name)
	t.Converter, t.Implementations = converter, impls
	for _, impl := range impls {
		if name := f.own(impl); name != nil {
			method, _, _ := types.LookupFieldOrMethod(impl, true, converter.Pkg(), converter.Name())
			f.add(name).Converter = method.(*types.Func)
		}
	}
}

// spreadDelays adds the functions that differ only in name from one that returns a delay and an error.
func (f *finder) spreadDelays() {
	for _, known := range f.funcs {
		sig := known.Signature()
		if sig.Results().Len() != 2 || !f.Delays[sig.Results().At(0)] {
			continue
		}
		for _, fn := range f.funcs {
			if types.Identical(sig, fn.Signature()) {
				f.Delays[fn.Signature().Results().At(0)] = true
			}
		}
	}
}

func returnsResult(fn *types.Func) bool {
	results := fn.Signature().Results()
	return results.Len() > 0 && model.IsResult(results.At(0).Type())
}

// isBetter reports whether fn tells more of a carrier than other, which may be nil.
func isBetter(fn, other *types.Func) bool {
	if other == nil {
		return true
	}
	if more := fn.Signature().Results().Len() - other.Signature().Results().Len(); more != 0 {
		return more > 0
	}
	return len(model.Params(fn.Signature())) < len(model.Params(other.Signature()))
}

// onlyConverts reports whether fn is given nothing to work on but the given parameter.
func onlyConverts(fn *types.Func, param int) bool {
	for i, v := range model.Params(fn.Signature()) {
		if i != param && !isData(v.Type(), 1) {
			return false
		}
	}
	return true
}

// isData reports whether a t, which lies within depth others, is a small value with no way to the cluster.
func isData(t types.Type, depth int) bool {
	if depth > 0 && (model.IsError(t) || model.IsContext(t) || model.IsLogger(t) || model.IsTime(t) || model.IsResult(t)) {
		return true
	}
	if model.IsKey(t) {
		return false
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return depth > 0 || u.Info()&(types.IsInteger|types.IsString) != 0
	case *types.Slice:
		return 0 < depth && depth < 3 && isData(u.Elem(), depth+1)
	case *types.Pointer:
		return 0 < depth && depth < 3 && !model.IsResult(u.Elem()) && isData(u.Elem(), depth+1)
	case *types.Struct:
		for i := range u.NumFields() {
			// A field with a tag is stored or configured.
			if depth > 3 || u.Tag(i) != "" || !isData(u.Field(i).Type(), depth+1) {
				return false
			}
		}
		return true
	}
	return false
}
