package load

import (
	"bytes"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/gcexportdata"
)

// Export data describes one package, and the named types that it mentions. To
// describe many at once, we make up a package with a stand-in for each of their
// exported objects, called "X:path:name". No import path holds a colon.
const standInPackage = ":bundle"

// exportAll returns export data for all of the packages, whose paths must differ.
func exportAll(fset *token.FileSet, packages []*types.Package) ([]byte, error) {
	all := types.NewPackage(standInPackage, "bundle")
	for _, pkg := range packages {
		if pkg == types.Unsafe {
			continue
		}
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				all.Scope().Insert(rename(pkg.Scope().Lookup(name), all, "X:"+pkg.Path()+":"+name))
			}
		}
	}
	var buf bytes.Buffer
	err := gcexportdata.Write(&buf, fset, all)
	return buf.Bytes(), err
}

// importAll reads the result of exportAll. It completes the wanted
// packages, and adds to the others the types that are mentioned.
func importAll(fset *token.FileSet, data []byte, packages map[string]*types.Package, wanted []string) error {
	all, err := gcexportdata.Read(bytes.NewReader(data), fset, packages, standInPackage)
	if err != nil {
		return err
	}
	open := make(map[string]*types.Package)
	for _, path := range wanted {
		if pkg := packages[path]; !pkg.Complete() {
			open[path] = pkg
		}
	}
	for _, standIn := range all.Scope().Names() {
		path, name, _ := strings.Cut(strings.TrimPrefix(standIn, "X:"), ":")
		// A type is there already, for its stand-in mentions it.
		if pkg := open[path]; pkg != nil && pkg.Scope().Lookup(name) == nil {
			pkg.Scope().Insert(rename(all.Scope().Lookup(standIn), pkg, name))
		}
	}
	for _, pkg := range open {
		pkg.MarkComplete()
	}
	return nil
}

// rename returns an object like obj in another package.
// For a type, that is a variable of the type.
func rename(obj types.Object, pkg *types.Package, name string) types.Object {
	switch obj := obj.(type) {
	case *types.Const:
		return types.NewConst(obj.Pos(), pkg, name, obj.Type(), obj.Val())
	case *types.Func:
		return types.NewFunc(obj.Pos(), pkg, name, obj.Signature())
	}
	return types.NewVar(obj.Pos(), pkg, name, obj.Type())
}
