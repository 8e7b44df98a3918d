package conduct

import (
	"cmp"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A Key says where the name of an object comes from.
type Key struct {
	From   Source
	Spec   string // the kind whose spec it is in, for FromSpec
	Params uint64 // a bit for each parameter that it also comes from
}

// A Source is a set of places that a name may come from.
type Source uint8

const (
	FromRequest     Source = 1 << iota // the whole of it
	FromRequestName                    // its name, maybe with something added
	FromSpec
	FromOwner // an owner reference
	FromElsewhere
)

// IsRequest reports whether k is taken from the request alone.
func (k Key) IsRequest() bool { return k.From != 0 && k.From&^(FromRequest|FromRequestName) == 0 }

// IsInSpecOf reports whether k is in the spec of an object of kind.
func (k Key) IsInSpecOf(kind string) bool {
	return k.From&FromOwner == 0 && model.SameKind(k.Spec, kind)
}

func (k Key) with(inputs []Input) Key {
	for _, in := range inputs {
		switch {
		case in.Leaf == "Namespace":
		case in.Class == request && in.Leaf == "Name":
			k.From |= FromRequestName
		case in.Class == request:
			k.From |= FromRequest
		case in.Field == "OwnerReferences":
			k.From |= FromOwner
		case in.Field == "Spec" && in.Kind != "":
			k.From, k.Spec = k.From|FromSpec, cmp.Or(k.Spec, in.Kind)
		case in.Param > 0:
			k.Params |= 1 << in.Param
		default:
			k.From |= FromElsewhere
		}
	}
	return k
}

// bindKey returns what the key of a callee is at the call.
func (f *function) bindKey(k Key, call *ssa.CallCommon, callee trace.Callee) Key {
	bound := Key{From: k.From, Spec: k.Spec}
	for param := 1; k.Params>>param != 0; param++ {
		if k.Params>>param&1 != 0 {
			bound = bound.with(f.bind(Input{Param: param}, call, callee))
		}
	}
	return bound
}
