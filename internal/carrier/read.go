package carrier

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A reader looks for conversions in one function that returns a Result.
type reader struct {
	*finder
	assigned map[types.Object][]source // to each local variable
	seen     []*types.TypeName         // the carriers that it converts
}

func (f *finder) read(fn *types.Func) {
	r := &reader{finder: f, assigned: make(map[types.Object][]source)}
	var delays, flags, results []ast.Expr
	var guards []guard
	var moments []*ast.Ident
	for n := range ast.Preorder(f.decls[fn].Body) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for lhs, from := range assignments(n) {
				if id, ok := lhs.(*ast.Ident); ok {
					r.assigned[f.info.ObjectOf(id)] = append(r.assigned[f.info.ObjectOf(id)], from)
				} else if model.IsDelayField(f.info, lhs) {
					delays = append(delays, from.Expr)
				}
			}
		case *ast.CompositeLit:
			for name, value := range model.ResultFields(f.info, n) {
				switch name {
				case model.DelayField:
					delays = append(delays, value)
				case model.RequeueField:
					flags = append(flags, value)
				}
			}
		case *ast.ReturnStmt:
			results = append(results, n.Results[:min(1, len(n.Results))]...)
		case *ast.IfStmt:
			if r.asks(n.Body.List) {
				guards = appendGuards(guards, n.Cond)
			} else if moment := r.awaited(n); moment != nil {
				moments = append(moments, moment)
			}
		case *ast.SwitchStmt:
			guards = append(guards, r.cases(n)...)
		}
	}
	for _, e := range delays {
		r.readDelay(e)
	}
	for _, id := range moments {
		r.readMoment(id, f.decls[fn])
	}
	for from := range r.sources(slices.Concat(flags, results)...) {
		if name, field := r.field(from.Expr); name != nil && (isBool(field.Type()) || model.EmbedsResult(field.Type())) {
			r.convert(name).addFlag(field)
		}
	}
	r.findConverted(fn)
	for _, g := range guards {
		r.readGuard(g)
	}
}

// field returns the field that e selects, and the type that has it, if that may be a carrier.
// One that is itself kept in a field or a package-level variable is a setting.
func (r *reader) field(e ast.Expr) (*types.TypeName, *types.Var) {
	sel, ok := ast.Unparen(e).(*ast.SelectorExpr)
	if !ok || r.info.Selections[sel] == nil || r.info.Selections[sel].Kind() != types.FieldVal {
		return nil, nil
	}
	field := r.info.Selections[sel].Obj().(*types.Var)
	if len(r.info.Selections[sel].Index()) > 1 {
		return nil, nil
	}
	switch base := ast.Unparen(sel.X).(type) {
	case *ast.SelectorExpr: // r.state.Result
		if model.IsResult(field.Type()) && model.EmbedsResult(r.info.TypeOf(base)) {
			return r.field(base)
		}
	case *ast.Ident:
		if r.info.Uses[base].Parent() != r.pkg.Scope() {
			return r.candidate(r.info.TypeOf(base)), field
		}
	case *ast.CallExpr:
		return r.candidate(r.info.TypeOf(base)), field
	}
	return nil, nil
}

// convert notes that the function converts name.
func (r *reader) convert(name *types.TypeName) *Type {
	r.seen = append(r.seen, name)
	return r.add(name)
}

func (t *Type) addFlag(field *types.Var) {
	if isBool(field.Type()) && !slices.Contains(t.Flags, field.Name()) {
		t.Flags = append(t.Flags, field.Name())
	}
}

func isBool(t types.Type) bool { return types.Identical(t.Underlying(), types.Typ[types.Bool]) }

// readDelay is given a value of RequeueAfter.
func (r *reader) readDelay(e ast.Expr) {
	for from := range r.sources(e) {
		if name, field := r.field(from.Expr); name != nil && model.IsDuration(field.Type()) {
			if t := r.convert(name); !slices.Contains(t.Delays, field.Name()) {
				t.Delays = append(t.Delays, field.Name())
			}
		}
		if call, ok := from.Expr.(*ast.CallExpr); ok {
			// One that is given only plain values computes a setting, such as a parsed interval.
			if fn := typeutil.StaticCallee(r.info, call); r.decls[fn] != nil && fn.Signature().Params().Len() > 0 &&
				(fn.Signature().Results().Len() == 1 || !onlyConverts(fn, receiverIndex(fn))) {
				r.Delays[fn.Signature().Results().At(from.index)] = true
			}
		}
	}
}

func receiverIndex(fn *types.Func) int {
	if fn.Signature().Recv() == nil {
		return -1
	}
	return 0
}

// findConverted makes fn the converter of its parameters, where it is the best so far.
func (r *reader) findConverted(fn *types.Func) {
	for i, v := range model.Params(fn.Signature()) {
		name := r.candidate(v.Type())
		if name == nil || types.IsInterface(name.Type()) || !slices.Contains(r.seen, name) && !r.isWholeJob(fn, i) {
			continue
		}
		if t := r.convert(name); isBetter(fn, t.Converter) && !r.isImplementation(name) {
			t.Converter, t.Param, t.In = fn, i, domain.InCarrier
		}
	}
}

// isWholeJob reports whether fn does nothing but choose a Result by the given parameter.
func (r *reader) isWholeJob(fn *types.Func, param int) bool {
	params := model.Params(fn.Signature())
	if !onlyConverts(fn, param) || param == receiverIndex(fn) && slices.ContainsFunc(params[1:], func(v *types.Var) bool { return r.own(v.Type()) != nil }) {
		return false
	}
	for n := range ast.Preorder(r.decls[fn].Body) {
		if id, ok := n.(*ast.Ident); ok && r.info.Uses[id] == params[param] {
			return true
		}
	}
	return false
}

func (f *finder) isImplementation(name *types.TypeName) bool {
	for _, t := range f.Types {
		if slices.Contains(t.Implementations, name.Type()) {
			return true
		}
	}
	return false
}
