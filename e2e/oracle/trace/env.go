package trace

import "fmt"

// An input is one answer of the outside world.
type input struct {
	pos      Pos
	question string
	answer   int // in [0, options)
	options  int
}

func (in input) String() string {
	var answer any = in.answer
	if in.options == 2 {
		answer = in.answer == 1
	}
	return fmt.Sprintf("%s:%d: %s: %v", in.pos.Package, in.pos.Line, in.question, answer)
}

// A tape holds the inputs of a run. It grows when the run reads past its end.
type tape struct {
	inputs []input
	read   int
}

// advance rewinds the tape and changes it to the next in depth-first order.
// It reports whether there is one.
func (t *tape) advance() bool {
	t.read = 0
	for i := len(t.inputs) - 1; i >= 0; i-- {
		if in := &t.inputs[i]; in.answer+1 < in.options {
			in.answer++
			t.inputs = t.inputs[:i+1]
			return true
		}
	}
	return false
}

// ask reads the next input of the current run.
func ask(question string, options int) int {
	t := &run.tape
	if t.read == len(t.inputs) {
		t.inputs = append(t.inputs, input{pos: run.frame.pos(), question: question, options: options})
	}
	t.read++
	return t.inputs[t.read-1].answer
}

// Flip is a condition.
func Flip() bool { return ask("Flip", 2) == 1 }

// Pick is the tag of a switch.
func Pick() int { return ask("Pick", 3) }

// Items is what a loop ranges over.
func Items() []int {
	run.looped = true
	return make([]int, ask("number of Items", run.turns+1))
}

// Err is an operation that may fail.
func Err() error {
	if ask("Err fails", 2) == 1 {
		return &failure{opaque: true}
	}
	return nil
}

// Run calls a callback.
func Run(f func()) { f() }

// State gives a Result a field to escape into.
var State struct{ Last any }

// Print stands in for log.Print.
func Print(...any) {}
