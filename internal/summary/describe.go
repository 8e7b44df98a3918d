package summary

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// An Explanation is the contract of a function in words.
type Explanation struct {
	Path, Package string // the import path and the name
	Name          string // "Func" or "Type.Method"
	At            finding.Position
	Known         bool // it has a contract
	Rows          []Row
	Conditions    map[finding.Position]string // of the rows' returns
}

// A Row is an outcome in words.
type Row struct {
	Result  string // "requeue", "done", "unknown", or the parameter that is returned; "" if there is no Result
	Error   string // "" if there is no error
	Notes   string // other results, and what the outcome assumes
	Fields  string // the fields that ask for the requeue
	Made    []Source
	Returns []finding.Position
	Pair    PairKind
	Carried bool // the Result is in a carrier, which makes no pair until it is converted
}

// MayPair reports whether the row leaves room for a requeue beside an error.
func (r Row) MayPair() bool {
	return !r.Carried && r.Result != "done" && r.Result != "nil" && r.Error != nilError
}

// Describe puts the contract of a function with shape s into words.
func Describe(s *domain.Shape, c *Contract) []Row {
	var names []string // of the inputs
	for i, param := range model.Params(s.Sig) {
		names = append(names, slices.Repeat([]string{cmp.Or(param.Name(), "_")}, len(s.Params[i].Deep()))...)
	}

	var rows []Row
	for _, o := range c.Outcomes {
		if o.Callback.Requeue && o.Callback.Error {
			continue // only a caller can tell whether this happens
		}
		row := Row{Notes: describeNotes(s, &o, names), Pair: o.Pair, Carried: s.In != domain.Bare}
		if s.HasResult() {
			row.Result, row.Fields = describeResult(s, &o, names)
		}
		if s.Err >= 0 {
			row.Error = describeError(o.Outputs[s.Err], names)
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

func describeResult(s *domain.Shape, o *Outcome, names []string) (result, fields string) {
	var asking []string
	result = "done"
	for i := s.From; i < s.To; i++ {
		switch {
		case !s.Outputs[i].IsRequeueField() || o.Outputs[i].May&domain.Positive == 0:
		case o.Outputs[i].Same > 0 && len(o.Made) == 0:
			return "as " + names[o.Outputs[i].Same-1], ""
		case o.Outputs[i].Asks():
			asking = append(asking, s.FieldName(i))
		default:
			result = "unknown"
		}
	}
	if ptr := s.Pointer(); len(asking) > 0 {
		result = "requeue"
	} else if ptr >= 0 && o.Outputs[ptr].May == domain.Zero {
		result = "nil"
	}
	return result, strings.Join(slices.Compact(asking), " and ")
}

func describeError(err Output, names []string) string {
	switch {
	case err.Same > 0:
		return "as " + names[err.Same-1]
	case err.May == domain.Zero:
		return nilError
	case err.May != domain.Positive:
		return "nil or error"
	case err.Has(domain.Terminal):
		return "terminal error"
	}
	return cmp.Or(err.Sentinel(), "error")
}

func describeNotes(s *domain.Shape, o *Outcome, names []string) string {
	var beside, given []string
	for i, leaf := range s.Outputs[:s.NumReturned] {
		if word := describeValue(leaf, o.Value(i)); leaf.Decides() && word != "" && o.Outputs[i].Same == 0 {
			switch {
			case leaf.Name == "":
				beside = append(beside, word)
			case o.Value(i).May != domain.Zero:
				beside = append(beside, leaf.Name+": "+word)
			}
		}
	}
	for _, g := range o.Given {
		leaf, name := s.Inputs[g.Input], names[g.Input]
		switch {
		case leaf.Name != "":
			name += "." + leaf.Name
		case leaf.Class == domain.RequeueLeaf:
			name += "." + model.RequeueField
		case leaf.Class == domain.DelayLeaf:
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
func describeValue(l domain.Leaf, v domain.Value) string {
	words := [2]string{"0", "positive"}
	switch l.Class {
	case domain.BoolLeaf, domain.RequeueLeaf:
		words = [2]string{"false", "true"}
	case domain.ErrorLeaf, domain.PointerLeaf:
		words = [2]string{"nil", "non-nil"}
	}
	switch {
	case l.Class == domain.TagLeaf && strings.HasPrefix(v.Is, domain.ExactLabel):
		return v.Is[strings.LastIndexByte(v.Is, '.')+1:]
	case v.Is != "" && (l.Class == domain.ErrorLeaf || strings.HasPrefix(v.Is, domain.ExactLabel)):
		return v.Is[strings.IndexByte(v.Is, ' ')+1:]
	case v.Is != "":
		return v.Is
	case v.May == domain.Zero:
		return words[0]
	case v.May == domain.Positive:
		return words[1]
	}
	return ""
}

// FormatDelay formats a number of nanoseconds, or returns "".
func FormatDelay(nanoseconds string) string {
	n, err := strconv.ParseInt(nanoseconds, 10, 64)
	if err != nil {
		return ""
	}
	return time.Duration(n).String()
}
