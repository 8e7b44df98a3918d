package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// Mermaid writes a flowchart of who waits for whom. A controller is one node with the kind that it
// reconciles. Another kind is a node only if it is awaited in vain; the rest are listed in the boxes.
func (m *Map) Mermaid(w io.Writer) error {
	g := graph{ids: make(map[string]string)}
	for i := range m.Controllers {
		if c := &m.Controllers[i]; c.For != "" && g.ids[model.ShortKind(c.For)] == "" {
			g.ids[model.ShortKind(c.For)] = controllerID(i)
		}
	}
	for i := range m.Controllers {
		g.add(m, i)
	}
	_, err := io.WriteString(w, "flowchart LR\n"+g.nodes.String()+g.edges.String()+
		"  classDef controller fill:#e8f0fe,stroke:#3367d6,color:#000,text-align:left\n"+
		"  classDef unwoken fill:#fde8e8,stroke:#d93025,color:#000\n")
	return err
}

type graph struct {
	ids          map[string]string // of the nodes, by kind
	nodes, edges strings.Builder
	numEdges     int
}

func controllerID(i int) string { return "c" + strconv.Itoa(i) }

func (g *graph) add(m *Map, i int) {
	c, id := &m.Controllers[i], controllerID(i)
	var watched, unwoken []string
	for _, w := range c.Watches {
		watched = append(watched, w.Kind)
	}
	for _, e := range m.ExitsOf(c) {
		unwoken = append(unwoken, kindsOf(e.Unwoken)...)
	}
	// others returns those of kinds that have no controller, and draws an edge for each of the rest.
	others := func(kinds []string, draw func(other string)) (rest []string) {
		for _, kind := range slices.Compact(slices.Sorted(slices.Values(kinds))) {
			if other := g.ids[kind]; kind != model.ShortKind(c.For) && strings.HasPrefix(other, "c") {
				draw(other)
			} else if kind != model.ShortKind(c.For) {
				rest = append(rest, kind)
			}
		}
		return rest
	}
	lines := []string{"<b>" + label(m.title(c)) + "</b>"}
	list := func(title string, kinds []string) {
		const most = 12
		if n := len(kinds); n > most {
			kinds = append(kinds[:most-1:most-1], fmt.Sprintf("and %d more", n-most+1))
		}
		if len(kinds) > 0 {
			lines = append(lines, "<i>"+title+"</i> "+label(strings.Join(kinds, ", ")))
		}
	}
	if c.For != "" {
		list("for", []string{model.ShortKind(c.For)})
	}
	list("woken by", others(shortKinds(watched), func(other string) { g.edge(other, "-- wakes -->", id) }))
	list("writes", others(shortKinds(c.Kinds(writes)), func(other string) { g.edge(id, "-. writes .->", other) }))
	if !c.IsComplete() {
		lines = append(lines, "<i>incomplete</i>")
	}
	fmt.Fprintf(&g.nodes, "  %s[\"%s\"]:::controller\n", id, strings.Join(lines, "<br>"))

	for _, kind := range slices.Compact(slices.Sorted(slices.Values(unwoken))) {
		if g.ids[kind] == "" {
			g.ids[kind] = "k" + strconv.Itoa(len(g.ids))
			fmt.Fprintf(&g.nodes, "  %s([\"%s\"]):::unwoken\n", g.ids[kind], label(kind))
		}
		g.edge(g.ids[kind], "== awaited, but does not wake ==x", id)
		fmt.Fprintf(&g.edges, "  linkStyle %d stroke:#d93025\n", g.numEdges-1)
	}
}

func (g *graph) edge(from, arrow, to string) {
	fmt.Fprintf(&g.edges, "  %s %s %s\n", from, arrow, to)
	g.numEdges++
}

// label escapes text for a quoted label. Mermaid writes an entity with # in place of &.
func label(text string) string {
	return strings.NewReplacer(`"`, "#quot;", "<", "#lt;", ">", "#gt;").Replace(Printable(text))
}
