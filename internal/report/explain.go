package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// Explanations say what some functions can return.
type Explanations struct {
	List  []summary.Explanation
	Paths *Paths
}

// Text writes a table of outcomes for each function.
func (x Explanations) Text(w io.Writer) error {
	var out strings.Builder
	for i, e := range x.List {
		if i > 0 {
			out.WriteByte('\n')
		}
		x.writeContract(&out, e)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// condition says when the return at pos is reached.
func condition(e summary.Explanation, pos finding.Position) string {
	switch {
	case e.Conditions[pos] != "":
		return "if " + e.Conditions[pos]
	case len(e.Conditions) == 1:
		return "always"
	}
	return "otherwise"
}

func (x Explanations) writeContract(out *strings.Builder, e summary.Explanation) {
	fmt.Fprintf(out, "%s.%s (%s)\n", e.Package, e.Name, x.place(e.At))
	switch {
	case !e.Known:
		out.WriteString("    nothing to show: it has no Result or error, or could not be analysed\n")
		return
	case len(e.Rows) == 0:
		out.WriteString("    does not return\n")
		return
	}
	resultWidth, errorWidth, pair := 0, 0, summary.NoPair
	for _, row := range e.Rows {
		resultWidth, errorWidth, pair = max(resultWidth, len(row.Result)), max(errorWidth, len(row.Error)), max(pair, row.Pair)
	}
	for _, row := range e.Rows {
		detail := strings.TrimSpace(row.Notes + " " + x.returns(row.Returns))
		line := fmt.Sprintf("%-*s   %-*s   %s", resultWidth, row.Result, errorWidth, row.Error, detail)
		fmt.Fprintf(out, "    %s\n", cmp.Or(strings.TrimSpace(line), "returns"))
		for _, at := range row.Returns {
			fmt.Fprintf(out, "        line %d: %s\n", at.Line, Printable(condition(e, at)))
		}
		for _, made := range row.Made {
			fmt.Fprintf(out, "        %s\n", x.source(row.Fields, made))
		}
	}
	if resultWidth > 0 && errorWidth > 0 && !e.Rows[0].Carried {
		fmt.Fprintf(out, "    %s\n", describePairs(pair, e.Rows))
	}
}

func describePairs(pair summary.PairKind, rows []summary.Row) string {
	switch {
	case pair == summary.PossiblePair:
		return "may return a requeue beside an error that is possibly non-nil"
	case pair != summary.NoPair:
		return "can return a requeue beside an error"
	case slices.ContainsFunc(rows, summary.Row.MayPair):
		return "a requeue beside an error is not ruled out: it depends on values from outside the function"
	}
	return "never a requeue beside an error"
}

func (x Explanations) returns(sites []finding.Position) string {
	if len(sites) == 0 {
		return ""
	}
	places := []string{x.place(sites[0])}
	for _, site := range sites[1:] {
		places = append(places, strconv.Itoa(site.Line))
	}
	return "at " + strings.Join(places, ", ")
}

func (x Explanations) source(fields string, made summary.Source) string {
	if !made.At.IsValid() {
		return "whatever " + made.Func + " returns, going by its signature"
	}
	text := strings.TrimSpace(cmp.Or(fields, "a requeue")+" "+made.Delay) + ", " + x.place(made.At)
	if made.Via != "" {
		text += " in " + made.Func
		if !strings.HasSuffix(made.Func, made.Via) {
			text += ", through " + made.Via
		}
	}
	return text
}

func (x Explanations) place(site finding.Position) string {
	return fmt.Sprintf("%s:%d", x.Paths.Short(site.File), site.Line)
}
