package host

import (
	"bytes"
	"regexp"
	"strings"
	"sync/atomic"

	"github.com/go-logr/logr"
	"golang.org/x/time/rate"

	pluginv1 "github.com/shiftwork-operator/shiftwork/plugins/proto/v1"
)

const (
	maxLineBytes   = 2048
	linesPerSecond = 50
	lineBurst      = 500
	maxQuoteBytes  = 256
)

// timestamp matches what common loggers put on a line.
var timestamp = regexp.MustCompile(`(time=)?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d([.,]\d+)?(Z|[-+]\d\d:?\d\d)? ?`)

// output passes what a process prints to the log, within bounds.
type output struct {
	stdout, stderr *lineWriter
	// announced gets the protocol version, once the process is ready.
	announced chan string

	log     logr.Logger
	limit   *rate.Limiter
	dropped atomic.Int64
	ready   atomic.Bool
	// lastWords is the line of stderr that best explains an exit.
	lastWords string
	crashed   bool
}

func newOutput(log logr.Logger) *output {
	o := &output{log: log, limit: rate.NewLimiter(linesPerSecond, lineBurst), announced: make(chan string, 1)}
	o.stdout, o.stderr = &lineWriter{emit: o.onStdout}, &lineWriter{emit: o.onStderr}
	return o
}

func (o *output) onStdout(line string) {
	// The announcement may follow output that had no line end.
	if _, version, ok := strings.Cut(line, pluginv1.ReadyPrefix); ok && !o.ready.Swap(true) {
		o.announced <- clip(version, maxQuoteBytes)
		return
	}
	o.print("stdout", line)
}

func (o *output) onStderr(line string) {
	if !o.crashed {
		o.crashed = strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ")
		o.lastWords = line
	}
	o.print("stderr", line)
}

func (o *output) print(stream, line string) {
	if !o.limit.Allow() {
		o.dropped.Add(1)
		return
	}
	o.reportDropped()
	o.log.Info(line, "stream", stream)
}

func (o *output) reportDropped() {
	if dropped := o.dropped.Swap(0); dropped > 0 {
		o.log.Info("Plugin printed too fast; lines were dropped", "lines", dropped)
	}
}

// finish flushes the output of a process that has exited, and returns a clause
// that explains the exit. Once a plugin has served calls, its last line may be
// about another tenant, so only a crash is quoted.
func (o *output) finish() string {
	o.stdout.flush()
	o.stderr.flush()
	o.reportDropped()
	quote := clip(timestamp.ReplaceAllString(o.lastWords, ""), maxQuoteBytes)
	switch {
	case o.ready.Load() && o.crashed:
		return ": " + quote
	case o.ready.Load():
		return ""
	case quote != "":
		return " before it was ready: " + quote
	}
	return " before it was ready; check that it is a Shiftwork plugin"
}

// lineWriter splits a stream into lines, and cuts long ones short.
type lineWriter struct {
	emit func(line string)
	line []byte
}

func (w *lineWriter) Write(data []byte) (int, error) {
	for part := range bytes.Lines(data) {
		w.line = append(w.line, part[:min(len(part), maxLineBytes-len(w.line))]...)
		if part[len(part)-1] == '\n' {
			w.flush()
		}
	}
	return len(data), nil
}

func (w *lineWriter) flush() {
	if line := bytes.TrimRight(w.line, " \r\n"); len(line) > 0 {
		w.emit(strings.ToValidUTF8(string(line), "?"))
	}
	w.line = w.line[:0]
}

// clip bounds a plugin's text, which ends up in conditions and events.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "..."
}
