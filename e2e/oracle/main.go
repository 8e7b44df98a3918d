// The oracle command checks the three requeue rules against execution.
//
// It generates random reconcilers, runs each function of each on every input,
// and records which requeues are dropped or returned beside an error. The
// linter must report exactly those, apart from the cases in [silentCase].
// The oracle shares no code with the linter, and knows only its JSON output.
//
// Usage, in the e2e directory:
//
//	go run ./oracle [-programs N] [-seed S] [-binary PATH]
//	go run ./oracle -seed S -program K    # show and check one program
//
// It exits with 1 on a disagreement, and with 2 if it could not check.
//
// A program goes through these steps:
//
//	generate.go   writes it, by the grammar in statement.go, call.go,
//	              return.go, closure.go, expression.go and utility.go
//	twin.go       adds calls to package trace
//	workspace.go  builds and runs a batch of such twins
//	expect.go     turns what they recorded into faults, some of them silent
//	lint.go       runs the linter on the originals
//	compare.go    holds the findings against the faults
package main

import (
	"flag"
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("oracle: ")

	o := new(oracle)
	flag.StringVar(&o.binary, "binary", "", "`path` of the linter (default: build it)")
	flag.Uint64Var(&o.seed, "seed", 1, "seed of the generator")
	flag.IntVar(&o.programs, "programs", 300, "number of programs to check")
	flag.IntVar(&o.only, "program", 0, "show and check only the program with this `number`")
	flag.IntVar(&o.show, "show", 3, "number of failing programs to print in full")
	flag.Parse()
	if flag.NArg() > 0 || o.programs < 1 || o.only < 0 {
		flag.Usage()
		os.Exit(2)
	}

	if err := o.run(); err != nil {
		log.Print(err)
		os.Exit(2)
	}
	o.summarize()
	if o.failed > 0 {
		os.Exit(1)
	}
}
