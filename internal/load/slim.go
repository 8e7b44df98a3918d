package load

import (
	"go/ast"
	"slices"
)

// slim removes from the stripped files of a dependency that is not analysed what no importer can
// see: the names of parameters, and the unexported functions that no declaration mentions.
// The scopes of those names would be a third of the heap.
func slim(files []*ast.File) {
	mentioned := make(map[string]bool)
	for _, file := range files {
		for _, decl := range file.Decls {
			_, isFunc := decl.(*ast.FuncDecl)
			if isFunc {
				unname(decl.(*ast.FuncDecl).Recv)
			}
			for n := range ast.Preorder(decl) {
				switch n := n.(type) {
				case *ast.FuncType:
					unname(n.Params)
					unname(n.Results)
				case *ast.Ident:
					if !isFunc && !n.IsExported() {
						mentioned[n.Name] = true
					}
				}
			}
		}
	}
	for _, file := range files {
		file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
			fn, ok := decl.(*ast.FuncDecl)
			return ok && fn.Recv == nil && !fn.Name.IsExported() && !mentioned[fn.Name.Name]
		})
	}
}

func unname(fields *ast.FieldList) {
	if fields != nil {
		for _, field := range fields.List {
			for _, name := range field.Names {
				name.Name = "_"
			}
		}
	}
}
