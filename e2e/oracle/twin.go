package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// twin returns the program's file in pkg with calls to package trace added.
//
// It goes by syntax alone, and so relies on the habits of the generator:
// a Result is the first result, a statement starts on the line of its call,
// and a closure that returns a Result captures nothing.
func twin(p *program, pkg string) (string, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, p.file(pkg), p.source[pkg], parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	r := &rewriter{pkg: pkg, src: p.source[pkg], file: fset.File(file.Pos())}
	r.insert(file.Name.End(), "; import %q", tracePath)
	ast.PreorderStack(file, nil, r.visit)
	slices.SortStableFunc(r.edits, func(a, b edit) int { return cmp.Compare(a.pos, b.pos) })

	var b strings.Builder
	b.WriteString(r.text(file.FileStart, file.FileEnd))
	b.WriteString("\nvar _ trace.Pos\n\nfunc init() {\n")
	for _, fn := range r.roots {
		name, expr := r.root(fn)
		fmt.Fprintf(&b, "trace.Register(%d, %q, %s)\n", p.number, name, expr)
	}
	b.WriteString("}\n")
	return b.String(), nil
}

// A rewriter collects the edits that turn one file into its twin.
// No edit adds a line, so the compiler's messages fit the listing.
type rewriter struct {
	pkg, src string
	file     *token.File
	edits    []edit
	roots    []ast.Node // functions to call directly
}

type edit struct {
	pos, end token.Pos
	text     string
}

func (r *rewriter) replace(pos, end token.Pos, format string, args ...any) {
	r.edits = append(r.edits, edit{pos, end, fmt.Sprintf(format, args...)})
}

func (r *rewriter) insert(pos token.Pos, format string, args ...any) {
	r.replace(pos, pos, format, args...)
}

// text returns the source in [pos, end) with its edits, which must be sorted.
func (r *rewriter) text(pos, end token.Pos) string {
	var b strings.Builder
	for _, e := range r.edits {
		if pos <= e.pos && e.pos < end {
			b.WriteString(r.src[r.file.Offset(pos):r.file.Offset(e.pos)])
			b.WriteString(e.text)
			pos = e.end
		}
	}
	b.WriteString(r.src[r.file.Offset(pos):r.file.Offset(end)])
	return b.String()
}

func (r *rewriter) visit(n ast.Node, stack []ast.Node) bool {
	switch n := n.(type) {
	case *ast.ImportSpec:
		for _, imp := range imports {
			if imp.traced && n.Path.Value == strconv.Quote(imp.path) {
				r.replace(n.Pos(), n.End(), "%s %q", imp.name, tracePath)
			}
		}
	case *ast.FuncDecl:
		r.function(n.Type, n.Body, n.Name.Name == "Reconcile")
		r.roots = append(r.roots, n)
	case *ast.FuncLit:
		if returnsResult(n.Type) {
			r.function(n.Type, n.Body, false)
			r.roots = append(r.roots, n)
		} else if isCallback(n, stack[len(stack)-1]) {
			r.function(n.Type, n.Body, false)
		}
	case *ast.BinaryExpr:
		if types.ExprString(n.Y) == "nil" {
			r.insert(n.X.Pos(), "trace.Tested(")
			r.insert(n.X.End(), ")")
		}
	case *ast.CaseClause: // stands in a block, but nothing may precede it
	case ast.Stmt:
		switch stack[len(stack)-1].(type) {
		case *ast.BlockStmt, *ast.CaseClause:
			r.statement(n, stack)
		}
	}
	return true
}

