//go:build unix

package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/textproto"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"
)

type object = map[string]any

// timeServer returns the median time from an edit in an editor to its diagnostics.
func (b *bench) timeServer(ctx context.Context, ours tool) (float64, error) {
	log.Print("the language server")
	name := filepath.Join(b.dir, b.edit)
	src, err := os.ReadFile(name)
	if err != nil {
		return 0, err
	}
	cmd := exec.CommandContext(ctx, b.reconcilelint(), "lsp", "-stdio")
	cmd.Env = append(cmd.Environ(), ours.env...)
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	defer func() { _, _ = in.Close(), cmd.Wait() }()
	replies := textproto.NewReader(bufio.NewReader(out))
	uri := func(name string) string { return (&url.URL{Scheme: "file", Path: name}).String() }
	send := func(m object) {
		m["jsonrpc"] = "2.0"
		data, _ := json.Marshal(m)
		fmt.Fprintf(in, "Content-Length: %d\r\n\r\n%s", len(data), data)
	}

	send(object{"id": 1, "method": "initialize", "params": object{"rootUri": uri(b.dir)}})
	if err := await(replies, ""); err != nil {
		return 0, err
	}
	var costs []cost
	for i := range 1 + 4*b.runs {
		text := fmt.Sprintf("%sfunc init() { println(-%d) }\n", src, i)
		method, doc := "textDocument/didChange", object{"uri": uri(name), "version": i}
		if i == 0 {
			method, doc["text"] = "textDocument/didOpen", text
		}
		start := time.Now()
		send(object{"method": method, "params": object{"textDocument": doc, "contentChanges": []object{{"text": text}}}})
		if err := await(replies, "textDocument/publishDiagnostics"); err != nil {
			return 0, err
		}
		costs = append(costs, cost{seconds: time.Since(start).Seconds()})
	}
	return median(costs[1:]).seconds, nil
}

// await reads up to a message with the given method, which is empty in a response.
func await(r *textproto.Reader, method string) error {
	for {
		header, err := r.ReadMIMEHeader()
		if err != nil {
			return err
		}
		length, _ := strconv.Atoi(header.Get("Content-Length"))
		body := make([]byte, length)
		if _, err := io.ReadFull(r.R, body); err != nil {
			return err
		}
		var m struct{ Method string }
		if err := json.Unmarshal(body, &m); err != nil || m.Method == method {
			return err
		}
	}
}
