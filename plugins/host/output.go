package host

import (
	"bytes"
	"io"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-logr/logr"
	"golang.org/x/time/rate"
)

const (
	maxLineBytes   = 2048
	linesPerSecond = 50
	lineBurst      = 500
	maxQuoteBytes  = 256
)

// timestamp matches what common loggers put on a line.
var timestamp = regexp.MustCompile(`(time=)?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d([.,]\d+)?(Z|[-+]\d\d:?\d\d)? ?`)

// handshakeLine matches go-plugin's first line, which may follow output that had no line end.
var handshakeLine = regexp.MustCompile(`1\|(\d{1,9})\|\w+\|.*`)

// output passes what a process prints to the log, within bounds.
type output struct {
	stdout, stderr *lineWriter
	// go-plugin's Serve sends what Go code prints over gRPC, where it arrives in these.
	syncedStdout, syncedStderr *lineWriter
	// handshake yields the handshake line, if one comes, and version is the one that it names.
	handshake *io.PipeReader
	announce  *io.PipeWriter
	version   atomic.Pointer[string]

	log     logr.Logger
	limit   *rate.Limiter
	dropped atomic.Int64
	// lastWords is the line of stderr that best explains an exit.
	lastWords string
	crashed   bool
}

func newOutput(log logr.Logger) *output {
	o := &output{log: log, limit: rate.NewLimiter(linesPerSecond, lineBurst)}
	o.handshake, o.announce = io.Pipe()
	o.stdout, o.stderr = &lineWriter{emit: o.onStdout}, &lineWriter{emit: o.onStderr}
	o.syncedStdout = &lineWriter{emit: func(line string) { o.print("stdout", line) }}
	o.syncedStderr = &lineWriter{emit: func(line string) { o.print("stderr", line) }}
	return o
}

func (o *output) ready() bool { return o.version.Load() != nil }

func (o *output) onStdout(line string) {
	if !o.ready() {
		if match := handshakeLine.FindStringSubmatch(line); match != nil {
			o.version.Store(&match[1])
			_, _ = io.WriteString(o.announce, match[0]+"\n")
			return
		}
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
	for _, stream := range []*lineWriter{o.stdout, o.stderr, o.syncedStdout, o.syncedStderr} {
		stream.close()
	}
	_ = o.announce.Close()
	o.reportDropped()
	quote := clip(timestamp.ReplaceAllString(o.lastWords, ""), maxQuoteBytes)
	switch {
	case o.ready() && o.crashed:
		return ": " + quote
	case o.ready():
		return ""
	case quote != "":
		return " before it was ready: " + quote
	}
	return " before it was ready; check that it is a Shiftwork plugin"
}

// lineWriter splits a stream into lines, and cuts long ones short.
type lineWriter struct {
	emit func(line string)
	mu   sync.Mutex
	line []byte
}

func (w *lineWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for part := range bytes.Lines(data) {
		w.line = append(w.line, part[:min(len(part), maxLineBytes-len(w.line))]...)
		if part[len(part)-1] == '\n' {
			w.flush()
		}
	}
	return len(data), nil
}

// close discards later writes, since nothing waits for the goroutine in which go-plugin makes them.
func (w *lineWriter) close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.flush()
	w.emit = func(string) {}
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
