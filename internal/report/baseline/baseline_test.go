package baseline

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/report/source"
)

// findings returns a finding for each line of src, whose first word is the callee.
func findings(t *testing.T, src ...string) []finding.Finding {
	file := filepath.Join(t.TempDir(), "p.go")
	if err := os.WriteFile(file, []byte(strings.Join(src, "\n")), 0o666); err != nil {
		t.Fatal(err)
	}
	var all []finding.Finding
	for i, line := range src {
		all = append(all, finding.Finding{
			Rule: "r", Package: "p", Function: "F", Callee: strings.Fields(line)[0], Message: line,
			Pos: finding.Position{File: file, Line: i + 1},
		})
	}
	return all
}

func TestFilter(t *testing.T) {
	b, err := Parse(New(findings(t, "a old", "b old"), source.Files{}).Bytes())
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		name              string
		now, fresh, stale []string
	}{
		{name: "moved", now: []string{"b old", "a old"}},
		{name: "edited", now: []string{"a edited", "b old"}},
		{name: "new below", now: []string{"a old", "a new", "b old"}, fresh: []string{"a new"}},
		{name: "new above", now: []string{"a new", "\ta  old", "b old"}, fresh: []string{"a new"}},
		{name: "copied", now: []string{"a old", "a old", "b old"}, fresh: []string{"a old"}},
		{name: "other callee", now: []string{"a old", "c new"}, fresh: []string{"c new"}, stale: []string{"b"}},
	} {
		var fresh, stale []string
		kept, keys := b.Filter(findings(t, test.now...), source.Files{})
		for _, f := range kept {
			fresh = append(fresh, f.Message)
		}
		for _, key := range keys {
			stale = append(stale, key.Callee)
		}
		if !slices.Equal(fresh, test.fresh) || !slices.Equal(stale, test.stale) {
			t.Errorf("%s: fresh %q, stale %q; want %q, %q", test.name, fresh, stale, test.fresh, test.stale)
		}
	}
}

const sample = `{
  "version": 1,
  "accepted": [
    {"package":"p","function":"F","rule":"r","callee":"a","count":2,"hints":["63e1b117","e8b7be43"]},
    {"package":"p","function":"F","rule":"r","callee":"b","count":1,"hints":["71beeff9"]}
  ]
}
`

func TestBytes(t *testing.T) {
	for _, order := range [][]string{{"b", "a x", "a"}, {"a", "a x", "b"}} {
		if got := string(New(findings(t, order...), source.Files{}).Bytes()); got != sample {
			t.Errorf("baseline of %q:\n%s\nwant:\n%s", order, got, sample)
		}
	}
}

var parseTests = []struct{ name, data, err string }{
	{"plain", sample, ""},
	{"CRLF and BOM", "\uFEFF" + strings.ReplaceAll(sample, "\n", "\r\n"), ""},
	{"reformatted", strings.ReplaceAll(sample, ",", " ,\n\t"), ""},
	{"empty", "\n", "it is empty"},
	{"truncated", sample[:60], "line 4: unexpected end"},
	{"conflict", strings.Replace(sample, "  ]", "<<<<<<< HEAD\n  ]", 1), "merge conflict marker on line 6"},
	{"trailing text", sample + "{}", "line 8: invalid character"},
	{"UTF-16", "\xff\xfe{\x00}\x00", "not UTF-8"},
	{"newer", `{"version": 2, "accepted": "otherwise"}`, "upgrade reconcilelint"},
	{"no version", `{"accepted": []}`, `no "version"`},
	{"no list", `{"version": 1}`, `no "accepted" list`},
	{"a report", `{"version": 1, "findings": []}`, `unknown field "findings"`},
	{"count as text", strings.Replace(sample, `:2,`, `:"2",`, 1), "line 4: unexpected string"},
	{"negative count", strings.Replace(sample, `"count":1`, `"count":-1`, 1), "entry 2 needs"},
}

func TestParse(t *testing.T) {
	for _, test := range parseTests {
		b, err := Parse([]byte(test.data))
		switch {
		case test.err != "":
			if err == nil || !strings.Contains(err.Error(), test.err) {
				t.Errorf("%s: error = %v, want %q", test.name, err, test.err)
			}
		case err != nil:
			t.Errorf("%s: %v", test.name, err)
		case string(b.Bytes()) != sample:
			t.Errorf("%s: read as\n%s", test.name, b.Bytes())
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range parseTests {
		f.Add([]byte(test.data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := Parse(data)
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Errorf("error is not one line: %q", err)
			}
			return
		}
		again, err := Parse(b.Bytes())
		if err != nil || !bytes.Equal(again.Bytes(), b.Bytes()) {
			t.Errorf("does not survive a round trip (%v):\n%s", err, b.Bytes())
		}
	})
}
