package manifest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/cli-runtime/pkg/resource"
)

var newline = []byte("\n")

// document is one YAML document or JSON value, and the number of lines before it.
type document struct {
	file   string
	offset int
	text   []byte
}

// split cuts a source where kubectl does, so that the parts can be read side by side, and one's fault hides no other's.
func split(source Source) (documents []document, err error) {
	text, err := source.Text()
	if err != nil {
		return nil, err
	}
	if bytes.Contains(text, []byte("\r---")) {
		return nil, errors.New("its lines end in a bare CR, so kubectl would read only its first document; save it with LF or CRLF line ends")
	}
	reader := utilyaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(text)))
	for offset := 0; ; {
		part, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return documents, err
		}
		documents = append(documents, document{source.Name, offset, part}.values()...)
		offset += bytes.Count(part, newline) + 1
	}
}

// values cuts a run of JSON values, as jq writes them. Anything else stays whole.
func (d document) values() (values []document) {
	if !utilyaml.IsJSONBuffer(d.text) {
		return []document{d}
	}
	decoder := json.NewDecoder(bytes.NewReader(d.text))
	for start, offset := int64(0), d.offset; ; start = decoder.InputOffset() {
		if err := decoder.Decode(new(json.RawMessage)); errors.Is(err, io.EOF) {
			return values
		} else if err != nil {
			return []document{d}
		}
		text := d.text[start:decoder.InputOffset()]
		values = append(values, document{d.file, offset, text})
		offset += bytes.Count(text, newline)
	}
}

// objects decodes a document as kubectl does, with Lists flattened.
func (d document) objects() ([]*Object, *Finding) {
	infos, err := resource.NewLocalBuilder().Unstructured().Stream(bytes.NewReader(d.text), d.file).Flatten().Do().Infos()
	if err != nil {
		return nil, d.unreadable(err)
	}
	objects := make([]*Object, len(infos))
	for i, info := range infos {
		objects[i] = &Object{Unstructured: info.Object.(*unstructured.Unstructured), file: d.file, offset: d.offset}
	}
	if slices.ContainsFunc(objects, (*Object).concernsUs) {
		if nodes := itemNodes(d.text); len(nodes) == len(objects) {
			for i, node := range nodes {
				objects[i].node = node
			}
		}
	}
	return objects, nil
}

var (
	readerPrefix = regexp.MustCompile(`^(error parsing .*?|unable to decode ".*?"): (error converting YAML to JSON: )?(yaml: )?`)
	yamlLine     = regexp.MustCompile(`^line (\d+): `)
	// The reader quotes the whole of a document that has no kind, and that may be a Secret.
	quotedDocument = regexp.MustCompile(`(?s)^Object '(Kind|apiVersion)' is missing in .*`)
)

// unreadable words the reader's error, whose line numbers count from the start of the document.
func (d document) unreadable(err error) *Finding {
	finding := &Finding{File: d.file, Line: d.offset + 1, Severity: Error, Message: readerPrefix.ReplaceAllString(err.Error(), "")}
	if found := yamlLine.FindStringSubmatch(finding.Message); found != nil {
		line, _ := strconv.Atoi(found[1])
		finding.Line, finding.Message = d.offset+line, finding.Message[len(found[0]):]
	}
	switch {
	case strings.HasPrefix(finding.Message, "found character"):
		finding.Message += "; YAML is indented with spaces, not tabs, and a value that starts with @, ` or % needs quotes"
	case strings.HasPrefix(finding.Message, "mapping values"):
		finding.Message += "; check the indentation here and on the line before, and that a plain space follows each key's colon"
	case quotedDocument.MatchString(finding.Message):
		finding.Message = "this document has no kind; each needs apiVersion and kind"
	case strings.Contains(finding.Message, "cannot unmarshal") && strings.Contains(finding.Message, "into Go value of type"):
		finding.Message = "this document is not a Kubernetes object; each needs apiVersion and kind, and several go in a List or between --- lines"
	}
	return finding
}
