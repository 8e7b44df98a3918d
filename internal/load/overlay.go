package load

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// An Overlay gives files, by absolute name, another content than the disk has. Nil deletes one.
type Overlay map[string][]byte

// overlayFile is the file that the go command's -overlay names.
type overlayFile struct{ Replace map[string]string }

// addFlag adds to o the overlay that goflags names, as a go command in dir would read it.
func (o *Overlay) addFlag(goflags, dir string) error {
	abs := func(name string) string {
		if filepath.IsAbs(name) {
			return filepath.Clean(name)
		}
		return filepath.Join(dir, name)
	}
	name := flagValue(goflags, "overlay")
	if name == "" {
		return nil
	}
	var file overlayFile
	data, err := os.ReadFile(abs(name))
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err != nil {
		return fmt.Errorf("-overlay in GOFLAGS: %w", err)
	}
	if *o == nil {
		*o = make(Overlay)
	}
	for name, backing := range file.Replace {
		if _, given := (*o)[abs(name)]; given {
			continue
		}
		var data []byte
		if backing != "" {
			if data, err = os.ReadFile(abs(backing)); err != nil {
				return fmt.Errorf("-overlay in GOFLAGS: %w", err)
			}
		}
		(*o)[abs(name)] = data
	}
	return nil
}

// goflag matches one flag of GOFLAGS, which may be quoted as a whole.
var goflag = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)

// flagValue returns the value that goflags gives a flag last.
func flagValue(goflags, name string) (value string) {
	for _, flag := range goflag.FindAllString(goflags, -1) {
		if v, ok := strings.CutPrefix(strings.TrimLeft(strings.Trim(flag, `'"`), "-"), name+"="); ok {
			value = v
		}
	}
	return value
}

// write writes o into dir for the go command, and returns the file to name with -overlay.
func (o Overlay) write(dir string) (string, error) {
	file := overlayFile{make(map[string]string)}
	for name, data := range o {
		file.Replace[name] = ""
		if data != nil {
			file.Replace[name] = filepath.Join(dir, strconv.Itoa(len(file.Replace))+"-"+filepath.Base(name))
			if err := os.WriteFile(file.Replace[name], data, 0o600); err != nil {
				return "", err
			}
		}
	}
	data, _ := json.Marshal(file) // strings cannot fail
	name := filepath.Join(dir, "overlay.json")
	return name, os.WriteFile(name, data, 0o600)
}
