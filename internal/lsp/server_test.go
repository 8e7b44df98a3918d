package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/creachadair/jrpc2/channel"
	"golang.org/x/tools/txtar"
)

type object = map[string]any

type message struct {
	ID     json.RawMessage
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *struct{ Code int }
}

type diagnostic struct {
	Range              struct{ Start struct{ Line, Character int } }
	Severity           int
	Code               string
	CodeDescription    struct{ Href string }
	RelatedInformation []struct{ Location struct{ URI string } }
}

// An editor is a client of a server of its own, in a copy of one of the command's test repositories.
type editor struct {
	testing.TB
	dir      string
	raw      io.Writer
	ch       channel.Channel
	messages chan message
	clean    chan bool
	version  int
	shown    map[string][]diagnostic // by URI
	notices  []string
}

func start(t testing.TB, archive string) *editor {
	t.Setenv("GOPROXY", "off")
	e := &editor{TB: t, dir: filepath.Join(t.TempDir(), "my répo+1"), messages: make(chan message, 1000), clean: make(chan bool, 1), shown: make(map[string][]diagnostic)}
	a, err := txtar.ParseFile("../cli/testdata/" + archive)
	e.must(err)
	modules, err := filepath.Abs("../../analyzer/testdata/modules")
	e.must(err)
	for _, f := range a.Files {
		e.write(f.Name, strings.ReplaceAll(string(f.Data), "MODULES", filepath.ToSlash(modules)))
	}
	old := time.Now().Add(-time.Hour)
	e.must(filepath.Walk(e.dir, func(name string, _ os.FileInfo, _ error) error { return os.Chtimes(name, old, old) }))

	serverIn, toServer := io.Pipe()
	fromServer, serverOut := io.Pipe()
	e.raw, e.ch = toServer, channel.LSP(fromServer, toServer)
	go func() { e.clean <- Serve(context.Background(), Config{}, serverIn, serverOut) }()
	go func() {
		for {
			data, err := e.ch.Recv()
			var m message
			if err != nil || json.Unmarshal(data, &m) != nil {
				return
			}
			e.messages <- m
		}
	}()
	t.Cleanup(func() { _, _ = toServer.Close(), fromServer.Close() })
	e.call("initialize", object{"rootUri": e.uri("")})
	e.send("initialized", object{})
	return e
}

