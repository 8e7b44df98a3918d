package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/lint"
	"github.com/reconcilelint/reconcilelint/internal/load"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/settings"
)

// Not every editor watches files, so a round also starts now and then. One that finds no change is cheap.
const (
	minPause    = 2 * time.Second
	pauseFactor = 30 // times the length of the last such round
)

// A project is a folder in which the command would be run.
type project struct {
	*lint.Linter
	said map[string]bool // the problems of the last round
}

// shown is what the editor has of a document.
type shown struct {
	version     int32
	text        string
	outcome     *lint.Outcome
	findings    []finding.Finding
	diagnostics []protocol.Diagnostic // one for each finding
}

// restart gives up the round under way, and asks for another. The caller holds the lock.
func (s *server) restart() {
	s.cancel()
	select {
	case <-s.settled:
		s.settled = make(chan struct{})
	default:
	}
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// diagnose runs rounds until ctx ends.
func (s *server) diagnose(ctx context.Context) {
	projects := make(map[string]*project)
	for pause := minPause; ; {
		select {
		case <-ctx.Done():
			return
		case <-s.wake:
			s.round(ctx, projects)
		case <-time.After(pause):
			start := time.Now()
			s.round(ctx, projects)
			pause = min(max(minPause, pauseFactor*time.Since(start)), 5*minPause)
		}
	}
}

// round lints each project that has an open file.
func (s *server) round(ctx context.Context, projects map[string]*project) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	overlay, open := make(load.Overlay), make(map[string][]string)
	s.mu.Lock()
	s.cancel = cancel
	for file, doc := range s.docs {
		if saved, err := os.ReadFile(file); err != nil || string(saved) != doc.text {
			overlay[file] = append([]byte{}, doc.text...)
		}
		if dir := s.projectOf(file); dir != "" {
			open[dir] = append(open[dir], file)
		} else if doc.shown != nil {
			s.withdraw(doc)
		}
	}
	// A folder that the editor has given up would keep all its types.
	maps.DeleteFunc(projects, func(dir string, _ *project) bool { return s.projectOf(filepath.Join(dir, "go.mod")) != dir })
	s.mu.Unlock()

	for _, dir := range slices.Sorted(maps.Keys(open)) {
		if projects[dir] == nil {
			cfg := s.Load
			cfg.Dir, cfg.Live = dir, true
			projects[dir] = &project{Linter: lint.New(cfg, s.Given, lint.Findings|lint.Exits|lint.Explanations|lint.Mentions)}
		}
		s.lint(ctx, projects[dir], overlay, open[dir])
	}
	s.ifCurrent(ctx, func() {
		select {
		case <-s.settled:
		default:
			close(s.settled)
		}
	})
}

// ifCurrent calls f under the lock, unless the editor has said something since the round of ctx began.
func (s *server) ifCurrent(ctx context.Context, f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if ctx.Err() == nil {
		f()
	}
}

// projectOf returns the innermost of the editor's folders that holds file, spelled as in file, or "".
// If the editor has none, it is the file's repository, or else its folder.
func (s *server) projectOf(file string) string {
	if s.folders == nil {
		return cmp.Or(settings.Root(filepath.Dir(file)), filepath.Dir(file))
	}
	for dir := filepath.Dir(file); dir != file; file, dir = dir, filepath.Dir(dir) {
		if slices.ContainsFunc(s.folders, func(folder string) bool { return isSameFolder(folder, dir) }) {
			return dir
		}
	}
	return ""
}

