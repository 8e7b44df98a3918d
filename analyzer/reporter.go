package analyzer

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"sort"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/suppress"
)

// A reporter gives a rule the faults of a package and takes its findings.
type reporter struct {
	*contract.Result
	pass    *analysis.Pass
	cfg     Config
	src     *sourceFiles
	results *results
	foreign map[finding.Position]token.Pos
	repeats map[token.Pos]*repeats // filled one declaration at a time

	threshold finding.Impact
	always    bool // as of the rule
}

// results is the result of a rule's pass.
type results struct {
	findings []controller.Finding
	used     map[*suppress.Directive]bool // the directives that a finding of the rule needs
}

// Findings implements controller.Source.
func (r *results) Findings() []controller.Finding { return r.findings }

func newReporter(pass *analysis.Pass, cfg Config, src *sourceFiles) *reporter {
	return &reporter{
		Result:  pass.ResultOf[contract.Analyzer].(*contract.Result),
		pass:    pass,
		cfg:     cfg,
		src:     src,
		results: &results{used: make(map[*suppress.Directive]bool)},
		foreign: make(map[finding.Position]token.Pos),
		repeats: make(map[token.Pos]*repeats),
	}
}

// An issue is a finding as a rule words it.
type issue struct {
	at      analysis.Range
	callee  string // what it is about, for baselines
	message string // one line, with no line number
	path    []step
	fix     *analysis.SuggestedFix
	strict  bool // it is reported only under -strict
	covered bool // another rule reports its cause

	// Its impact is the verdict, if that holds for any controller. Otherwise it depends on the stake.
	verdict controller.Verdict
	// least is the impact that its own package must show for it to be reported, but for -strict.
	least finding.Impact
	stake controller.Stake // by default, the function at which it stands
}

func minor(reason string) controller.Verdict {
	return controller.Verdict{Impact: finding.Minor, Reason: reason}
}

func delayed(reason string) controller.Verdict {
	return controller.Verdict{Impact: finding.Delayed, Reason: reason}
}

func stuck(reason string) controller.Verdict {
	return controller.Verdict{Impact: finding.Stuck, Reason: reason}
}

func waiting(waits ...effect.Wait) controller.Stake { return controller.Stake{Waits: waits} }

// A step is a place in this package, or else a site in any.
// One that has neither, or no message, is left out.
type step struct {
	pos     token.Pos
	site    finding.Position
	message string
}

func at(pos token.Pos, format string, args ...any) step {
	return step{pos: pos, message: fmt.Sprintf(format, args...)}
}

func on(site finding.Position, format string, args ...any) step {
	return step{site: site, message: fmt.Sprintf(format, args...)}
}

type span struct{ pos, end token.Pos }

func (s span) Pos() token.Pos { return s.pos }
func (s span) End() token.Pos { return s.end }

// syntax returns the call, return, comparison or assignment at the position of a fault.
func (r *reporter) syntax(pos token.Pos) analysis.Range {
	if cur, ok := r.src.nodes()[pos]; ok {
		return cur.Node()
	}
	return span{pos, pos}
}

// report reports i, unless its file or a directive says otherwise.
func (r *reporter) report(i issue) {
	pos, rule := i.at.Pos(), r.pass.Analyzer.Name
	file := r.src.fileAt(pos)
	if file == nil {
		return
	}
	directives := r.src.directives.Covering(rule, pos)
	for _, d := range directives {
		r.results.used[d] = true
	}
	if len(directives) > 0 || i.covered || i.strict && !r.cfg.Strict || r.cfg.Nolint && r.src.directives.Nolint(pos) {
		return
	}
	if i.verdict.Reason == "" {
		i.stake.Func = r.FuncAt(pos)
		i.verdict = r.View.Judge(i.stake)
	}
	if impact := i.verdict.Impact; !impact.Reaches(r.threshold) || impact == finding.Minor && !r.always {
		return
	}
	if i.verdict.Impact < i.least && !i.verdict.IfUncached && !r.cfg.Strict {
		return
	}
	reason := i.verdict.Step(r.position(pos))
	i.path = append(i.path, step{site: reason.Pos, message: reason.Message})

	d := analysis.Diagnostic{Pos: pos, End: i.at.End(), Category: rule, Message: i.message, URL: r.pass.Analyzer.URL}
	f := finding.Finding{
		Rule: rule, Message: i.message, Pos: r.position(pos), End: r.position(i.at.End()),
		Package: r.pass.Pkg.Path(), Function: r.enclosing(file, pos), Callee: i.callee, Impact: i.verdict.Impact,
	}
	for _, s := range i.path {
		pos := r.posOf(s.site)
		if s.pos.IsValid() {
			pos = r.syntax(s.pos).Pos()
		}
		if pos.IsValid() && s.message != "" {
			d.Related = append(d.Related, analysis.RelatedInformation{Pos: pos, Message: s.message})
			f.Path = append(f.Path, finding.Step{Pos: r.position(pos), Message: s.message})
		}
	}
	if i.fix != nil {
		d.SuggestedFixes = []analysis.SuggestedFix{*i.fix}
		f.Fix = &finding.Fix{Message: i.fix.Message}
		for _, edit := range i.fix.TextEdits {
			tok := r.pass.Fset.File(edit.Pos)
			f.Fix.Edits = append(f.Fix.Edits, finding.Edit{
				File: tok.Name(), Start: tok.Offset(edit.Pos), End: tok.Offset(edit.End), Text: string(edit.NewText),
			})
		}
	}
	r.pass.Report(d)
	r.results.findings = append(r.results.findings, controller.Finding{Finding: f, Stake: i.stake})
}

func (r *reporter) position(pos token.Pos) finding.Position {
	return finding.PositionOf(r.pass.Fset, pos)
}

// posOf returns a position for a site from a fact, whose file the file set may not hold.
func (r *reporter) posOf(site finding.Position) token.Pos {
	if site.IsValid() && !r.foreign[site].IsValid() {
		file := r.pass.Fset.AddFile(site.File, -1, 1)
		file.AddLineColumnInfo(0, site.File, site.Line, site.Column)
		r.foreign[site] = file.Pos(0)
	}
	return r.foreign[site]
}

// enclosing names the function, or the package-level variable, that holds pos.
func (r *reporter) enclosing(file *ast.File, pos token.Pos) string {
	i := sort.Search(len(file.Decls), func(i int) bool { return pos < file.Decls[i].End() })
	if i == len(file.Decls) {
		return ""
	}
	switch decl := file.Decls[i].(type) {
	case *ast.FuncDecl:
		if fn, ok := r.pass.TypesInfo.Defs[decl.Name].(*types.Func); ok {
			return model.FuncName(fn, r.pass.Pkg)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			if spec, ok := spec.(*ast.ValueSpec); ok && pos < spec.End() {
				return spec.Names[0].Name
			}
		}
	}
	return ""
}

// asks is the step at which a requeue is made, which the function gets at call.
func asks(made summary.Source, call token.Pos) step {
	if !made.At.IsValid() {
		return at(call, "%s is a dynamic call; going by its signature, it can ask for a requeue", made.Func)
	}
	message := made.Func + " asks for a requeue here"
	if made.Delay != "" {
		message = fmt.Sprintf("%s asks for a requeue after %s here", made.Func, made.Delay)
	}
	return step{site: made.At, message: message}
}
