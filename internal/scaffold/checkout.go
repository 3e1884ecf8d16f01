package scaffold

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

const (
	sdkModule = "github.com/shiftwork-operator/shiftwork"
	// listTimeout allows for downloading the SDK's dependencies.
	listTimeout = 5 * time.Minute
)

// checkout is a copy of Shiftwork's source.
type checkout struct {
	dir       string
	goVersion string
}

func findCheckout(given string) (checkout, error) {
	if given != "" {
		found, err := openCheckout(given)
		if err != nil {
			return checkout{}, fmt.Errorf("--sdk: %s is not a checkout of Shiftwork: %w", given, err)
		}
		return found, nil
	}
	// Either may be unknown, which only leaves one place fewer to look.
	program, _ := os.Executable()
	program, _ = filepath.EvalSymlinks(program)
	workDir, _ := os.Getwd()
	for _, dir := range []string{filepath.Dir(program), workDir} {
		for last := ""; dir != last; last, dir = dir, filepath.Dir(dir) {
			if found, err := openCheckout(dir); err == nil {
				return found, nil
			}
		}
	}
	return checkout{}, errors.New("the SDK comes from a checkout of Shiftwork, and none holds this program or the working directory; pass --sdk PATH_TO_CHECKOUT")
}

func openCheckout(dir string) (checkout, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return checkout{}, err
	}
	data, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return checkout{}, err
	}
	file, err := modfile.ParseLax("go.mod", data, nil)
	if err != nil {
		return checkout{}, err
	}
	if file.Module == nil || file.Module.Mod.Path != sdkModule || file.Go == nil {
		return checkout{}, errors.New("its go.mod is another module's")
	}
	return checkout{dir: dir, goVersion: file.Go.Version}, nil
}

// moduleFiles returns a go.mod and a go.sum that need no tidying, with the checkout's own versions.
func (c checkout) moduleFiles(modulePath string) (goMod, goSum []byte, err error) {
	requires, err := c.dependencies()
	if err != nil {
		return nil, nil, err
	}
	file := &modfile.File{}
	if err := errors.Join(file.AddModuleStmt(modulePath), file.AddGoStmt(c.goVersion)); err != nil {
		return nil, nil, err
	}
	file.SetRequireSeparateIndirect(requires)
	if err := file.AddReplace(sdkModule, "", c.dir, ""); err != nil {
		return nil, nil, err
	}
	file.Cleanup()
	goSum, err = os.ReadFile(filepath.Join(c.dir, "go.sum"))
	return modfile.Format(file.Syntax), goSum, err
}

// dependencies lists the modules behind the SDK and the test kits, which are far fewer than the operator's.
func (c checkout) dependencies() ([]*modfile.Require, error) {
	ctx, cancel := context.WithTimeout(context.Background(), listTimeout)
	defer cancel()
	list := exec.CommandContext(ctx, "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}}{{end}}{{end}}",
		"./plugins/sdk", "./plugins/plugintest", "./transformers/transformertest")
	var stderr bytes.Buffer
	list.Dir, list.Stderr = c.dir, &stderr
	list.Env = append(list.Environ(), "GOWORK=off")
	output, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("list the SDK's dependencies with the go command: %w\n%s", err, &stderr)
	}
	requires := []*modfile.Require{{Mod: module.Version{Path: sdkModule, Version: "v0.0.0"}}}
	for _, line := range slices.Compact(slices.Sorted(strings.FieldsSeq(string(output)))) {
		path, version, _ := strings.Cut(line, "@")
		requires = append(requires, &modfile.Require{Mod: module.Version{Path: path, Version: version}, Indirect: path != "k8s.io/api"})
	}
	return requires, nil
}
