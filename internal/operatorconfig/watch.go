package operatorconfig

import (
	"context"
	"fmt"
	"time"
)

// pollInterval is also how long an edit must stand still. Reading a small file
// this often costs next to nothing and, unlike a file system watch, survives
// any swap of links or folders above it.
const pollInterval = 400 * time.Millisecond

// reading is the file's content at one moment, or why there was none.
type reading struct{ content, failure string }

// Watch blocks until ctx ends. It calls apply with the file as it first finds
// it, so that an edit since Load is not missed, and again after each good edit.
// It calls report once for each bad edit, a missing or empty file included.
//
// An edit counts once two readings in a row agree and, where the system can
// tell, its writer has closed the file.
func Watch(ctx context.Context, path string, apply func(*Config), report func(error)) {
	if path == "" {
		<-ctx.Done()
		return
	}
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	watcher := &watcher{path: path, apply: apply, report: report}
	for {
		watcher.poll()
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

type watcher struct {
	path   string
	apply  func(*Config)
	report func(error)

	previous, handled *reading
}

func (w *watcher) poll() {
	data, err := read(w.path)
	now := reading{content: string(data)}
	if err == nil && !now.is(w.handled) && isBeingWritten(w.path) {
		err = fmt.Errorf("config file %s: is still open for writing, and takes effect once it is closed", w.path)
	}
	if err != nil {
		now = reading{failure: err.Error()}
	}
	settled := now.is(w.previous)
	w.previous = &now
	if !settled || now.is(w.handled) {
		return
	}
	w.handled = &now
	var config *Config
	if err == nil {
		config, err = parse(w.path, data)
	}
	if err != nil {
		w.report(err)
		return
	}
	w.apply(config)
}

func (r reading) is(other *reading) bool { return other != nil && r == *other }
