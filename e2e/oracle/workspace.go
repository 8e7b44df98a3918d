package main

import (
	"bytes"
	"embed"
	"encoding/gob"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/reconcilelint/reconcilelint/e2e/oracle/trace"
)

// The programs and their twins each make a module of this name.
const (
	module    = "example.com/oracle"
	tracePath = module + "/trace"
)

//go:embed standin trace
var support embed.FS

const plainMod = "module " + module + `

go 1.26.0

require sigs.k8s.io/controller-runtime v0.25.3

replace sigs.k8s.io/controller-runtime => ./_runtime
`

const twinMain = `package main

import (
	"log"
	"os"

	_ "` + module + "/" + controller + `"
	_ "` + module + "/" + library + `"
	"` + tracePath + `"
)

func main() {
	if err := trace.Main(os.Stdout); err != nil {
		log.Fatal(err)
	}
}
`

// writePlain writes the programs to dir as the linter is to see them.
func writePlain(dir string, programs []*program) error {
	files := map[string]string{
		"go.mod":          plainMod,
		"_runtime/go.mod": "module sigs.k8s.io/controller-runtime\n\ngo 1.26.0\n",
	}
	for _, p := range programs {
		for pkg, src := range p.source {
			files[p.file(pkg)] = src
		}
	}
	return writeModule(dir, files, map[string]string{"env": "standin/env", "_runtime/pkg/reconcile": "standin/reconcile"})
}

// execute builds the twins of the programs in dir and runs them on every input.
// It adds env to the environment of the go command.
func execute(dir string, programs []*program, env ...string) (map[int]trace.Record, error) {
	files := map[string]string{"go.mod": "module " + module + "\n\ngo 1.26.0\n", "main.go": twinMain}
	for _, p := range programs {
		for _, pkg := range packages {
			src, err := twin(p, pkg)
			if err != nil {
				return nil, err
			}
			files[p.file(pkg)] = src
		}
	}
	if err := writeModule(dir, files, map[string]string{"trace": "trace"}); err != nil {
		return nil, err
	}

	// Compiling costs more than running, so only package trace is optimized.
	// Batches already keep the cores busy, hence -c=1.
	args := []string{"run", "-trimpath"}
	for _, pkg := range packages {
		args = append(args, "-gcflags=./"+pkg+"=-N -l -dwarf=false -c=1")
	}
	out, err := command(dir, env, "go", append(args, ".")...).Output()
	if err != nil {
		return nil, fmt.Errorf("running the twins: %w", err)
	}
	var records map[int]trace.Record
	err = gob.NewDecoder(bytes.NewReader(out)).Decode(&records)
	return records, err
}

// writeModule replaces dir by files and by copies of embedded directories.
func writeModule(dir string, files, copies map[string]string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	for name, content := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			return err
		}
	}
	for to, from := range copies {
		sub, err := fs.Sub(support, from)
		if err != nil {
			return err
		}
		if err := os.CopyFS(filepath.Join(dir, to), sub); err != nil {
			return err
		}
	}
	return nil
}

// command prepares a command that runs in dir and shares our standard error.
func command(dir string, env []string, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	cmd.Env = append(append(cmd.Environ(), "GOWORK=off"), env...)
	cmd.Stderr = os.Stderr
	return cmd
}
