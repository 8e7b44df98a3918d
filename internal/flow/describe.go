package flow

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A Row is an outcome in words.
type Row struct {
	Result  string // "requeue", "done", "unknown", or the parameter that is returned; "" if there is no Result
	Error   string // "" if there is no error
	Notes   string // other results, and what the outcome assumes
	Fields  string // the fields that ask for the requeue
	Made    []Source
	Returns []finding.Position
	Pair    PairKind
}

// MayPair reports whether the row leaves room for a requeue beside an error.
func (r Row) MayPair() bool { return r.Result != "done" && r.Result != "nil" && r.Error != nilError }

// Describe puts the contract of a function with signature sig into words.
func Describe(sig *types.Signature, c *Contract) []Row {
	s := NewPackage(Env{}).shape(sig)
	var names []string // of the inputs
	for i, param := range trace.Params(sig) {
		names = append(names, slices.Repeat([]string{cmp.Or(param.Name(), "_")}, len(s.params[i].deep()))...)
	}

	var rows []Row
	for _, o := range c.Outcomes {
		if o.Callback.Requeue && o.Callback.Error {
			continue // only a caller can tell whether this happens
		}
		row := Row{Notes: s.notes(&o, names), Pair: o.Pair}
		if s.hasResult() {
			row.Result, row.Fields = s.describeResult(&o, names)
		}
		if s.err >= 0 {
			row.Error = describeError(o.Outputs[s.err], names)
		}
		i := slices.IndexFunc(rows, func(r Row) bool {
			return r.Result == row.Result && r.Error == row.Error && r.Notes == row.Notes && r.Fields == row.Fields
		})
		if i < 0 {
			i, rows = len(rows), append(rows, row)
		}
		rows[i].Pair = max(rows[i].Pair, o.Pair)
		rows[i].Made = append(rows[i].Made, o.Made...)
		rows[i].Returns = append(rows[i].Returns, o.Returns...)
	}
	for i := range rows {
		r := &rows[i]
		slices.SortFunc(r.Returns, finding.Position.Compare)
		slices.SortFunc(r.Made, func(a, b Source) int { return cmp.Or(cmp.Compare(a.Via, b.Via), a.At.Compare(b.At)) })
		r.Returns, r.Made = slices.Compact(r.Returns), slices.Compact(r.Made)
	}
	slices.SortStableFunc(rows, func(a, b Row) int {
		return cmp.Or(int(bit(a.Error != nilError))-int(bit(b.Error != nilError)), cmp.Compare(a.Result, b.Result), cmp.Compare(a.Error, b.Error))
	})
	return rows
}

const nilError = "nil error"

func (s *shape) describeResult(o *Outcome, names []string) (result, fields string) {
	var asking []string
	result = "done"
	for _, i := range []int{s.requeue, s.delay} {
		switch {
		case i < 0 || o.Outputs[i].May&Positive == 0:
		case o.Outputs[i].Same > 0 && len(o.Made) == 0:
			return "as " + names[o.Outputs[i].Same-1], ""
		case o.Outputs[i].Asks():
			asking = append(asking, fieldName(s, i))
		default:
			result = "unknown"
		}
	}
	if ptr := s.pointer(); len(asking) > 0 {
		result = "requeue"
	} else if ptr >= 0 && o.Outputs[ptr].May == Zero {
		result = "nil"
	}
	return result, strings.Join(asking, " and ")
}

func describeError(err Output, names []string) string {
	switch {
	case err.Same > 0:
		return "as " + names[err.Same-1]
	case err.May == Zero:
		return nilError
	case err.May != Positive:
		return "nil or error"
	case err.has(Terminal):
		return "terminal error"
	}
	return cmp.Or(err.Sentinel(), "error")
}

func (s *shape) notes(o *Outcome, names []string) string {
	var beside, given []string
	for i, leaf := range s.outputs[:s.nResult] {
		if word := describeValue(leaf, o.output(i)); leaf.decides() && word != "" && o.Outputs[i].Same == 0 {
			beside = append(beside, word)
		}
	}
	for _, g := range o.Given {
		leaf, name := s.inputs[g.Input], names[g.Input]
		switch leaf.class {
		case requeueLeaf:
			name += "." + model.RequeueField
		case delayLeaf:
			name += "." + model.DelayField
		}
		if word := describeValue(leaf, g.Value); word != "" {
			given = append(given, name+" is "+word)
		}
	}
	var notes []string
	if beside != nil {
		notes = append(notes, "with "+strings.Join(beside, ", "))
	}
	if given != nil {
		notes = append(notes, "if "+strings.Join(given, " and "))
	}
	return strings.Join(notes, ", ")
}

// describeValue returns a word or two for v, or "" if there is nothing simple to say.
func describeValue(l leaf, v Value) string {
	words := [2]string{"0", "positive"}
	switch l.class {
	case boolLeaf, requeueLeaf:
		words = [2]string{"false", "true"}
	case errorLeaf, pointerLeaf:
		words = [2]string{"nil", "non-nil"}
	}
	switch {
	case v.Is != "" && (l.class == errorLeaf || strings.HasPrefix(v.Is, exactLabel)):
		return v.Is[strings.IndexByte(v.Is, ' ')+1:]
	case v.Is != "":
		return v.Is
	case v.May == Zero:
		return words[0]
	case v.May == Positive:
		return words[1]
	}
	return ""
}
