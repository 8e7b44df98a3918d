package report

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mitchellh/go-wordwrap"

	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/controller/filter"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

const (
	mapWidth  = 100
	mapIndent = len("  woken by   ")
)

// Text writes a paragraph for each controller, first for those with an exit that nothing wakes.
func (m *Map) Text(w io.Writer, s Style) error {
	var waiting, rest []string
	for i := range m.Controllers {
		c := &m.Controllers[i]
		if exits := m.ExitsOf(c); len(exits) > 0 && len(exits[0].Unwoken) > 0 {
			waiting = append(waiting, m.paragraph(c, exits, s))
		} else {
			rest = append(rest, m.paragraph(c, exits, s))
		}
	}
	_, err := io.WriteString(w, strings.Join(append(waiting, rest...), "\n"))
	return err
}

// A row is one entry under a label. Its key, if any, is in a column of its own.
type row struct{ key, text string }

func (m *Map) paragraph(c *controller.Controller, exits []controller.Exit, s Style) string {
	var out strings.Builder
	head := fmt.Sprintf("(%s:%d)", m.Paths.Short(c.At.File), c.At.Line)
	if c.For != "" {
		head += " reconciles " + model.ShortKind(c.For)
	}
	head = strings.Join(wrap(Printable(m.title(c)+" "+head), cmp.Or(s.Width, mapWidth)-4), "\n    ")
	out.WriteString(strings.Replace(head, m.title(c), s.paint(bold, m.title(c)), 1) + "\n")

	var unwoken, stops, gaps, watches []row
	for _, e := range exits {
		if len(e.Unwoken) > 0 {
			unwoken = append(unwoken, row{shortPlace(e.At), when(e) + "; nothing wakes it when " + controller.Describe(e.Unwoken[0])})
		} else {
			stops = append(stops, row{shortPlace(e.At), when(e)})
		}
	}
	if len(c.Entries) == 0 {
		gaps = append(gaps, row{shortPlace(c.At), "its reconciler cannot be told"})
	}
	for _, gap := range c.Gaps {
		gaps = append(gaps, row{shortPlace(gap.At), gap.Why})
	}
	if at, ok := m.UnfollowedIn(c); ok {
		gaps = append(gaps, row{shortPlace(at), "the Result that is returned here cannot be followed"})
	}
	for _, w := range c.Watches {
		watches = append(watches, row{model.ShortKind(w.Kind), describeWatch(w)})
	}
	if m.IsPolling(c) {
		watches = append(watches, row{"a poll", "each pass that succeeds asks for another"})
	}
	if period := resync(c); period != "" {
		watches = append(watches, row{"a resync", "period " + period})
	}
	s.section(&out, red, "waits at", unwoken)
	s.section(&out, cyan, "woken by", slices.Compact(watches))
	s.section(&out, yellow, "incomplete", gaps)
	s.section(&out, cyan, "reads", readRows(c))
	s.section(&out, cyan, "writes", listRow("", written(c)))
	s.section(&out, cyan, "owns", listRow("", shortKinds(c.Owned())))
	s.section(&out, cyan, "stops at", stops)
	return out.String()
}

func shortPlace(pos finding.Position) string {
	return fmt.Sprintf("%s:%d", filepath.Base(pos.File), pos.Line)
}

func listRow(key string, items []string) []row {
	if len(items) == 0 {
		return nil
	}
	return []row{{key, strings.Join(items, ", ")}}
}

func readRows(c *controller.Controller) []row {
	var watched, unwatched []string
	for _, kind := range c.Kinds(reads) {
		name := model.ShortKind(kind)
		if slices.Contains(c.Kinds(isUncached), kind) {
			name += " (uncached)"
		}
		if c.IsWatching(kind) {
			watched = append(watched, name)
		} else {
			unwatched = append(unwatched, name)
		}
	}
	label := "not watched"
	if !c.IsComplete() {
		label = "no watch seen"
	}
	return slices.Concat(listRow(label, unwatched), listRow("watched", watched), listRow("and", untold(c, reads)))
}

func written(c *controller.Controller) []string {
	var names []string
	whole := c.Kinds(func(a effect.Access) bool { return a.Verb.Writes() && a.Verb != model.VerbStatus })
	for _, kind := range c.Kinds(writes) {
		if slices.Contains(whole, kind) {
			names = append(names, model.ShortKind(kind))
		} else {
			names = append(names, model.ShortKind(kind)+" status")
		}
	}
	return append(names, untold(c, writes)...)
}

// untold returns the words for the accesses of c whose kind is not known, if any fits.
func untold(c *controller.Controller, fits func(effect.Access) bool) []string {
	if slices.ContainsFunc(c.Effects.Accesses, func(a effect.Access) bool { return a.Name == "" && fits(a) }) {
		return []string{"kinds that cannot be told"}
	}
	return nil
}

func describeWatch(w controller.Watch) string {
	var passed, dropped []string
	for change := range model.Resynced {
		switch {
		case change == model.DeletionStarted:
		case w.Lets(change):
			passed = append(passed, change.String())
		default:
			dropped = append(dropped, change.String())
		}
	}
	text := "any change"
	switch {
	case len(passed) == 0:
		text = "no change"
	case len(dropped) > 2:
		text = strings.Join(passed, ", ") + " only"
	case len(dropped) > 0:
		text += " but " + strings.Join(dropped, " and ")
	}
	text += map[controller.Target]string{
		controller.ControllingOwner: ", if owned", controller.EveryOwner: ", if owned", controller.Mapped: ", mapped",
	}[w.Queues]
	switch names := strings.Join(w.Predicates, ", "); {
	case slices.Contains(w.Passes[:model.Resynced], filter.Maybe):
		text += " (some may be dropped by " + cmp.Or(names, "a filter") + ")"
	case names != "":
		text += " (" + names + ")"
	}
	return text
}

// section writes rows under a label, within the width of the terminal.
func (s Style) section(out *strings.Builder, color, label string, rows []row) {
	room, keyWidth := cmp.Or(s.Width, mapWidth)-mapIndent, 0
	for _, r := range rows {
		if r.key != "" {
			keyWidth = max(keyWidth, utf8.RuneCountInString(r.key)+2)
		}
	}
	stacked := keyWidth > room*2/5 // the text goes under its key
	if stacked {
		keyWidth = 2
	}
	for _, r := range rows {
		key, lines := Printable(r.key), wrap(Printable(r.text), room-keyWidth)
		if stacked {
			lines = slices.Insert(lines, 0, "")
		}
		for _, line := range lines {
			text := strings.TrimRight(fmt.Sprintf("%-*s%s", keyWidth, key, line), " ")
			if label = fmt.Sprintf("%-*s", mapIndent-2, label); strings.TrimSpace(label) != "" {
				label = s.paint(color, label)
			}
			fmt.Fprintf(out, "  %s%s\n", label, text)
			label, key = "", ""
		}
	}
}

// wrap breaks text at spaces into lines that fit width, where its words do.
func wrap(text string, width int) []string {
	return strings.Split(wordwrap.WrapString(text, uint(max(width, 20))), "\n")
}
