package cli

import (
	"fmt"
	"os"

	"github.com/reconcilelint/reconcilelint/internal/atomicfile"
	"github.com/reconcilelint/reconcilelint/internal/lint"
	"github.com/reconcilelint/reconcilelint/internal/report/baseline"
)

func (in *invocation) saveBaseline(out *lint.Outcome) (err error) {
	name := in.file(in.writeBaseline)
	if out.Incomplete() {
		return fmt.Errorf("%s is not written, because some packages could not be checked", name)
	}
	if data := baseline.New(out.Findings, out.Sources).Bytes(); in.writeBaseline == "-" || in.isStdout(name) {
		name = "standard output"
		_, err = in.stdout.Write(data)
	} else {
		err = atomicfile.Write(name, data, 0o666)
	}
	if err == nil {
		notef(in.stderr, "recorded %s in %s", count(len(out.Findings), "finding", "findings"), name)
	}
	return err
}

// isStdout reports whether name is the file that standard output goes to.
func (in *invocation) isStdout(name string) bool {
	f, ok := in.stdout.(*os.File)
	if !ok {
		return false
	}
	a, errA := f.Stat()
	b, errB := os.Stat(name)
	return errA == nil && errB == nil && os.SameFile(a, b)
}
