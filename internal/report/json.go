package report

import "io"

// jsonVersion changes when a field goes or changes its meaning, not when one is added.
const jsonVersion = 1

type jsonReport struct {
	Version  int           `json:"version"`
	Findings []jsonFinding `json:"findings"`
	Skipped  []jsonSkip    `json:"skipped,omitempty"`
}

type jsonSkip struct {
	Level    string `json:"level"`
	Message  string `json:"message"`
	Package  string `json:"package,omitempty"`
	Function string `json:"function,omitempty"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
}

type jsonFinding struct {
	Rule      string     `json:"rule"`
	File      string     `json:"file"`
	Line      int        `json:"line"`
	Column    int        `json:"column"`
	EndLine   int        `json:"endLine"`
	EndColumn int        `json:"endColumn"`
	Package   string     `json:"package"`
	Function  string     `json:"function"`
	Callee    string     `json:"callee"`
	Message   string     `json:"message"`
	Impact    string     `json:"impact"`
	Fixable   bool       `json:"fixable"`
	Path      []jsonStep `json:"path"`
}

type jsonStep struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	External bool   `json:"external"`
	Message  string `json:"message"`
}

// JSON writes one object with the format's version, the findings and what was skipped.
func (r *Report) JSON(w io.Writer) error {
	out := jsonReport{Version: jsonVersion, Findings: []jsonFinding{}}
	for _, f := range r.Findings {
		steps := []jsonStep{}
		for _, s := range f.Path {
			steps = append(steps, jsonStep{
				File:     r.Paths.qualified(s.Pos.File),
				Line:     s.Pos.Line,
				Column:   column(s.Pos),
				External: r.Paths.external(s.Pos.File),
				Message:  s.Message,
			})
		}
		out.Findings = append(out.Findings, jsonFinding{
			Rule:      f.Rule,
			File:      r.Paths.Rel(f.Pos.File),
			Line:      f.Pos.Line,
			Column:    column(f.Pos),
			EndLine:   f.EndOrPos().Line,
			EndColumn: column(f.EndOrPos()),
			Package:   f.Package,
			Function:  f.Function,
			Callee:    f.Callee,
			Message:   f.Message,
			Impact:    f.Impact.String(),
			Fixable:   f.Fix != nil,
			Path:      steps,
		})
	}
	for _, s := range r.Skipped {
		skip := jsonSkip{Level: skipLevel(s), Message: s.Message, Package: s.Package, Function: s.Function}
		if s.Pos.IsValid() {
			skip.File, skip.Line = r.Paths.qualified(s.Pos.File), s.Pos.Line
		}
		out.Skipped = append(out.Skipped, skip)
	}
	return writeJSON(w, out)
}