func (e *editor) must(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

// uri escapes more than it must, as VS Code does.
func (e *editor) uri(name string) string {
	return strings.ReplaceAll(uriOf(filepath.Join(e.dir, name)), "+", "%2b")
}

func (e *editor) write(name, text string) {
	name = filepath.Join(e.dir, name)
	e.must(os.MkdirAll(filepath.Dir(name), 0o777))
	e.must(os.WriteFile(name, []byte(text), 0o666))
}

func (e *editor) post(m object) {
	m["jsonrpc"] = "2.0"
	data, err := json.Marshal(m)
	e.must(err)
	e.must(e.ch.Send(data))
}

func (e *editor) send(method string, params any) { e.post(object{"method": method, "params": params}) }

// next returns the next message, and records what it shows.
func (e *editor) next() (m message) {
	e.Helper()
	select {
	case m = <-e.messages:
	case <-time.After(2 * time.Minute):
		e.Fatal("the server says nothing")
	}
	var p struct {
		URI, Message string
		Diagnostics  []diagnostic
	}
	switch _ = json.Unmarshal(m.Params, &p); m.Method {
	case "textDocument/publishDiagnostics":
		e.shown[p.URI] = p.Diagnostics
	case "window/showMessage":
		e.notices = append(e.notices, p.Message)
	}
	return m
}

func (e *editor) answer() message {
	for {
		if m := e.next(); m.Method == "" {
			return m
		}
	}
}

func (e *editor) call(method string, params any) message {
	e.post(object{"id": 1, "method": method, "params": params})
	return e.answer()
}

func (e *editor) open(name string) string {
	text, err := os.ReadFile(filepath.Join(e.dir, name))
	e.must(err)
	e.send("textDocument/didOpen", object{"textDocument": object{"uri": e.uri(name), "text": string(text)}})
	return string(text)
}

func (e *editor) change(name string, change object) {
	e.version++
	e.send("textDocument/didChange", object{"textDocument": object{"uri": e.uri(name), "version": e.version}, "contentChanges": []any{change}})
}

func (e *editor) hover(name string, line, character int) string {
	return string(e.call("textDocument/hover", object{"textDocument": object{"uri": e.uri(name)}, "position": object{"line": line, "character": character}}).Result)
}

// want checks a file's diagnostics, as "line:character rule severity", once the server has caught up.
func (e *editor) want(name string, want ...string) {
	e.Helper()
	e.hover(name, 0, 0)
	var got []string
	for _, d := range e.shown[e.uri(name)] {
		got = append(got, fmt.Sprintf("%d:%d %s %d", d.Range.Start.Line, d.Range.Start.Character, d.Code, d.Severity))
	}
	if !slices.Equal(got, want) {
		e.Errorf("%s has %q, want %q", name, got, want)
	}
}

const (
	withError = "14:2 requeuewitherror 3"
	lost      = "16:13 lostrequeue 2"
)

func TestBuffers(t *testing.T) {
	e := start(t, "repo.txtar")
	op, lib := e.open("op/op.go"), e.open("lib/lib.go")
	e.want("op/op.go", withError, lost)
	if d := e.shown[e.uri("op/op.go")][1]; d.RelatedInformation[0].Location.URI != e.uri("lib/lib.go") || !strings.HasSuffix(d.CodeDescription.Href, "/lostrequeue.md") {
		t.Errorf("got %+v", d)
	}

	e.change("lib/lib.go", object{"text": strings.Replace(lib, "Requeue: true", "", 1)})
	e.want("op/op.go", withError)
	e.send("textDocument/didClose", object{"textDocument": object{"uri": e.uri("lib/lib.go")}})
	e.want("op/op.go", withError, lost)

	// Columns count UTF-16 units, in both directions.
	e.change("op/op.go", object{"text": strings.NewReplacer("\n", "\r\n", "res, err :=", "/*é😀*/res, err :=").Replace(op)})
	e.want("op/op.go", withError, "16:20 lostrequeue 2")
	at := object{"line": 16, "character": 6}
	e.change("op/op.go", object{"range": object{"start": at, "end": at}, "text": "ab"})
	e.want("op/op.go", withError, "16:22 lostrequeue 2")

	// A file that has never been saved.
	e.send("textDocument/didOpen", object{"textDocument": object{
		"uri": e.uri("op/extra/new.go"), "text": "package extra\nimport \"example.com/lib\"\nfunc f() { lib.Wait(\"\") }",
	}})
	e.want("op/extra/new.go", "2:11 discardedresult 2")
}

func TestHalfTypedCode(t *testing.T) {
	e := start(t, "shop.txtar")
	app := e.open("app/app.go")
	e.open("steps/steps.go")
	e.hover("app/app.go", 0, 0)
	before := fmt.Sprint(e.shown)
	for end := 0; end < len(app)-len("}\n"); end += 97 {
		e.change("app/app.go", object{"text": app[:end] + " ("})
		if e.hover("app/app.go", 0, 0); fmt.Sprint(e.shown) != before {
			t.Fatalf("with %d bytes, got %v, want %v", end, e.shown, before)
		}
	}
}

func TestHalfTypedHelper(t *testing.T) {
	e := start(t, "repo.txtar")
	op, lib := e.open("op/op.go"), e.open("lib/lib.go")
	e.want("op/op.go", withError, lost)
	e.change("lib/lib.go", object{"text": strings.Replace(lib, "if !ready {", "unused := 1\nif !ready {", 1)})
	e.want("op/op.go", withError, lost)
	e.change("lib/lib.go", object{"text": lib})

	goMod := e.open("op/go.mod")
	e.write("op/go.mod", goMod+"bogus\n")
	e.send("workspace/didChangeWatchedFiles", object{})
	e.want("op/op.go", withError, lost)
	e.write("op/go.mod", goMod)

	// Old findings do not fit a text that the editor opens anew.
	e.send("textDocument/didClose", object{"textDocument": object{"uri": e.uri("op/op.go")}})
	e.send("textDocument/didOpen", object{"textDocument": object{"uri": e.uri("op/op.go"), "text": "\n\n" + op + "("}})
	e.want("op/op.go")
}

func TestFolders(t *testing.T) {
	e := start(t, "repo.txtar")
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(e.dir, link); err != nil {
		t.Skip(err)
	}
	root := e.uri("")
	e.dir = link
	e.open("op/op.go")
	e.want("op/op.go", withError, lost)
	e.send("workspace/didChangeWorkspaceFolders", object{"event": object{"removed": []object{{"uri": root}}}})
	e.want("op/op.go")
}

func TestChangesOnDisk(t *testing.T) {
	e := start(t, "repo.txtar")
	e.open("op/op.go")
	e.want("op/op.go", withError, lost)
	e.write(".reconcilelint.yaml", "disable: [lostrequeue]")
	e.next() // nobody tells the server
	e.want("op/op.go", withError)

	e.write(".reconcilelint.yaml", "disabel: [lostrequeue]")
	for range 2 {
		e.send("workspace/didChangeWatchedFiles", object{})
		e.want("op/op.go", withError)
	}
	if len(e.notices) != 1 || !strings.Contains(e.notices[0], "disabel") {
		t.Errorf("notices: %q", e.notices)
	}

	e.write(".reconcilelint.yaml", "")
	e.write("lib2/go.mod", "module example.com/lib\n\ngo 1.26.0\n")
	e.write("lib2/lib.go", "package lib\nimport \"sigs.k8s.io/controller-runtime/pkg/reconcile\"\nfunc Wait(string) (r reconcile.Result, _ error) { return }")
	e.write("op/go.mod", strings.Replace(e.open("op/go.mod"), "../lib", "../lib2", 1))
	e.send("workspace/didChangeWatchedFiles", object{})
	e.want("op/op.go", withError)
}

func TestCodeActions(t *testing.T) {
	e := start(t, "repo.txtar")
	op := e.open("op/op.go")
	at := object{"line": 14, "character": 0}
	var actions []struct {
		Edit struct {
			Changes map[string][]struct {
				Range   any
				NewText string
			}
		}
	}
	e.must(json.Unmarshal(e.call("textDocument/codeAction", object{"textDocument": object{"uri": e.uri("op/op.go")}, "range": object{"start": at, "end": at}}).Result, &actions))
	if len(actions) != 2 {
		t.Fatalf("got %v, want the fix and the directive", actions)
	}
	for i, want := range []string{lost, "17:13 lostrequeue 2"} {
		e.change("op/op.go", object{"text": op})
		for _, edit := range actions[i].Edit.Changes[e.uri("op/op.go")] {
			e.change("op/op.go", object{"range": edit.Range, "text": edit.NewText})
		}
		e.want("op/op.go", want)
	}
}

func TestHover(t *testing.T) {
	e := start(t, "shop.txtar")
	e.write("app/start.go", "package app\nfunc Start() { Setup(nil) }")
	app := e.open("app/app.go")
	for word, want := range map[string]string{"Reconcile(": "woken by", "Setup(": "woken by", "For(": "woken by", "steps.": "steps/steps.go:", "package ": "null"} {
		offset := strings.Index(app, word)
		if word == "steps." {
			offset += len(word)
		}
		if at := positionAt(app, offset); !strings.Contains(e.hover("app/app.go", int(at.Line), int(at.Character)), want) {
			t.Errorf("on %s: got %s, want %q", word, e.hover("app/app.go", int(at.Line), int(at.Character)), want)
		}
	}
}

func TestBadMessages(t *testing.T) {
	e := start(t, "repo.txtar")
	for _, bad := range []string{
		"Content-Length: 5\r\n\r\n{nope",
		"Content-Length: 99999999999999999999\r\n\r\n",
		"Content-Length: -1\r\n\r\n{}",
		"nonsense\r\n\r\n",
		fmt.Sprintf("Content-Length: %d\r\n\r\n%s", maxMessage+1, strings.Repeat("x", maxMessage+1)),
	} {
		_, err := io.WriteString(e.raw, bad)
		if e.must(err); e.answer().Error == nil {
			t.Errorf("%.40q got no error", bad)
		}
		if e.call("textDocument/hover", object{"position": "here"}).Error == nil || e.call("textDocument/hover", object{}).Error != nil {
			t.Errorf("after %.40q, the server answers wrongly", bad)
		}
	}
	e.call("shutdown", nil)
	if e.send("exit", nil); !<-e.clean {
		t.Error("the exit is not clean")
	}
}

// BenchmarkEdit reports the heap after the first tenth of the edits and after all, which should be alike.
func BenchmarkEdit(b *testing.B) {
	e := start(b, "shop.txtar")
	app := e.open("app/app.go")
	heap := func(unit string) {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		b.ReportMetric(float64(stats.HeapAlloc)/1e6, unit)
	}
	for i := range b.N {
		e.change("app/app.go", object{"text": fmt.Sprintf("%sfunc init() { println(%d) }\n", app, i)})
		if e.hover("app/app.go", 0, 0); i == b.N/10 {
			heap("early-MB")
		}
	}
	heap("final-MB")
}
