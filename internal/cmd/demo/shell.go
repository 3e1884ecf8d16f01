package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

const (
	columns  = 80
	patience = time.Minute
)

// demo keeps its first error. After one, every step does nothing, so that the story reads as a script.
type demo struct {
	cluster *localcluster.Cluster
	queue   localcluster.Queue
	bin     string
	screen  *screen.Screen
	err     error

	// The Build IDs, as each becomes known.
	v1, v2 string
}

func (d *demo) print(style screen.Style, format string, args ...any) {
	if d.err != nil {
		return
	}
	page := d.screen.Page()
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
		page.Line(style.Of(line))
	}
	d.err = d.screen.Print(page)
}

func (d *demo) say(text string) { d.print(screen.Plain, "%s", text) }

// confirm prints a claim if it is true, and otherwise ends the demo.
func (d *demo) confirm(holds bool, claim string, args ...any) {
	if d.err == nil && !holds {
		d.err = fmt.Errorf("this is not so: "+claim, args...)
	}
	d.print(screen.Green, "✔ "+claim, args...)
}

// run shows a command and its output, and returns the output.
func (d *demo) run(ctx context.Context, format string, args ...any) string {
	var output strings.Builder
	d.show(ctx, fmt.Sprintf(format, args...), io.MultiWriter(os.Stdout, &output))
	return output.String()
}

// hush shows a command whose output is long, and returns the output.
func (d *demo) hush(ctx context.Context, format string, args ...any) string {
	var output strings.Builder
	d.show(ctx, fmt.Sprintf(format, args...), &output)
	return output.String()
}

// draw shows a command that draws on the terminal itself.
func (d *demo) draw(ctx context.Context, line string) { d.show(ctx, line, os.Stdout) }

func (d *demo) show(ctx context.Context, line string, out io.Writer) {
	d.print(screen.Cyan, "\n%s", prompt(line))
	if d.err == nil {
		d.err = d.execute(ctx, line, out)
	}
}

// prompt breaks a long command before a flag, as a shell allows.
func prompt(line string) string {
	parts := strings.Split(line, " -")
	lines := []string{"$ " + parts[0]}
	for _, flag := range parts[1:] {
		if last := &lines[len(lines)-1]; len(*last+" -"+flag+` \`) < columns {
			*last += " -" + flag
		} else {
			lines = append(lines, "    -"+flag)
		}
	}
	return strings.Join(lines, " \\\n")
}

// execute takes a command line with no quotes.
func (d *demo) execute(ctx context.Context, line string, out io.Writer) error {
	words := strings.Fields(line)
	return d.cluster.Run(ctx, localcluster.Command{
		Tool: words[0], Args: words[1:], Dir: d.cluster.Dir, Stdout: out,
		Env: []string{"PATH=" + d.bin, "TERM=" + os.Getenv("TERM"), "NO_COLOR=" + os.Getenv("NO_COLOR")},
	})
}

// ask runs a command out of sight, and returns its output.
func (d *demo) ask(ctx context.Context, format string, args ...any) string {
	var output strings.Builder
	if d.err == nil {
		d.err = d.execute(ctx, fmt.Sprintf(format, args...), &output)
	}
	return strings.TrimSpace(output.String())
}

// await repeats a check until it holds.
func (d *demo) await(ctx context.Context, what string, holds func() bool) {
	for deadline := time.Now().Add(patience); d.err == nil && !holds(); d.pause(ctx, 250*time.Millisecond) {
		if d.err == nil && time.Now().After(deadline) {
			d.err = fmt.Errorf("waited %s for %s", patience, what)
		}
	}
}

func (d *demo) pause(ctx context.Context, duration time.Duration) {
	if d.err != nil {
		return
	}
	select {
	case <-ctx.Done():
		d.err = ctx.Err()
	case <-time.After(duration):
	}
}
