package lsp

import (
	"context"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/lint"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// hover shows the map for a reconciler or its set-up, and what explain prints for any other function.
func (s *server) hover(ctx context.Context, p *protocol.TextDocumentPositionParams) (any, error) {
	doc := s.current(ctx, p.TextDocument.URI)
	if doc == nil {
		return nil, nil
	}
	before := doc.text[:offsetOf(doc.text, p.Position)]
	at := finding.Position{File: fileOf(p.TextDocument.URI), Line: int(p.Position.Line) + 1, Column: len(before) - strings.LastIndexByte(before, '\n')}
	out := doc.outcome
	fn := out.MentionAt(at)

	var text strings.Builder
	paths := report.NewPaths(out.Paths.Dir()) // the outcome's are not for concurrent use
	view := *out.View
	view.Controllers = slices.DeleteFunc(slices.Clone(view.Controllers), func(c controller.Controller) bool { return !concerns(&c, fn, at) })
	var err error
	if len(view.Controllers) > 0 {
		err = (&report.Map{View: &view, Paths: paths}).Text(&text, report.Style{})
	} else if i := slices.IndexFunc(out.Explanations, func(e summary.Explanation) bool { return e.Known && e.Path == fn.Package && e.Name == fn.Name }); i >= 0 {
		err = report.Explanations{List: out.Explanations[i : i+1], Paths: paths}.Text(&text)
	}
	if err != nil || text.Len() == 0 {
		return nil, err
	}
	return protocol.Hover{Contents: protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: "````text\n" + text.String() + "````"}}, nil
}

// concerns reports whether fn is the reconciler or the set-up of c, or at is on a line of that set-up.
func concerns(c *controller.Controller, fn lint.Mention, at finding.Position) bool {
	here := func(pos finding.Position) bool { return pos.File == at.File && pos.Line == at.Line }
	return fn.ID != "" && (c.SetUp == fn.ID || fn.Holds(c.At) || slices.Contains(c.Entries, fn.ID) || slices.Contains(c.Handlers, fn.ID)) ||
		here(c.At) || slices.ContainsFunc(c.Watches, func(w controller.Watch) bool { return here(w.At) })
}
