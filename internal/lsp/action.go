package lsp

import (
	"context"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/reconcilelint/reconcilelint/internal/finding"
)

type codeActionParams struct {
	TextDocument protocol.TextDocumentIdentifier
	Range        protocol.Range
	Context      struct{ Only []protocol.CodeActionKind } // the diagnostics there may be another server's
}

// codeAction offers, for each finding on the given lines, its fix and a directive.
func (s *server) codeAction(ctx context.Context, p *codeActionParams) (any, error) {
	actions := []protocol.CodeAction{}
	if only := p.Context.Only; len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return actions, nil
	}
	doc := s.current(ctx, p.TextDocument.URI)
	if doc == nil {
		return actions, nil
	}
	for i, f := range doc.findings {
		d := doc.diagnostics[i]
		if d.Range.End.Line < p.Range.Start.Line || d.Range.Start.Line > p.Range.End.Line || slices.Contains(doc.outcome.Failed, f.Package) {
			continue
		}
		offer := func(title string, preferred bool, edits ...protocol.TextEdit) {
			actions = append(actions, protocol.CodeAction{
				Title: title, Kind: new(protocol.CodeActionKindQuickFix), Diagnostics: []protocol.Diagnostic{d}, IsPreferred: &preferred,
				Edit: &protocol.WorkspaceEdit{Changes: map[string][]protocol.TextEdit{p.TextDocument.URI: edits}},
			})
		}
		if f.Fix != nil {
			offer(f.Fix.Message, true, fixEdits(doc.text, f.Fix)...)
		}
		if f.Rule != "directive" {
			offer("Ignore this "+f.Rule+", with a reason", false, ignoreEdit(doc.text, d.Range.Start.Line, f.Rule))
		}
	}
	return actions, nil
}

func fixEdits(text string, fix *finding.Fix) []protocol.TextEdit {
	var edits []protocol.TextEdit
	for _, e := range fix.Edits {
		edits = append(edits, protocol.TextEdit{Range: protocol.Range{Start: positionAt(text, e.Start), End: positionAt(text, e.End)}, NewText: e.Text})
	}
	return edits
}

// ignoreEdit puts a directive above a line.
func ignoreEdit(text string, line uint32, rule string) protocol.TextEdit {
	at := protocol.Position{Line: line}
	code, _, _ := strings.Cut(text[offsetOf(text, at):], "\n")
	indent, ending := code[:len(code)-len(strings.TrimLeft(code, " \t"))], "\n"
	if strings.HasSuffix(code, "\r") {
		ending = "\r\n"
	}
	return protocol.TextEdit{Range: protocol.Range{Start: at, End: at}, NewText: indent + "//reconcilelint:ignore " + rule + " TODO: say why" + ending}
}
