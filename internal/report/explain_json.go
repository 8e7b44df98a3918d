package report

import (
	"io"
	"slices"
	"strings"
)

type (
	jsonExplanations struct {
		Version   int            `json:"version"`
		Functions []jsonFunction `json:"functions"`
	}
	jsonFunction struct {
		Name    string `json:"name"`
		Package string `json:"package"`
		jsonPlace
		Known    bool          `json:"known"`
		Outcomes []jsonOutcome `json:"outcomes"`
	}
	jsonOutcome struct {
		Result   string        `json:"result"`
		Error    string        `json:"error"`
		Notes    string        `json:"notes"`
		When     string        `json:"when"`
		Returns  []jsonReturn  `json:"returns"`
		Requeues []jsonRequeue `json:"requeues"`
	}
	jsonReturn struct {
		jsonPlace
		When string `json:"when"`
	}
	jsonRequeue struct {
		jsonPlace
		Function string `json:"function"`
		Delay    string `json:"delay"`
	}
)

// JSON writes one object with the format's version and the functions.
func (x Explanations) JSON(w io.Writer) error {
	out := jsonExplanations{Version: jsonVersion}
	for _, e := range x.List {
		fn := jsonFunction{e.Name, e.Path, x.Paths.jsonPlace(e.At), e.Known, []jsonOutcome{}}
		for _, row := range e.Rows {
			o := jsonOutcome{Result: row.Result, Error: row.Error, Notes: row.Notes, Returns: []jsonReturn{}, Requeues: []jsonRequeue{}}
			var conditions []string
			for _, at := range row.Returns {
				conditions = append(conditions, condition(e, at))
				o.Returns = append(o.Returns, jsonReturn{x.Paths.jsonPlace(at), condition(e, at)})
			}
			o.When = strings.Join(slices.Compact(conditions), ", or ")
			for _, made := range row.Made {
				if made.At.IsValid() {
					o.Requeues = append(o.Requeues, jsonRequeue{x.Paths.jsonPlace(made.At), made.Func, made.Delay})
				}
			}
			fn.Outcomes = append(fn.Outcomes, o)
		}
		out.Functions = append(out.Functions, fn)
	}
	return writeJSON(w, out)
}
