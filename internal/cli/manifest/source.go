// Package manifest reads the files of -f, and takes Shiftwork's kinds through the API server's own checks.
package manifest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/cli-runtime/pkg/resource"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
)

const (
	// MaxBytes bounds one file.
	MaxBytes = 64 << 20
	// stdinName stands for standard input in messages.
	stdinName    = "STDIN"
	fetchTimeout = time.Minute
)

// Files holds the flags that name the input.
type Files struct {
	resource.FilenameOptions
}

// AddFlags adds -f and -R.
func (f *Files) AddFlags(cmd *cobra.Command) {
	cmd.Flags().StringSliceVarP(&f.Filenames, "filename", "f", nil, "A file, folder or URL, or - for standard input; may be repeated")
	cmd.Flags().BoolVarP(&f.Recursive, "recursive", "R", false, "Read the folders within folders too")
	cobra.CheckErr(cmd.MarkFlagFilename("filename", "yaml", "yml", "json"))
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			return fmt.Errorf("unexpected argument %q; put -f before each file", args[0])
		}
		return nil
	}
}

// AddKustomizeFlag adds -k.
func (f *Files) AddKustomizeFlag(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&f.Kustomize, "kustomize", "k", "", "A kustomization folder to build")
	cobra.CheckErr(cmd.MarkFlagDirname("kustomize"))
}

// Source is one input, whole. cli-runtime's visitors hand over only JSON, in
// which comments, line numbers and duplicate keys are already lost.
type Source struct {
	Name string
	// IsFile says that Name is a path.
	IsFile bool
	Bytes  []byte
}

// Text is the source as UTF-8 with no byte-order mark.
func (s Source) Text() ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), s.Bytes)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", s.Name, err)
	}
	return text, nil
}

// Sources reads each input that the flags name.
func (f *Files) Sources(ctx context.Context, stdin io.Reader) ([]Source, error) {
	if len(f.Filenames) == 0 && f.Kustomize == "" {
		return nil, errors.New("name the manifests with -f FILE, -f FOLDER or -f -")
	}
	var sources []Source
	for _, name := range f.Filenames {
		found, err := f.open(ctx, name, stdin)
		if err != nil {
			return nil, err
		}
		sources = append(sources, found...)
	}
	if f.Kustomize == "" {
		return sources, nil
	}
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), f.Kustomize)
	if err != nil {
		return nil, fmt.Errorf("build %s: %w", f.Kustomize, err)
	}
	text, err := built.AsYaml()
	return append(sources, Source{Name: f.Kustomize, Bytes: text}), err
}

func (f *Files) open(ctx context.Context, name string, stdin io.Reader) (sources []Source, err error) {
	switch {
	case name == "-":
		source, err := readAll(stdinName, stdin)
		return []Source{source}, err
	case strings.HasPrefix(name, "http://"), strings.HasPrefix(name, "https://"):
		source, err := fetch(ctx, name)
		return []Source{source}, err
	}
	paths, err := f.expand(name)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		source, err := readAll(path, file)
		if err = errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
		source.IsFile = true
		sources = append(sources, source)
	}
	return sources, nil
}

// expand lists the files that kubectl would read for a path or a pattern.
func (f *Files) expand(name string) (paths []string, err error) {
	roots := []string{name}
	if _, err := os.Stat(name); errors.Is(err, os.ErrNotExist) {
		if roots, _ = filepath.Glob(name); len(roots) == 0 {
			return nil, fmt.Errorf("the path %q does not exist", name)
		}
	}
	for _, root := range roots {
		visitors, err := resource.ExpandPathsToFileVisitors(nil, root, f.Recursive, resource.FileExtensions, nil)
		if err != nil {
			return nil, err
		}
		for _, visitor := range visitors {
			paths = append(paths, visitor.(*resource.FileVisitor).Path)
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has no %s files; -R reads the folders within it", name, strings.Join(resource.FileExtensions, ", "))
	}
	return paths, nil
}

func fetch(ctx context.Context, url string) (Source, error) {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return Source{}, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return Source{}, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return Source{}, fmt.Errorf("read %s: %s", request.URL.Redacted(), response.Status)
	}
	return readAll(request.URL.Redacted(), response.Body)
}

func readAll(name string, reader io.Reader) (Source, error) {
	data, err := io.ReadAll(io.LimitReader(reader, MaxBytes+1))
	switch {
	case err != nil:
		return Source{}, fmt.Errorf("read %s: %w", name, err)
	case len(data) > MaxBytes:
		return Source{}, fmt.Errorf("%s is larger than %d MiB; split it", name, MaxBytes>>20)
	}
	return Source{Name: name, Bytes: data}, nil
}
