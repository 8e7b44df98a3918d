package report

import "io"

// jsonVersion changes when a field goes or changes its meaning, not when one is added.
const jsonVersion = 1

type jsonReport struct {
	Version  int           `json:"version"`
	Findings []jsonFinding `json:"findings"`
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

// JSON writes one object with the format's version and the findings.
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
			EndLine:   end(f).Line,
			EndColumn: column(end(f)),
			Package:   f.Package,
			Function:  f.Function,
			Callee:    f.Callee,
			Message:   f.Message,
			Impact:    f.Impact.String(),
			Fixable:   f.Fix != nil,
			Path:      steps,
		})
	}
	return writeJSON(w, out)
}
