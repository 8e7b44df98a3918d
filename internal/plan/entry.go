package plan

import (
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// An Entry says that a framework other than controller-runtime calls a function.
type Entry struct {
	Framework *model.Framework
	Pos       token.Pos // of the function, or of the call that registers it
}

// FindEntries notes the entries among funcs, which are all the package's code.
func (pkg *Package) FindEntries(funcs []*ssa.Function) {
	pkg.Entries = make(map[trace.Callee]Entry)
	for _, fn := range funcs {
		if trace.InTest(fn) {
			continue
		}
		if callee := trace.CalleeOf(fn); callee.Func != nil && model.CallerOf(callee.Func) != nil {
			pkg.Entries[callee] = Entry{model.CallerOf(callee.Func), fn.Pos()}
		}
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				if call, ok := instr.(*ssa.Call); ok {
					pkg.noteRegistered(call)
				}
			}
		}
	}
}

func (pkg *Package) noteRegistered(call *ssa.Call) {
	args := call.Call.Args
	if len(args) == 0 || trace.Named(&call.Call) == nil {
		return
	}
	if framework := model.Registers(trace.Named(&call.Call)); framework != nil {
		for _, callee := range pkg.Calls.Func(args[len(args)-1]).Funcs {
			pkg.Entries[callee] = Entry{framework, call.Pos()}
		}
	}
}
