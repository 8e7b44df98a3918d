package load

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"go/types"
	"io"
	"reflect"

	"golang.org/x/tools/go/analysis"
)

// A factSet holds the facts of one package that its importers can see.
//
// They are filed by name, which is the same whether an object comes from
// source or from export data, and needs no types at all until it is looked up.
type factSet map[factKey]analysis.Fact

type factKey struct {
	Object string // "F", "T.M", or "" for the package
	Type   string
}

func keyOf(object string, fact analysis.Fact) factKey {
	t := reflect.TypeOf(fact).Elem()
	return factKey{object, t.PkgPath() + "." + t.Name()}
}

// objectName names a package-level object or a method of a package-level type.
// Facts about other objects stay in their package.
func objectName(obj types.Object) (string, bool) {
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil {
		t := types.Unalias(fn.Signature().Recv().Type())
		if ptr, ok := t.(*types.Pointer); ok {
			t = types.Unalias(ptr.Elem())
		}
		named, ok := t.(*types.Named)
		if !ok {
			return "", false
		}
		recv, ok := objectName(named.Obj())
		return recv + "." + fn.Name(), ok
	}
	return obj.Name(), obj.Pkg().Scope().Lookup(obj.Name()) == obj
}

// encode writes keys and facts in turn, which spares registering types with gob.
func (s factSet) encode() ([]byte, error) {
	var buf bytes.Buffer
	enc := gob.NewEncoder(&buf)
	for key, fact := range s {
		if err := enc.Encode(key); err != nil {
			return nil, err
		}
		if err := enc.Encode(fact); err != nil {
			return nil, err
		}
	}
	return buf.Bytes(), nil
}

func decodeFacts(data []byte, analyzers []*analysis.Analyzer) (factSet, error) {
	factTypes := make(map[string]reflect.Type)
	for _, a := range withRequirements(analyzers) {
		for _, fact := range a.FactTypes {
			factTypes[keyOf("", fact).Type] = reflect.TypeOf(fact).Elem()
		}
	}
	s := make(factSet)
	for dec := gob.NewDecoder(bytes.NewReader(data)); ; {
		var key factKey
		if err := dec.Decode(&key); errors.Is(err, io.EOF) {
			return s, nil
		} else if err != nil {
			return nil, err
		}
		t, ok := factTypes[key.Type]
		if !ok {
			return nil, fmt.Errorf("no analyzer declares the fact type %s", key.Type)
		}
		s[key] = reflect.New(t).Interface().(analysis.Fact)
		if err := dec.Decode(s[key]); err != nil {
			return nil, err
		}
	}
}

// passFacts implements the fact methods of the passes over one package.
type passFacts struct {
	snapshot *snapshot
	pkg      *types.Package
	own      map[ownKey]analysis.Fact
	shared   factSet
}

type ownKey struct {
	obj types.Object
	typ reflect.Type
}

func newPassFacts(s *snapshot, pkg *types.Package) *passFacts {
	return &passFacts{s, pkg, make(map[ownKey]analysis.Fact), make(factSet)}
}

func (f *passFacts) exportObject(obj types.Object, fact analysis.Fact) {
	if obj.Pkg() != f.pkg {
		panic(fmt.Sprintf("fact %T exported for %v of another package", fact, obj))
	}
	f.own[ownKey{obj, reflect.TypeOf(fact)}] = fact
	if name, ok := objectName(obj); ok {
		f.shared[keyOf(name, fact)] = fact
	}
}

func (f *passFacts) exportPackage(fact analysis.Fact) {
	f.shared[keyOf("", fact)] = fact
}

func (f *passFacts) importObject(obj types.Object, ptr analysis.Fact) bool {
	switch obj.Pkg() {
	case nil:
		return false
	case f.pkg:
		return copyFact(ptr, f.own[ownKey{obj, reflect.TypeOf(ptr)}])
	}
	name, ok := objectName(obj)
	return ok && copyFact(ptr, f.of(obj.Pkg())[keyOf(name, ptr)])
}

func (f *passFacts) importPackage(pkg *types.Package, ptr analysis.Fact) bool {
	return copyFact(ptr, f.of(pkg)[keyOf("", ptr)])
}

// of returns the facts of pkg.
func (f *passFacts) of(pkg *types.Package) factSet {
	if pkg == f.pkg {
		return f.shared
	}
	owner, ok := f.snapshot.owners.Load(pkg)
	if !ok {
		return nil
	}
	s, err := owner.(*node).output.facts(f.snapshot.cfg.Analyzers)
	if err != nil {
		panic(fmt.Sprintf("decoding the facts of %s: %v", pkg.Path(), err))
	}
	return s
}

func copyFact(dst, src analysis.Fact) bool {
	if src != nil {
		reflect.ValueOf(dst).Elem().Set(reflect.ValueOf(src).Elem())
	}
	return src != nil
}
