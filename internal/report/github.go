package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

// GitHub writes one workflow command per finding, which GitHub Actions shows
// beside the code. It looks files up from the root of the repository.
func (r *Report) GitHub(w io.Writer) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")

	out := bufio.NewWriter(w)
	for _, f := range r.Findings {
		e := f.EndOrPos()
		fmt.Fprintf(out, "::%s file=%s,line=%d,endLine=%d", level(f.Impact, "notice"), property.Replace(r.Paths.fromRoot(f.Pos.File)), f.Pos.Line, e.Line)
		if e.Line == f.Pos.Line { // columns are refused on a range of lines
			fmt.Fprintf(out, ",col=%d,endColumn=%d", column(f.Pos), column(e))
		}
		lines := []string{Printable(f.Message)}
		for _, step := range f.Path {
			lines = append(lines, Printable(r.place(step)+" "+step.Message))
		}
		fmt.Fprintf(out, ",title=reconcilelint (%s)::%s\n", f.Rule, data.Replace(strings.Join(lines, "\n")))
	}
	for _, s := range r.Skipped {
		place := ""
		if s.Pos.IsValid() && !r.Paths.external(s.Pos.File) {
			place = fmt.Sprintf("file=%s,line=%d,", property.Replace(r.Paths.fromRoot(s.Pos.File)), s.Pos.Line)
		}
		fmt.Fprintf(out, "::%s %stitle=reconcilelint (not checked)::%s\n", skipLevel(s), place, data.Replace(Printable(s.Message)))
	}
	return out.Flush()
}
