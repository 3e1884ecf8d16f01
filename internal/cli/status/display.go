package status

import (
	"fmt"
	"io"
	"reflect"
	"time"

	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
)

// Fleet is the output of status with no name.
type Fleet struct {
	Items []Overview `json:"items"`
}

// display prints reports in the form that suits the output.
type display struct {
	query
	screen *screen.Screen
	format kubectl.Format

	shown  []Overview
	log    changeLog
	warned string
}

func (d *display) page(reports []Overview) *screen.Page {
	page := d.screen.Page()
	if d.name == "" {
		drawFleet(page, reports, d.namespace == "")
	} else {
		reports[0].draw(page, time.Now())
	}
	return page
}

// show prints the reports in full.
func (d *display) show(reports []Overview) error {
	switch {
	case d.format == "":
		return d.screen.Print(d.page(reports))
	case d.name == "":
		return d.format.Print(d.screen.Out, Fleet{reports})
	}
	return d.format.Print(d.screen.Out, reports[0])
}

// redraws reports whether a watch draws over itself.
func (d *display) redraws() bool {
	return d.format == "" && d.screen.IsTerminal()
}

// update prints the next state of a watch. A terminal is redrawn; anything else gets only what is new.
func (d *display) update(reports []Overview) error {
	first, same := d.shown == nil, reflect.DeepEqual(reports, d.shown)
	d.shown, d.log.fleet = reports, d.name == ""
	switch {
	case d.redraws():
		return d.screen.Redraw(d.page(reports))
	case same:
		return nil
	case d.format == kubectl.YAML:
		fmt.Fprintln(d.screen.Out, "---")
	}
	changes := d.log.changes(reports)
	if first || d.format != "" {
		return d.show(reports)
	}
	page := d.screen.Page()
	for _, change := range changes {
		page.Line(screen.Plain.Of(time.Now().Format(time.TimeOnly) + "  " + change))
	}
	return d.screen.Print(page)
}

// end leaves a terminal with the whole of the last state, however short it is.
func (d *display) end() error {
	if !d.redraws() || d.shown == nil {
		return nil
	}
	return d.show(d.shown)
}

// warn tells once of each way in which a watch fails. It goes on trying.
func (d *display) warn(errOut io.Writer, trouble error) {
	if trouble.Error() == d.warned {
		return
	}
	d.warned = trouble.Error()
	if d.redraws() {
		_ = d.screen.Print(d.screen.Page()) // the next update finds out if the terminal has gone
	}
	fmt.Fprintln(errOut, "Warning: the watch was interrupted, and will resume:", trouble)
}
