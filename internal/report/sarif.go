package report

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/report/baseline"
	"github.com/reconcilelint/reconcilelint/internal/report/source"
)

// The part of SARIF 2.1.0 that GitHub code scanning reads.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name           string      `json:"name"`
		Version        string      `json:"version"`
		InformationURI string      `json:"informationUri"`
		Rules          []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               string    `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
		FullDescription  sarifText `json:"fullDescription"`
		Help             sarifText `json:"help"`
	}
	sarifInvocation struct {
		ExecutionSuccessful bool                `json:"executionSuccessful"`
		Notifications       []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level     string          `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations,omitempty"`
	}
	sarifResult struct {
		RuleID              string            `json:"ruleId"`
		RuleIndex           int               `json:"ruleIndex"`
		Level               string            `json:"level"`
		Message             sarifText         `json:"message"`
		Locations           []sarifLocation   `json:"locations"`
		PartialFingerprints map[string]string `json:"partialFingerprints"`
		CodeFlows           []sarifCodeFlow   `json:"codeFlows,omitempty"`
	}
	sarifCodeFlow struct {
		ThreadFlows []sarifThreadFlow `json:"threadFlows"`
	}
	sarifThreadFlow struct {
		Locations []sarifStep `json:"locations"`
	}
	sarifStep struct {
		Location sarifLocation `json:"location"`
	}
	sarifLocation struct {
		PhysicalLocation struct {
			ArtifactLocation sarifArtifact `json:"artifactLocation"`
			Region           sarifRegion   `json:"region"`
		} `json:"physicalLocation"`
		Message sarifText `json:"message,omitzero"`
	}
	sarifArtifact struct {
		URI       string `json:"uri"`
		URIBaseID string `json:"uriBaseId"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
	sarifText struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
)

// SARIF writes a SARIF 2.1.0 log with one run, and each finding's path as a code flow.
func (r *Report) SARIF(w io.Writer) error {
	run := sarifRun{
		Invocations: []sarifInvocation{r.sarifInvocation()},
		ColumnKind:  "utf16CodeUnits",
		Results:     []sarifResult{},
	}
	run.Tool.Driver = r.sarifDriver()

	files := r.Sources
	seen := make(map[baseline.Key]int)
	for _, f := range r.Findings {
		key := baseline.KeyOf(f)
		seen[key]++
		run.Results = append(run.Results, sarifResult{
			RuleID:    f.Rule,
			RuleIndex: slices.IndexFunc(r.Rules, func(rule Rule) bool { return rule.Name == f.Rule }),
			Level:     level(f.Impact, "note"),
			Message:   sarifMessage(f.Message),
			Locations: []sarifLocation{sarifPlace(r.sarifFile(f.Pos.File), f.Pos, f.EndOrPos(), files)},
			// Not under primaryLocationLineHash: upload-sarif computes that, and warns if it differs.
			PartialFingerprints: map[string]string{"reconcilelint/v1": fingerprint(key, seen[key])},
			CodeFlows:           r.sarifFlows(f.Path, files),
		})
	}
	return writeJSON(w, sarifLog{
		Schema:  "https://json.schemastore.org/sarif-2.1.0.json",
		Version: "2.1.0",
		Runs:    []sarifRun{run},
	})
}

func (r *Report) sarifInvocation() sarifInvocation {
	in := sarifInvocation{ExecutionSuccessful: true}
	for _, s := range r.Skipped {
		n := sarifNotification{Level: skipLevel(s), Message: sarifMessage(s.Message)}
		if s.Pos.IsValid() && !r.Paths.external(s.Pos.File) {
			n.Locations = []sarifLocation{sarifPlace(r.sarifFile(s.Pos.File), s.Pos, s.Pos, r.Sources)}
		}
		in.ExecutionSuccessful, in.Notifications = in.ExecutionSuccessful && !s.Fatal, append(in.Notifications, n)
	}
	return in
}

func (r *Report) sarifDriver() sarifDriver {
	driver := sarifDriver{
		Name:           "reconcilelint",
		Version:        r.Version,
		InformationURI: homepage,
		Rules:          []sarifRule{},
	}
	for _, rule := range r.Rules {
		summary := sarifMessage(strings.ReplaceAll(rule.Summary, "`", ""))
		driver.Rules = append(driver.Rules, sarifRule{
			ID:               rule.Name,
			ShortDescription: summary,
			FullDescription:  summary,
			Help:             sarifText{Text: summary.Text + " See " + RuleURL(rule.Name), Markdown: rule.Doc},
		})
	}
	return driver
}

func (r *Report) sarifFlows(path []finding.Step, files source.Files) []sarifCodeFlow {
	if len(path) == 0 {
		return nil
	}
	var thread sarifThreadFlow
	for _, step := range path {
		file := r.sarifFile(step.Pos.File)
		if r.Paths.external(step.Pos.File) {
			file = sarifArtifact{uri(r.Paths.qualified(step.Pos.File)), "%DEPENDENCIES%"}
		}
		// A step has no end: mark the rest of its line.
		eol := step.Pos
		eol.Column = max(eol.Column, len(files.Line(eol))+1)
		loc := sarifPlace(file, step.Pos, eol, files)
		loc.Message = sarifMessage(step.Message)
		thread.Locations = append(thread.Locations, sarifStep{loc})
	}
	return []sarifCodeFlow{{ThreadFlows: []sarifThreadFlow{thread}}}
}

func (r *Report) sarifFile(file string) sarifArtifact {
	return sarifArtifact{uri(r.Paths.fromRoot(file)), "%SRCROOT%"}
}

func sarifPlace(file sarifArtifact, start, end finding.Position, files source.Files) sarifLocation {
	var loc sarifLocation
	loc.PhysicalLocation.ArtifactLocation = file
	loc.PhysicalLocation.Region = sarifRegion{
		StartLine: max(start.Line, 1), StartColumn: files.UTF16Column(start),
		EndLine: max(end.Line, 1), EndColumn: files.UTF16Column(end),
	}
	return loc
}

// sarifMessage escapes the brackets of SARIF's links and the braces of its placeholders.
func sarifMessage(text string) sarifText {
	return sarifText{Text: strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace(text)}
}

func uri(path string) string { return (&url.URL{Path: path}).String() }

// fingerprint identifies the nth finding with key, wherever its line moves.
func fingerprint(key baseline.Key, n int) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", key))
	return fmt.Sprintf("%x:%d", sum[:8], n)
}