// function gives a function its own frame, naming its results if need be.
func (r *rewriter) function(typ *ast.FuncType, body *ast.BlockStmt, reconcile bool) {
	var addresses []string
	if results := typ.Results; results != nil {
		var fields []string
		for i, field := range results.List {
			name := fmt.Sprint("result", i)
			if field.Names != nil {
				name = field.Names[0].Name
			}
			fields = append(fields, name+" "+types.ExprString(field.Type))
			addresses = append(addresses, "&"+name)
		}
		r.replace(results.Pos(), results.End(), "(%s)", strings.Join(fields, ", "))
	}
	r.insert(body.Lbrace+1, "trace.Enter(%q, %d, %d, %t, %s); defer trace.Exit();",
		r.pkg, r.file.Line(body.Lbrace), r.file.Line(body.Rbrace), reconcile, strings.Join(addresses, ", "))
	if !reconcile {
		for _, field := range typ.Params.List {
			for _, name := range field.Names {
				r.insert(body.Lbrace+1, "trace.Param(&%s);", name)
			}
		}
	}
}

func (r *rewriter) statement(stmt ast.Stmt, stack []ast.Node) {
	at := fmt.Sprintf("trace.At(%d, trace.%s);", r.file.Line(stmt.Pos()), source(stmt, stack))
	switch stmt := stmt.(type) {
	case *ast.DeferStmt:
		r.replace(stmt.Pos(), stmt.Call.Pos(), "defer func() { trace.Returned(); %s", at)
		r.insert(stmt.End(), "}()")
		return
	case *ast.GoStmt: // runs at once: nobody can see its Result either way
		r.replace(stmt.Pos(), stmt.Call.Pos(), "%s", at)
		return
	case *ast.ExprStmt:
		if strings.HasPrefix(types.ExprString(stmt.X), "panic(") {
			at += "trace.Panicking();"
		}
	case *ast.AssignStmt:
		r.assignment(stmt)
	}
	r.insert(stmt.Pos(), "%s", at)
}

// assignment reports the writes that make, clear or store a requeue.
func (r *rewriter) assignment(stmt *ast.AssignStmt) {
	lhs, rhs := types.ExprString(stmt.Lhs[0]), types.ExprString(stmt.Rhs[0])
	variable, isDelay := strings.CutSuffix(lhs, ".RequeueAfter")
	switch {
	case lhs == "env.State.Last":
		r.insert(stmt.End(), "; trace.Stored()")
	case isDelay && rhs == "0":
		r.insert(stmt.End(), "; trace.Cleared(&%s)", variable)
	case isDelay, strings.HasPrefix(rhs, "reconcile.Result{"):
		r.insert(stmt.End(), "; trace.Assigned(&%s)", variable)
	case strings.HasPrefix(rhs, "&reconcile.Result{"):
		r.insert(stmt.End(), "; trace.Assigned(%s)", variable)
	}
}

// source names the trace.Source of a requeue that a call in stmt returns.
func source(stmt ast.Stmt, stack []ast.Node) string {
	switch stmt := stmt.(type) {
	case *ast.ExprStmt, *ast.DeferStmt, *ast.GoStmt:
		return "Unbound"
	case *ast.IfStmt:
		return source(stmt.Init, stack)
	case *ast.AssignStmt:
		if types.ExprString(stmt.Lhs[0]) == "_" {
			return "Unbound"
		}
		for i, n := range stack {
			if lit, ok := n.(*ast.FuncLit); ok && isCallback(lit, stack[i-1]) && stmt.Tok == token.ASSIGN {
				return "Captured"
			}
		}
	}
	return "Bound"
}

func returnsResult(typ *ast.FuncType) bool {
	return typ.Results != nil && strings.HasSuffix(types.ExprString(typ.Results.List[0].Type), "reconcile.Result")
}

func isCallback(lit *ast.FuncLit, parent ast.Node) bool {
	call, ok := parent.(*ast.CallExpr)
	return ok && call.Fun != lit
}

// root returns the name of a function, and an expression for it.
func (r *rewriter) root(fn ast.Node) (name, expr string) {
	decl, ok := fn.(*ast.FuncDecl)
	switch {
	case !ok:
		return fmt.Sprintf("the closure at %s:%d", r.pkg, r.file.Line(fn.Pos())), r.text(fn.Pos(), fn.End())
	case decl.Recv != nil:
		return decl.Name.Name, fmt.Sprintf("(%s).%s", types.ExprString(decl.Recv.List[0].Type), decl.Name)
	}
	return decl.Name.Name, decl.Name.Name
}
