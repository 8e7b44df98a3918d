package report

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"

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
		ExecutionSuccessful bool `json:"executionSuccessful"`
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
		Invocations: []sarifInvocation{{ExecutionSuccessful: !r.Incomplete}},
		ColumnKind:  "utf16CodeUnits",
		Results:     []sarifResult{},
	}
	run.Tool.Driver = r.sarifDriver()

	files := make(source.Files)
	seen := make(map[baseline.Key]int)
	for _, f := range r.Findings {
		key := baseline.KeyOf(f)
		seen[key]++
		run.Results = append(run.Results, sarifResult{
			RuleID:    f.Rule,
			RuleIndex: slices.IndexFunc(r.Rules, func(rule Rule) bool { return rule.Name == f.Rule }),
			Level:     level(f.Impact, "note"),
			Message:   sarifMessage(f.Message),
			Locations: []sarifLocation{sarifPlace(r.sarifFile(f.Pos.File), f.Pos, end(f), files)},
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

func (r *Report) sarifDriver() sarifDriver {
	driver := sarifDriver{
		Name:           "reconcilelint",
		Version:        r.Version,
		InformationURI: "https://github.com/reconcilelint/reconcilelint",
		Rules:          []sarifRule{},
	}
	for _, rule := range r.Rules {
		driver.Rules = append(driver.Rules, sarifRule{
			ID:               rule.Name,
			ShortDescription: sarifText{Text: rule.Summary},
			FullDescription:  sarifText{Text: rule.Summary},
			Help:             sarifText{Text: rule.Doc, Markdown: rule.Doc},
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
		StartLine: max(start.Line, 1), StartColumn: utf16Column(start, files),
		EndLine: max(end.Line, 1), EndColumn: utf16Column(end, files),
	}
	return loc
}

// sarifMessage escapes the brackets of SARIF's links and the braces of its placeholders.
func sarifMessage(text string) sarifText {
	return sarifText{Text: strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace(text)}
}

// utf16Column converts Go's column, which counts bytes.
func utf16Column(pos finding.Position, files source.Files) int {
	line, n := files.Line(pos), column(pos)-1
	if n > len(line) {
		return n + 1
	}
	return len(utf16.Encode([]rune(line[:n]))) + 1
}

func uri(path string) string { return (&url.URL{Path: path}).String() }

// fingerprint identifies the nth finding with key, wherever its line moves.
func fingerprint(key baseline.Key, n int) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", key))
	return fmt.Sprintf("%x:%d", sum[:8], n)
}
