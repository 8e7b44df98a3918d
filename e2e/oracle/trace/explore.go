package trace

import (
	"encoding/gob"
	"io"
	"reflect"
	"time"
)

// maxRuns bounds the runs of one program.
const maxRuns = 4000

// A root is a way into a program.
type root struct {
	name string
	fn   reflect.Value
}

// programs holds the roots of each program, by its number.
var programs = make(map[int][]root)

// Register adds the function fn to the roots of a program.
func Register(program int, name string, fn any) {
	programs[program] = append(programs[program], root{name, reflect.ValueOf(fn)})
}

// run is the state of the current exploration.
var run exploration

type exploration struct {
	turns     int  // the most that a loop takes
	looped    bool // some run has met a loop
	witnesses []Witness
	index     map[Event]int // into witnesses

	root      string
	tape      tape
	frame     *frame
	panicking bool
}

// Main explores every program and writes a map[int]Record as a gob.
func Main(w io.Writer) error {
	records := make(map[int]Record)
	for number, roots := range programs {
		rec := explore(roots, 2)
		// A third turn rarely shows more, so take it only where it is cheap.
		if run.looped && rec.Runs < maxRuns/4 {
			if longer := explore(roots, 3); !longer.TooBig {
				rec = longer
			}
		}
		records[number] = rec
	}
	return gob.NewEncoder(w).Encode(records)
}

// explore calls each root with every tape.
func explore(roots []root, turns int) Record {
	run = exploration{turns: turns, index: make(map[Event]int)}
	runs := 0
	for _, r := range roots {
		run.root, run.tape = r.name, tape{}
		for more := true; more; more = run.tape.advance() {
			if runs++; runs > maxRuns {
				return Record{Runs: runs, TooBig: true}
			}
			r.runOnce()
		}
	}
	return Record{Runs: runs, Witnesses: run.witnesses}
}

// runOnce calls r. Its Result and error arguments are inputs; any others are zero.
func (r root) runOnce() {
	run.frame, run.panicking = &frame{fn: Func{Pos: Pos{Package: "arguments"}}}, false
	defer func() {
		if run.panicking { // any other panic is a fault of the oracle
			_ = recover()
		}
	}()
	var args []reflect.Value
	for param := range r.fn.Type().Ins() {
		arg := reflect.New(param)
		switch arg := arg.Interface().(type) {
		case *Result:
			*arg = [...]Result{{}, {Requeue: true}, {RequeueAfter: time.Second}}[ask("Result (empty, Requeue, RequeueAfter)", 3)]
		case *error:
			*arg = Err()
		}
		args = append(args, arg.Elem())
	}
	r.fn.Call(args)
}

// record notes e, with the inputs so far unless fewer have shown it.
func record(e Event) {
	inputs := run.tape.inputs[:run.tape.read]
	i, seen := run.index[e]
	if !seen {
		i = len(run.witnesses)
		run.index[e] = i
		run.witnesses = append(run.witnesses, Witness{})
	} else if len(run.witnesses[i].Inputs) <= len(inputs) {
		return
	}
	w := Witness{Event: e, Root: run.root}
	for _, in := range inputs {
		w.Inputs = append(w.Inputs, in.String())
	}
	run.witnesses[i] = w
}
