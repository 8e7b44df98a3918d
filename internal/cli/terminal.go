package cli

import (
	"io"
	"os"

	"golang.org/x/term"

	"github.com/reconcilelint/reconcilelint/internal/report"
)

// A terminal says what an output stream can show. The zero value is a pipe or a file.
type terminal struct {
	interactive bool
	escapes     bool // it obeys escape sequences
	width       int  // 0 if it is not known
}

func terminalOf(w io.Writer) terminal {
	f, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(f.Fd())) {
		return terminal{}
	}
	width, _, _ := term.GetSize(int(f.Fd()))
	return terminal{interactive: true, width: width, escapes: os.Getenv("TERM") != "dumb" && enableEscapes(f)}
}

func (t terminal) style() report.Style {
	return report.Style{Source: t.interactive, Width: t.width, Color: t.escapes && os.Getenv("NO_COLOR") == ""}
}