// isSameFolder sees through links, which editors resolve in some paths and not in others.
func isSameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func (s *server) lint(ctx context.Context, p *project, overlay load.Overlay, files []string) {
	defer func() {
		if r := recover(); r != nil {
			s.notify(protocol.ServerWindowLogMessage, protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: fmt.Sprint("internal error: ", r)})
		}
	}()
	out, err := p.Run(ctx, overlay)
	s.ifCurrent(ctx, func() {
		said := make(map[string]bool)
		say := func(method, message string) {
			if said[message] = true; !p.said[message] {
				s.notify(method, protocol.LogMessageParams{Type: protocol.MessageTypeWarning, Message: name + ": " + message})
			}
		}
		// Bad settings interrupt the user. gopls tells of bad code.
		switch {
		case errors.As(err, new(settings.Error)):
			say(protocol.ServerWindowShowMessage, err.Error())
		case err != nil:
			say(protocol.ServerWindowLogMessage, err.Error())
		default:
			for _, skip := range out.Skipped {
				say(protocol.ServerWindowLogMessage, skip.Message)
			}
			for _, file := range files {
				s.publish(file, out)
			}
		}
		p.said = said
	})
}

// publish sends the diagnostics of an open file, unless the editor has them.
func (s *server) publish(file string, out *lint.Outcome) {
	doc := s.docs[file]
	now := &shown{version: doc.version, text: doc.text, outcome: out, diagnostics: []protocol.Diagnostic{}}
	for _, f := range out.Findings {
		if f.Pos.File != file {
			continue
		}
		// Its package does not compile, so the finding is an old one. The editor moves those that it has along with the text.
		if slices.Contains(out.Failed, f.Package) {
			return
		}
		now.findings, now.diagnostics = append(now.findings, f), append(now.diagnostics, s.diagnostic(f, out))
	}
	old := doc.shown
	if doc.shown = now; old == nil || old.version != now.version || !reflect.DeepEqual(old.diagnostics, now.diagnostics) {
		s.notify(protocol.ServerTextDocumentPublishDiagnostics,
			protocol.PublishDiagnosticsParams{URI: doc.uri, Version: new(uint32(doc.version)), Diagnostics: now.diagnostics})
	}
}

// withdraw takes the diagnostics of doc back.
func (s *server) withdraw(doc *document) {
	doc.shown = nil
	s.notify(protocol.ServerTextDocumentPublishDiagnostics, protocol.PublishDiagnosticsParams{URI: doc.uri, Diagnostics: []protocol.Diagnostic{}})
}

var severities = map[finding.Impact]protocol.DiagnosticSeverity{
	finding.Stuck:   protocol.DiagnosticSeverityError,
	finding.Unknown: protocol.DiagnosticSeverityWarning,
	finding.Delayed: protocol.DiagnosticSeverityWarning,
	finding.Minor:   protocol.DiagnosticSeverityInformation,
}

func (s *server) diagnostic(f finding.Finding, out *lint.Outcome) protocol.Diagnostic {
	d := protocol.Diagnostic{
		Range:           protocol.Range{Start: toProtocol(f.Pos, out.Sources), End: toProtocol(f.EndOrPos(), out.Sources)},
		Severity:        new(severities[f.Impact]),
		Code:            &protocol.IntegerOrString{Value: f.Rule},
		CodeDescription: &protocol.CodeDescription{HRef: report.RuleURL(f.Rule)},
		Source:          new(name),
		Message:         f.Message,
	}
	for _, step := range f.Path {
		at, uri := toProtocol(step.Pos, out.Sources), uriOf(step.Pos.File)
		if doc := s.docs[step.Pos.File]; doc != nil {
			uri = doc.uri
		}
		d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: protocol.Location{URI: uri, Range: protocol.Range{Start: at, End: at}}, Message: step.Message,
		})
	}
	return d
}

// current waits for the linter to catch up, and returns what is shown of a document.
// That is nil if it is not open, or if what is shown is not of the text that the request was about.
func (s *server) current(ctx context.Context, uri string) *shown {
	s.mu.Lock()
	settled, doc := s.settled, s.docs[fileOf(uri)]
	if doc == nil {
		s.mu.Unlock()
		return nil
	}
	text := doc.text
	s.mu.Unlock()

	select {
	case <-settled:
	case <-ctx.Done():
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if doc.shown != nil && doc.shown.text == text && doc.text == text {
		return doc.shown
	}
	return nil
}
