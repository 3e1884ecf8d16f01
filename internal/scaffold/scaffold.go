// Package scaffold writes the module of a new transformer plugin.
package scaffold

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"golang.org/x/mod/module"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/shiftwork-operator/shiftwork/plugins/host"
)

//go:embed template/*
var templates embed.FS

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// Init writes a module into dir, which it creates if need be. The plugin is
// named after dir, and modulePath defaults to example.com/ and that name.
//
// The module gets the SDK from sdkCheckout, a checkout of Shiftwork. With none,
// Init looks for the one that holds the running program or the working directory.
// If any of the files exists, it writes nothing.
func Init(dir, modulePath, sdkCheckout string) error {
	if dir == "" {
		return errors.New("name the folder to write the plugin into")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	name := PluginName(dir)
	modulePath = cmp.Or(modulePath, "example.com/"+name)
	if err := module.CheckImportPath(modulePath); err != nil {
		return fmt.Errorf("--module: %w", err)
	}
	if modulePath == sdkModule {
		return fmt.Errorf("--module: %s is Shiftwork's own path; choose another", sdkModule)
	}
	checkout, err := findCheckout(sdkCheckout)
	if err != nil {
		return err
	}
	files, err := sources(name)
	if err != nil {
		return err
	}
	if files["go.mod"], files["go.sum"], err = checkout.moduleFiles(modulePath); err != nil {
		return err
	}
	return write(dir, files)
}

// PluginName makes a name that spec.transformers accepts from a folder's absolute path.
func PluginName(dir string) string {
	name := strings.Trim(notInName.ReplaceAllString(strings.ToLower(filepath.Base(dir)), "-"), "-")
	name = strings.TrimRight(name[:min(len(name), validation.DNS1123LabelMaxLength)], "-")
	if name == "" || host.IsReserved(name) {
		return strings.TrimLeft(name+"-plugin", "-")
	}
	return name
}

func sources(name string) (map[string][]byte, error) {
	parsed, err := template.ParseFS(templates, "template/*")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{".gitignore": []byte("/" + name + "\n/config.yaml\n")}
	for _, source := range parsed.Templates() {
		var content bytes.Buffer
		if err := source.Execute(&content, name); err != nil {
			return nil, err
		}
		files[strings.TrimSuffix(path.Base(source.Name()), ".tmpl")] = content.Bytes()
	}
	return files, nil
}

func write(dir string, files map[string][]byte) error {
	names := slices.Sorted(maps.Keys(files))
	taken := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err != nil
	})
	if len(taken) > 0 {
		return fmt.Errorf("%s already has %s, so nothing was written; choose another folder", dir, strings.Join(taken, ", "))
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, name := range names {
		file, err := os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if err != nil {
			return err
		}
		_, err = file.Write(files[name])
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
	}
	return nil
}
