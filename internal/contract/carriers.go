package contract

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/carrier"
	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// carried is the fact of a type that is a carrier.
type carried struct {
	Carrier    domain.Carrier
	Conversion summary.Conversion
	Converted  bool // it has a conversion, if only one that never returns
}

func (*carried) AFact() {}

// findCarriers must run before any type is laid out.
func (c *checker) findCarriers() {
	// Only some hosts see the test files.
	files := slices.DeleteFunc(slices.Clone(c.pass.Files), func(file *ast.File) bool {
		return strings.HasSuffix(c.pass.Fset.File(file.FileStart).Name(), "_test.go")
	})
	c.own = carrier.Find(c.pass.Pkg, c.pass.TypesInfo, files)
	for name, t := range c.own.Types {
		fact := &carried{Carrier: t.Carrier, Converted: t.Converter != nil || t.Asking != nil}
		if t.Converter != nil {
			fact.Conversion = summary.UnknownConversion() // until it has been walked
		} else if t.Asking != nil {
			fact.Conversion = summary.EnumConversion(valuesOf(t.Asking), valuesOf(t.Others))
		}
		c.carriers[name] = fact
	}
}

func valuesOf(constants []*types.Const) []domain.Value {
	var values []domain.Value
	for _, k := range constants {
		values = append(values, domain.Constant(k.Val()))
	}
	return values
}

func (c *checker) carried(name *types.TypeName) *carried {
	fact, ok := c.carriers[name]
	if !ok && name != nil && name.Pkg() != nil && name.Pkg() != c.pass.Pkg {
		if fact = new(carried); !c.pass.ImportObjectFact(name, fact) {
			fact = nil
		}
		c.carriers[name] = fact
	}
	return fact
}

// Carrier implements domain.Carriers.
func (c *checker) Carrier(name *types.TypeName) *domain.Carrier {
	if fact := c.carried(name); fact != nil {
		return &fact.Carrier
	}
	return nil
}

// IsDelay implements domain.Carriers.
func (c *checker) IsDelay(result *types.Var) bool { return c.own.Delays[result] }

// conversion returns what the values of t, or those that it points to, become.
func (c *checker) conversion(t types.Type) (summary.Conversion, bool) {
	if fact := c.carried(model.TypeNameOf(t)); fact != nil {
		return fact.Conversion, fact.Converted
	}
	return nil, false
}

// definesCarrier reports whether fn, which may be nil, says what the values of a carrier mean.
func (c *checker) definesCarrier(fn *types.Func) bool {
	for _, t := range c.own.Types {
		if fn != nil && (t.Converter == fn || slices.Contains(t.Implementations, model.ReceiverType(fn))) {
			return true
		}
	}
	return false
}

// publishCarriers works out the conversions, and the methods of the interfaces, once their code is walked.
func (c *checker) publishCarriers() {
	for name, t := range c.own.Types {
		if t.Converter != nil && t.Implementations == nil {
			offset := 0
			if t.Param == 0 && t.Converter.Signature().Recv() != nil {
				_, offset = c.method(name.Type(), t.Converter)
			}
			contract := c.summary(trace.Callee{Func: t.Converter}).Contract
			c.carriers[name].Conversion = summary.ConversionOf(c.pkg.Shape(t.Converter.Signature()), contract, t.Param, offset)
		}
		c.pass.ExportObjectFact(name, c.carriers[name])
	}
	for name, t := range c.own.Types {
		if iface, ok := name.Type().Underlying().(*types.Interface); ok {
			for method := range iface.ExplicitMethods() {
				c.summary(trace.Callee{Func: method}).Contract = c.dispatch(t, method)
			}
		}
	}
}

// dispatch returns the contract of a method of the interface t.
func (c *checker) dispatch(t *carrier.Type, method *types.Func) *summary.Contract {
	shape := c.pkg.Shape(method.Signature())
	if method == t.Converter {
		return summary.Converter(shape)
	}
	var impls []summary.Implementation
	for _, impl := range t.Implementations {
		fn, offset := c.method(impl, method)
		conversion, _ := c.conversion(impl)
		impls = append(impls, summary.Implementation{
			Tag: domain.Tag(impl), Conversion: conversion, Offset: offset,
			Shape: c.pkg.Shape(fn.Signature()), Contract: c.summary(trace.Callee{Func: fn}).Contract,
		})
	}
	return summary.Dispatch(shape, impls)
}

// method returns the method of t that is named like another, and where its receiver lies among the leaves of t.
func (c *checker) method(t types.Type, like *types.Func) (*types.Func, int) {
	obj, path, _ := types.LookupFieldOrMethod(t, true, like.Pkg(), like.Name())
	offset := 0
	for _, i := range path[:len(path)-1] {
		s, ok := t.Underlying().(*types.Struct)
		if !ok {
			break
		}
		at, _ := c.pkg.Span(t, i)
		offset, t = offset+at, s.Field(i).Type()
	}
	return obj.(*types.Func), offset
}
