package carrier

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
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

// A source is an expression, or one of its results.
type source struct {
	ast.Expr
	index int
}

// A guard is a condition under which the function returns a requeue straight away.
type guard struct {
	subject ast.Expr
	value   ast.Expr // that it equals; nil for true
}

func (f *finder) read(fn *types.Func) {
	r := &reader{finder: f, assigned: make(map[types.Object][]source)}
	var delays, flags, results []ast.Expr
	var guards []guard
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
			}
		case *ast.SwitchStmt:
			guards = append(guards, r.cases(n)...)
		}
	}
	for _, e := range delays {
		r.readDelay(e)
	}
	for _, e := range slices.Concat(flags, results) {
		for from := range r.sources(e) {
			if name, field := r.field(from.Expr); name != nil && (isBool(field.Type()) || model.EmbedsResult(field.Type())) {
				r.convert(name).addFlag(field)
			}
		}
	}
	r.findConverted(fn)
	for _, g := range guards {
		r.readGuard(g)
	}
}

func assignments(n *ast.AssignStmt) iter.Seq2[ast.Expr, source] {
	return func(yield func(ast.Expr, source) bool) {
		for i, lhs := range n.Lhs {
			from := source{n.Rhs[0], i}
			if len(n.Rhs) == len(n.Lhs) {
				from = source{n.Rhs[i], 0}
			}
			if !yield(lhs, from) {
				return
			}
		}
	}
}

// asks reports whether stmts end with the return of a Result that asks for a requeue.
func (r *reader) asks(stmts []ast.Stmt) bool {
	if len(stmts) == 0 {
		return false
	}
	ret, ok := stmts[len(stmts)-1].(*ast.ReturnStmt)
	if !ok || len(ret.Results) == 0 {
		return false
	}
	lit, ok := ast.Unparen(ret.Results[0]).(*ast.CompositeLit)
	if !ok {
		return false
	}
	for name, value := range model.ResultFields(r.info, lit) {
		if k := r.info.Types[value].Value; (name == model.DelayField || name == model.RequeueField) && (k == nil || domain.Constant(k).Asks()) {
			return true
		}
	}
	return false
}

func (r *reader) cases(n *ast.SwitchStmt) []guard {
	var guards []guard
	for _, stmt := range n.Body.List {
		clause := stmt.(*ast.CaseClause)
		for _, e := range clause.List {
			switch {
			case !r.asks(clause.Body):
			case n.Tag == nil:
				guards = appendGuards(guards, e)
			default:
				guards = append(guards, guard{n.Tag, e})
			}
		}
	}
	return guards
}

func appendGuards(guards []guard, cond ast.Expr) []guard {
	e, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	switch {
	case !ok:
		return append(guards, guard{subject: cond})
	case e.Op == token.LOR:
		return appendGuards(appendGuards(guards, e.X), e.Y)
	case e.Op == token.EQL:
		return append(guards, guard{e.X, e.Y})
	}
	return guards
}

// sources yields what e is a copy of, through variables, getters and time.Until.
func (r *reader) sources(e ast.Expr) iter.Seq[source] {
	return func(yield func(source) bool) {
		seen := make(map[source]bool)
		for work := []source{{e, 0}}; len(work) > 0; work = work[1:] {
			if seen[work[0]] {
				continue
			}
			seen[work[0]] = true
			if !yield(work[0]) {
				return
			}
			work = append(work, r.copied(work[0].Expr)...)
		}
	}
}

func (r *reader) copied(e ast.Expr) []source {
	switch e := e.(type) {
	case *ast.Ident:
		return r.assigned[r.info.Uses[e]]
	case *ast.ParenExpr:
		return []source{{e.X, 0}}
	case *ast.StarExpr:
		return []source{{e.X, 0}}
	case *ast.CallExpr:
		fn := typeutil.StaticCallee(r.info, e)
		if fn != nil && model.ReadsClock(fn) && len(e.Args) == 1 {
			return []source{{e.Args[0], 0}}
		}
		if decl := r.decls[fn]; decl != nil && decl.Recv != nil && len(e.Args) == 0 && len(decl.Body.List) == 1 {
			if ret, ok := decl.Body.List[0].(*ast.ReturnStmt); ok && len(ret.Results) == 1 {
				return []source{{ret.Results[0], 0}}
			}
		}
	}
	return nil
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
	case *ast.SelectorExpr:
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

func (r *reader) readGuard(g guard) {
	if name, field := r.field(g.subject); name != nil {
		// if step.again { return ctrl.Result{Requeue: true}, nil }
		if t := r.Types[name]; t != nil && t.Converter == nil && g.value == nil {
			t.addFlag(field)
		}
		return
	}
	// switch r.check(app) { case pending: return ctrl.Result{RequeueAfter: d}, nil }
	id, _ := ast.Unparen(g.value).(*ast.Ident)
	k, ok := r.info.Uses[id].(*types.Const)
	if !ok || r.candidate(k.Type()) == nil || r.isStored(k.Type()) {
		return
	}
	for from := range r.sources(g.subject) {
		if _, call := from.Expr.(*ast.CallExpr); call {
			r.addAsking(k)
		}
	}
}
