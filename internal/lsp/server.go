package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"sync"

	"github.com/creachadair/jrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/reconcilelint/reconcilelint/internal/load"
	"github.com/reconcilelint/reconcilelint/internal/settings"
)

const name = "reconcilelint"

// Config is what the command line tells the server.
type Config struct {
	Version string
	Load    load.Config // but for Dir, which the editor's folders give
	Given   settings.Given
}

type server struct {
	Config
	rpc  *jrpc2.Server
	wake chan struct{}
	exit context.CancelFunc

	mu       sync.Mutex
	phase    phase
	folders  []string // nil if the editor has never had one
	canWatch bool
	docs     map[string]*document // by file
	cancel   context.CancelFunc   // ends the round under way
	settled  chan struct{}        // closed once all that the editor has said is linted
}

type phase uint8

const (
	starting phase = iota
	serving
	shutDown
)

// A document is an open Go file.
type document struct {
	uri     string // as the editor spells it
	version int32
	text    string
	shown   *shown // nil until its diagnostics are first published
}

// Serve talks to an editor until it says exit or hangs up. It reports whether the editor shut it down first.
func Serve(ctx context.Context, cfg Config, in io.Reader, out io.Writer) bool {
	ctx, exit := context.WithCancel(ctx)
	defer exit()
	s := &server{Config: cfg, wake: make(chan struct{}, 1), exit: exit, docs: make(map[string]*document), cancel: func() {}, settled: make(chan struct{})}
	close(s.settled)
	s.rpc = jrpc2.NewServer(s, &jrpc2.ServerOptions{AllowPush: true, DisableBuiltin: true, Concurrency: 64})
	s.rpc.Start(newStream(in, out))
	go func() {
		_ = s.rpc.Wait()
		exit()
	}()
	s.diagnose(ctx)

	s.mu.Lock()
	defer s.mu.Unlock()
	return s.phase == shutDown
}

// Assign implements [jrpc2.Assigner].
func (s *server) Assign(_ context.Context, method string) jrpc2.Handler {
	switch method {
	case protocol.MethodInitialize:
		return handle(s, starting, s.initialize)
	case protocol.MethodInitialized:
		return notice(s, s.initialized)
	case protocol.MethodShutdown:
		return handle(s, serving, s.shutdown)
	case protocol.MethodExit:
		return func(context.Context, *jrpc2.Request) (any, error) { s.exit(); return nil, nil }
	case protocol.MethodCancelRequest:
		return handle(s, serving, s.cancelRequest)
	case protocol.MethodTextDocumentDidOpen:
		return notice(s, s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		return notice(s, s.didChange)
	case protocol.MethodTextDocumentDidClose:
		return notice(s, s.didClose)
	case protocol.MethodWorkspaceDidChangeWorkspaceFolders:
		return notice(s, s.didChangeFolders)
	case protocol.MethodTextDocumentDidSave, protocol.MethodWorkspaceDidChangeWatchedFiles:
		return notice(s, func(*struct{}) {})
	case protocol.MethodTextDocumentCodeAction:
		return handle(s, serving, s.codeAction)
	case protocol.MethodTextDocumentHover:
		return handle(s, serving, s.hover)
	}
	return nil
}

// handle makes f the handler of a request that is in order in the phase want.
func handle[P any](s *server, want phase, f func(context.Context, *P) (any, error)) jrpc2.Handler {
	const serverNotInitialized = -32002
	return func(ctx context.Context, req *jrpc2.Request) (_ any, err error) {
		defer func() {
			if p := recover(); p != nil {
				err = fmt.Errorf("internal error: %v", p)
			}
		}()
		s.mu.Lock()
		now := s.phase
		s.mu.Unlock()
		params := new(P)
		switch err := req.UnmarshalParams(params); {
		case now < want:
			return nil, jrpc2.Errorf(serverNotInitialized, "initialize must come first")
		case now > want:
			return nil, jrpc2.Errorf(jrpc2.InvalidRequest, "it is too late for %s", req.Method())
		case err != nil:
			return nil, err
		}
		return f(ctx, params)
	}
}

// notice makes the handler of a notification, which calls f under the lock and starts a new round.
func notice[P any](s *server, f func(*P)) jrpc2.Handler {
	return handle(s, serving, func(_ context.Context, params *P) (any, error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		f(params)
		s.restart()
		return nil, nil
	})
}

// initializeParams is the part that matters, so that a newer protocol's capabilities cannot fail to decode.
type initializeParams struct {
	RootURI          string
	WorkspaceFolders []protocol.WorkspaceFolder
	Capabilities     struct {
		Workspace struct {
			DidChangeWatchedFiles struct{ DynamicRegistration bool }
		}
	}
}

func (s *server) initialize(_ context.Context, p *initializeParams) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.phase, s.canWatch = serving, p.Capabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration
	if len(p.WorkspaceFolders) == 0 {
		p.WorkspaceFolders = []protocol.WorkspaceFolder{{URI: p.RootURI}}
	}
	s.addFolders(p.WorkspaceFolders)
	return protocol.InitializeResult{
		ServerInfo: &protocol.InitializeResultServerInfo{Name: name, Version: &s.Version},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:   protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: true},
			HoverProvider:      true,
			CodeActionProvider: protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}},
			Workspace: &protocol.ServerCapabilitiesWorkspace{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
				Supported: new(true), ChangeNotifications: &protocol.BoolOrString{Value: true},
			}},
		},
	}, nil
}

