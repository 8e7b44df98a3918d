package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reconcilelint/reconcilelint/internal/finding"
)

// A Style says what a terminal adds to text. The zero Style is for pipes.
type Style struct {
	Source bool // show each finding's line of source
	Color  bool
	Width  int // in columns, if it is known
}

// Parameters of the "select graphic rendition" escape sequence.
const (
	bold    = "1"
	dim     = "2"
	red     = "31"
	yellow  = "33"
	magenta = "35"
	cyan    = "36"
)

var impactColors = map[finding.Impact]string{finding.Stuck: red, finding.Unknown: magenta, finding.Delayed: yellow, finding.Minor: dim}

func (s Style) paint(sgr, text string) string {
	if !s.Color {
		return text
	}
	return "\x1b[" + sgr + "m" + text + "\x1b[0m"
}

// Text writes each finding as "path:line:col: message (rule)", with its path indented below.
func (r *Report) Text(w io.Writer, s Style) error {
	out := bufio.NewWriter(w)
	for _, f := range r.Findings {
		place := fmt.Sprintf("%s:%d:%d:", Printable(r.Paths.Rel(f.Pos.File)), f.Pos.Line, column(f.Pos))
		fmt.Fprintf(out, "%s %s %s\n", s.paint(bold, place), Printable(f.Message), s.paint(impactColors[f.Impact], "("+f.Rule+")"))
		if s.Source {
			s.excerpt(out, r.Sources.Line(f.Pos), f)
		}
		for _, step := range f.Path {
			fmt.Fprintf(out, "    %s %s\n", s.paint(cyan, Printable(r.place(step))), Printable(step.Message))
		}
		if s.Source {
			fmt.Fprintln(out)
		}
	}
	return out.Flush()
}

func (r *Report) place(step finding.Step) string {
	return fmt.Sprintf("%s:%d:", r.Paths.inModule(step.Pos.File), step.Pos.Line)
}

// excerpt writes line without its indentation, and marks the part that f is about.
func (s Style) excerpt(w io.Writer, line string, f finding.Finding) {
	start, stop := column(f.Pos)-1, len(line)
	if start >= stop {
		return
	}
	if e := f.EndOrPos(); e.Line == f.Pos.Line {
		stop = min(stop, column(e)-1)
	}
	show := func(code string) string { return Printable(strings.ReplaceAll(code, "\t", " ")) }
	before, marked, after := show(strings.TrimLeft(line[:start], " \t")), show(line[start:stop]), show(line[stop:])

	number := strconv.Itoa(f.Pos.Line)
	fmt.Fprintf(w, "    %s %s%s%s\n", s.paint(dim, number+" |"), before, marked, after)
	fmt.Fprintf(w, "    %s %s%s\n", s.paint(dim, fill(" ", number)+" |"), fill(" ", before), s.paint(impactColors[f.Impact], cmp.Or(fill("^", marked), "^")+" "+f.Impact.String()))
}

// fill returns one mark for each character of text.
func fill(mark, text string) string { return strings.Repeat(mark, utf8.RuneCountInString(text)) }

// Printable spells out what in s could break a line or drive a terminal.
// File names and messages hold text from the code that is being checked.
func Printable(s string) string {
	var b strings.Builder
	for _, r := range s { // invalid bytes come as U+FFFD
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return b.String()
}
