package settings

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/reconcilelint/reconcilelint/analyzer"
)

func TestSchemaMatches(t *testing.T) {
	var schema struct {
		Properties  map[string]any
		Definitions struct {
			Rules struct{ Items struct{ Enum []string } }
		}
	}
	data, err := os.ReadFile("../../docs/reconcilelint.schema.json")
	if err == nil {
		err = json.Unmarshal(data, &schema)
	}
	if err != nil {
		t.Fatal(err)
	}
	if got, want := slices.Sorted(maps.Keys(schema.Properties)), slices.Sorted(maps.Keys(new(Values).Keys())); !slices.Equal(got, want) {
		t.Errorf("the schema has the keys %q, want %q", got, want)
	}
	var rules []string
	for _, rule := range analyzer.Rules() {
		rules = append(rules, rule.Name)
	}
	if slices.Sort(rules); !slices.Equal(schema.Definitions.Rules.Items.Enum, rules) {
		t.Errorf("the schema should have the rules %q", rules)
	}
}

func TestDigestFollowsEveryFile(t *testing.T) {
	root := t.TempDir()
	dir, other := filepath.Join(root, "op"), filepath.Join(root, "ci.yaml")
	seen := make(map[string]bool)
	for _, edit := range [][2]string{
		{".git/HEAD", ""}, {FileName, "baseline: accepted.json"}, {"accepted.json", "{}"}, {"lib/deep/" + FileName, ""}, {"ci.yaml", "strict: true"},
	} {
		name := filepath.Join(root, edit[0])
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(edit[1]), 0o666)); err != nil {
			t.Fatal(err)
		}
		digest := Digest(dir, other)
		if seen[digest] || digest != Digest(dir, other) {
			t.Errorf("after writing %s, the digest is old or unsteady", edit[0])
		}
		seen[digest] = true
	}
}
