package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// version is the format that this package reads and writes.
const version = 1

// maxCount keeps sums of counts far from overflow.
const maxCount = 1 << 20

// Bytes returns b as JSON with one entry to a line, sorted, so that it diffs well.
func (b *Baseline) Bytes() []byte {
	out := fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"accepted\": [", version)
	for i, key := range slices.SortedFunc(maps.Keys(b.entries), Key.compare) {
		e := b.entries[key]
		e.Hints = slices.Sorted(slices.Values(e.Hints))
		line, _ := json.Marshal(e) // strings and an int cannot fail
		if i > 0 {
			out = append(out, ',')
		}
		out = fmt.Appendf(out, "\n    %s", line)
	}
	return append(out, "\n  ]\n}\n"...)
}

// Read returns the baseline in the named file.
func Read(name string) (*Baseline, error) {
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such baseline; make one with -write-baseline", name)
	} else if err != nil {
		return nil, err
	}
	b, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return b, nil
}

var conflictMarker = regexp.MustCompile(`(?m)^(<{7}|={7}|>{7})`)

// Parse reads what Bytes wrote, also after an editor or a formatter has been at it.
func Parse(data []byte) (*Baseline, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return nil, damaged("it is not UTF-8 text")
	}

	if at := conflictMarker.FindIndex(data); at != nil {
		return nil, fmt.Errorf("baseline has a merge conflict marker on line %d; resolve the conflict, or make a new one with -write-baseline", 1+bytes.Count(data[:at[0]], []byte("\n")))
	}

	// The version comes first: the rest of a newer file may look like anything.
	var head struct{ Version int }
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, damaged(describe(err, data))
	}
	switch {
	case head.Version > version:
		return nil, fmt.Errorf("baseline has format version %d, and this reconcilelint reads version %d; upgrade reconcilelint", head.Version, version)
	case head.Version < 1:
		return nil, damaged(`it has no "version"`)
	}

	var file struct {
		Version  int
		Accepted []entry
	}
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.DisallowUnknownFields()
	if err := dec.Decode(&file); err != nil {
		return nil, damaged(describe(err, data))
	}
	if file.Accepted == nil {
		return nil, damaged(`it has no "accepted" list`)
	}
	b := &Baseline{make(map[Key]entry)}
	for i, e := range file.Accepted {
		if e.Rule == "" || e.Package == "" || e.Count < 1 || e.Count > maxCount-b.entries[e.Key].Count {
			return nil, damaged(fmt.Sprintf("entry %d needs a package, a rule and a count from 1 to %d", i+1, maxCount))
		}
		b.add(e)
	}
	return b, nil
}

func damaged(why string) error {
	return fmt.Errorf("baseline is damaged: %s; restore it, or make a new one with -write-baseline", why)
}

// describe words a JSON error for someone who has the file open in an editor.
func describe(err error, data []byte) string {
	line := func(offset int64) int { return 1 + bytes.Count(data[:max(offset-1, 0)], []byte("\n")) }
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		if len(bytes.TrimSpace(data)) == 0 {
			return "it is empty"
		}
		return fmt.Sprintf("line %d: %v", line(e.Offset), e)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf("line %d: unexpected %s", line(e.Offset), e.Value)
	}
	return strings.TrimPrefix(err.Error(), "json: ")
}
