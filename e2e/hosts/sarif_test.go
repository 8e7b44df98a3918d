package hosts

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/xeipuuv/gojsonschema"
)

func TestSARIF(t *testing.T) {
	dir := newFixture(t)
	// From a subfolder, whose name must still be in each path.
	log := run(t, dir, 1, reconcilelint(t), "-no-cache", "-C", "operator", "-enable", optIn, "-format", "sarif")
	validate(t, log)
	validate(t, run(t, dir, 0, reconcilelint(t), "-no-cache", "-exclude", ".", "-format", "sarif"))
	validate(t, read(t, checkout(t, "internal/report/testdata/sarif.golden"))) // awkward text

	report, err := sarif.FromString(log)
	if err != nil {
		t.Fatal(err)
	}
	var got []finding
	unescape := strings.NewReplacer("{{", "{", "}}", "}", `\[`, "[", `\]`, "]", `\\`, `\`)
	for _, r := range report.Runs[0].Results {
		at := r.Locations[0].PhysicalLocation
		got = append(got, finding{
			*at.ArtifactLocation.URI, strconv.Itoa(*at.Region.StartLine), strconv.Itoa(*at.Region.StartColumn),
			unescape.Replace(*r.Message.Text), *r.RuleID,
		})
		if rule := report.Runs[0].Tool.Driver.Rules[r.RuleIndex]; *rule.ID != *r.RuleID {
			t.Errorf("a result of %s has the index of %s", *r.RuleID, *rule.ID)
		}
		if *r.RuleID == "lostrequeue" && len(r.CodeFlows) != 1 {
			t.Errorf("a lost requeue has %d code flows", len(r.CodeFlows))
		}
	}
	same(t, got, command(t, dir, "-enable", optIn, "./operator"))
}

// validate checks log against the SARIF 2.1.0 schema, which it takes from the
// source of go-sarif. That library's own Validate checks its own re-encoding,
// in which unknown keys are gone and missing ones are filled in.
func validate(t *testing.T, log string) {
	t.Helper()
	dir := run(t, ".", 0, "go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif")
	src := read(t, filepath.Join(strings.TrimSpace(dir), "schema.go"))
	schema := src[strings.Index(src, "`")+1 : strings.LastIndex(src, "`")]

	result, err := gojsonschema.Validate(gojsonschema.NewStringLoader(schema), gojsonschema.NewStringLoader(log))
	if err != nil {
		t.Fatal(err)
	}
	for _, problem := range result.Errors() {
		t.Error(problem)
	}
}
