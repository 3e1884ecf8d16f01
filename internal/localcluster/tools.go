package localcluster

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Root returns the checkout's top folder: the nearest one, from the working
// directory upwards, that holds this package.
func Root() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "internal", "localcluster")); err == nil {
			return dir, nil
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", errors.New("the working directory is not inside a Shiftwork checkout")
		}
		dir = parent
	}
}

// Tool returns the path of a pinned program, such as "helm". It looks in
// $SHIFTWORK_TOOLS if that is set, and otherwise in the checkout's .tools.
func Tool(name string) (string, error) {
	tools := os.Getenv("SHIFTWORK_TOOLS")
	if tools == "" {
		root, err := Root()
		if err != nil {
			return "", fmt.Errorf("find %s: %w: run `make tools` in one, and set SHIFTWORK_TOOLS to its .tools folder", name, err)
		}
		tools = filepath.Join(root, ".tools")
	}
	path := filepath.Join(tools, "env", "bin", name)
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("%s is not installed: run `make tools`: %w", name, err)
	}
	return filepath.Abs(path)
}