func (s *server) initialized(*struct{}) {
	if !s.canWatch {
		return
	}
	watchers := []protocol.FileSystemWatcher{{GlobPattern: "**/*.{go,mod,sum,work,json}"}, {GlobPattern: "**/" + settings.FileName}}
	go s.rpc.Callback(context.Background(), protocol.ServerClientRegisterCapability, protocol.RegistrationParams{ //nolint:errcheck // polling stands in
		Registrations: []protocol.Registration{{
			ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles,
			RegisterOptions: protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: watchers},
		}},
	})
}

func (s *server) shutdown(context.Context, *struct{}) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.phase = shutDown
	clear(s.docs)
	s.restart()
	return nil, nil
}

func (s *server) cancelRequest(_ context.Context, p *struct{ ID json.RawMessage }) (any, error) {
	s.rpc.CancelRequest(string(p.ID))
	return nil, nil
}

func (s *server) addFolders(folders []protocol.WorkspaceFolder) {
	for _, folder := range folders {
		if dir := fileOf(folder.URI); dir != "" {
			s.folders = append(s.folders, dir)
		}
	}
}

func (s *server) didChangeFolders(p *protocol.DidChangeWorkspaceFoldersParams) {
	for _, folder := range p.Event.Removed {
		s.folders = slices.DeleteFunc(s.folders, func(dir string) bool { return dir == fileOf(folder.URI) })
	}
	s.addFolders(p.Event.Added)
}

func (s *server) didOpen(p *protocol.DidOpenTextDocumentParams) {
	if d := p.TextDocument; filepath.Ext(fileOf(d.URI)) == ".go" {
		s.docs[fileOf(d.URI)] = &document{uri: d.URI, version: d.Version, text: d.Text}
	}
}

func (s *server) didChange(p *protocol.DidChangeTextDocumentParams) {
	doc := s.docs[fileOf(p.TextDocument.URI)]
	if doc == nil {
		return
	}
	doc.version = p.TextDocument.Version
	for _, change := range p.ContentChanges {
		switch c := change.(type) {
		case protocol.TextDocumentContentChangeEventWhole:
			doc.text = c.Text
		case protocol.TextDocumentContentChangeEvent:
			start := offsetOf(doc.text, c.Range.Start)
			doc.text = doc.text[:start] + c.Text + doc.text[max(start, offsetOf(doc.text, c.Range.End)):]
		}
	}
}

func (s *server) didClose(p *protocol.DidCloseTextDocumentParams) {
	file := fileOf(p.TextDocument.URI)
	if doc := s.docs[file]; doc != nil {
		delete(s.docs, file)
		s.withdraw(doc)
	}
}

func (s *server) notify(method string, params any) {
	_ = s.rpc.Notify(context.Background(), method, params) // if the editor is gone, the server ends
}
