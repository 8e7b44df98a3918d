package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/atomicfile"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/report/baseline"
)

// readBaseline returns the baseline that -baseline names, or nil if there is no such flag.
func (in *invocation) readBaseline() (*baseline.Baseline, error) {
	if in.baseline == "" {
		return nil, nil
	}
	name := in.file(in.baseline)
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such baseline; make one with -write-baseline", name)
	} else if err != nil {
		return nil, err
	}
	b, err := baseline.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return b, nil
}

// subtract drops the findings that b accepts.
func (out *outcome) subtract(b *baseline.Baseline) {
	fresh, stale := b.Filter(out.findings)
	out.findings, out.accepted = fresh, len(out.findings)-len(fresh)
	for _, key := range stale {
		// This run says nothing about other packages and rules.
		if out.checked[key.Package] && slices.ContainsFunc(out.rules, func(r report.Rule) bool { return r.Name == key.Rule }) {
			out.stale++
		}
	}
}

func (in *invocation) saveBaseline(out *outcome) error {
	name := in.file(in.writeBaseline)
	if out.failed() {
		return fmt.Errorf("%s is not written, because some packages could not be checked", name)
	}
	if err := atomicfile.Write(name, baseline.New(out.findings).Bytes(), 0o666); err != nil {
		return err
	}
	notef(in.stderr, "recorded %s in %s", count(len(out.findings), "finding", "findings"), name)
	return nil
}
