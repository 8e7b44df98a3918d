package report

import (
	"io"

	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/controller/filter"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

var targetNames = map[controller.Target]string{
	controller.Itself: "itself", controller.ControllingOwner: "controller", controller.EveryOwner: "owners", controller.Mapped: "mapped",
}

type (
	jsonMap struct {
		Version     int              `json:"version"`
		Controllers []jsonController `json:"controllers"`
	}
	jsonPlace struct {
		File string `json:"file"`
		Line int    `json:"line"`
	}
	jsonController struct {
		Name    string `json:"name"`
		For     string `json:"for"`
		Package string `json:"package"`
		jsonPlace
		Entries  []string    `json:"entries"`
		Complete bool        `json:"complete"`
		Gaps     []jsonGap   `json:"gaps"`
		Watches  []jsonWatch `json:"watches"`
		Reads    []string    `json:"reads"`
		Uncached []string    `json:"uncached"`
		Writes   []string    `json:"writes"`
		Owns     []string    `json:"owns"`
		Polls    bool        `json:"polls"`
		Resync   string      `json:"resync,omitempty"`
		Exits    []jsonExit  `json:"exits"`
		// Unfollowed is a return whose Result cannot be followed.
		Unfollowed *jsonPlace `json:"unfollowed,omitempty"`
	}
	jsonGap struct {
		jsonPlace
		Why string `json:"why"`
	}
	jsonWatch struct {
		Kind string `json:"kind"`
		Type string `json:"type"`
		jsonPlace
		Queues     string   `json:"queues"`
		Predicates []string `json:"predicates"`
		Passes     []string `json:"passes"`
		MayPass    []string `json:"mayPass"`
		Drops      []string `json:"drops"`
	}
	jsonExit struct {
		jsonPlace
		When    string   `json:"when"`
		Reads   []string `json:"reads"`
		Unwoken []string `json:"unwoken"`
	}
)

// JSON writes one object with the format's version and the controllers.
func (m *Map) JSON(w io.Writer) error {
	out := jsonMap{Version: jsonVersion, Controllers: []jsonController{}}
	for i := range m.Controllers {
		out.Controllers = append(out.Controllers, m.jsonController(&m.Controllers[i]))
	}
	return writeJSON(w, out)
}

func (p *Paths) jsonPlace(pos finding.Position) jsonPlace {
	return jsonPlace{p.qualified(pos.File), pos.Line}
}

func (m *Map) jsonController(c *controller.Controller) jsonController {
	out := jsonController{
		Name: c.Name, For: model.ShortKind(c.For), Package: c.Package, jsonPlace: m.Paths.jsonPlace(c.At),
		Entries: append([]string{}, c.Entries...), Complete: c.IsComplete(),
		Gaps: []jsonGap{}, Watches: []jsonWatch{}, Exits: []jsonExit{},
		Reads: shortKinds(c.Kinds(reads)), Uncached: shortKinds(c.Kinds(isUncached)),
		Writes: shortKinds(c.Kinds(writes)), Owns: shortKinds(c.Owned()),
		Polls: m.IsPolling(c), Resync: resync(c),
	}
	if at, ok := m.UnfollowedIn(c); ok {
		out.Unfollowed = new(m.Paths.jsonPlace(at))
	}
	for _, gap := range c.Gaps {
		out.Gaps = append(out.Gaps, jsonGap{m.Paths.jsonPlace(gap.At), gap.Why})
	}
	for _, w := range c.Watches {
		out.Watches = append(out.Watches, jsonWatch{
			model.ShortKind(w.Kind), w.Kind, m.Paths.jsonPlace(w.At), targetNames[w.Queues], append([]string{}, w.Predicates...),
			changes(w, filter.Yes), changes(w, filter.Maybe), changes(w, filter.No),
		})
	}
	for _, e := range m.ExitsOf(c) {
		out.Exits = append(out.Exits, jsonExit{m.Paths.jsonPlace(e.At), when(e), kindsOf(e.Wait.Awaited()), kindsOf(e.Unwoken)})
	}
	return out
}
