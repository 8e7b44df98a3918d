package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A Key is one setting, by its name in a file.
type Key struct {
	Field any    // a pointer to the field of a Values
	Want  string // what its value must be, in words
}

// Keys returns the keys whose values go into v.
func (v *Values) Keys() map[string]Key {
	return map[string]Key{
		"enable":     {&v.Enable, "a list of rules"},
		"disable":    {&v.Disable, "a list of rules"},
		"strict":     {&v.Strict, "true or false"},
		"tests":      {&v.Tests, "true or false"},
		"exclude":    {&v.Exclude, "one regular expression"},
		"min-impact": {&v.MinImpact, "stuck, delayed or minor"},
		"tags":       {&v.Tags, "a list of build tags"},
		"baseline":   {&v.Baseline, "the path of a file"},
	}
}

// Unknown returns the error for a name that is not among keys.
func Unknown(name string, keys map[string]Key) error {
	return fmt.Errorf("unknown setting %q; the settings are %s", name, strings.Join(slices.Sorted(maps.Keys(keys)), ", "))
}

// parse reads the content of the file called name.
func parse(name string, data []byte) (v Values, err error) {
	at := func(n *yaml.Node, err error) error { return fmt.Errorf("%s:%d: %w", name, n.Line, err) }
	seen := make(map[string]int)
	for dec := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		if err := dec.Decode(&doc); errors.Is(err, io.EOF) {
			return v, nil
		} else if err != nil {
			return v, fmt.Errorf("%s: %s", name, strings.TrimPrefix(err.Error(), "yaml: "))
		}
		root := doc.Content[0]
		if root.Kind != yaml.MappingNode && root.Tag != "!!null" {
			return v, at(root, errors.New("want lines of the form key: value"))
		}
		for pair := range slices.Chunk(root.Content, 2) {
			key, value := pair[0], pair[1]
			k, ok := v.Keys()[key.Value]
			switch {
			case !ok:
				return v, at(key, Unknown(key.Value, v.Keys()))
			case seen[key.Value] > 0:
				return v, at(key, fmt.Errorf("%s is already set on line %d", key.Value, seen[key.Value]))
			case value.Decode(k.Field) != nil:
				return v, at(value, fmt.Errorf("%s: want %s%s", key.Value, k.Want, instead(value)))
			}
			seen[key.Value] = key.Line
			if err := v.Check(); err != nil {
				return v, at(culprit(value, err), err)
			}
		}
	}
}

func instead(value *yaml.Node) string {
	if value.Kind != yaml.ScalarNode {
		return ""
	}
	return fmt.Sprintf(", not %q", value.Value)
}

// culprit returns the element of a list that err names, or else value itself.
func culprit(value *yaml.Node, err error) *yaml.Node {
	for _, element := range value.Content {
		if strings.Contains(err.Error(), fmt.Sprintf("%q", element.Value)) {
			return element
		}
	}
	return value
}
