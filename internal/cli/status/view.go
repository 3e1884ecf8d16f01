package status

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
)

const (
	indent = 2
	// labelWidth fits the longest of the labels down the left.
	labelWidth = 10
	// drainedShown keeps a long history from pushing the rollout off the screen.
	drainedShown = 3
)

// look is the mark and colour of a state.
type look struct {
	mark  string
	style screen.Style
}

var (
	good   = look{"✔", screen.Green}
	moving = look{"▸", screen.Cyan}
	held   = look{"‖", screen.Yellow}
	shaky  = look{"!", screen.Yellow}
	bad    = look{"✖", screen.Red}
	idle   = look{"·", screen.Faint}

	phaseLooks  = map[Phase]look{Pending: idle, Progressing: moving, Failing: shaky, Stalled: bad, Ready: good, Deleting: shaky}
	stepLooks   = map[StepState]look{StepAhead: idle, StepActive: moving, StepPaused: held, StepDone: good, StepFailed: bad, StepSkipped: idle}
	stateStyles = map[v1alpha1.VersionState]screen.Style{
		v1alpha1.VersionCurrent: screen.Green, v1alpha1.VersionRamping: screen.Cyan, v1alpha1.VersionDraining: screen.Yellow,
		v1alpha1.VersionDrained: screen.Faint, v1alpha1.VersionUnknown: screen.Red,
	}
)

func (l look) of(text string) screen.Text {
	return l.style.Of(l.mark + " " + text)
}

func (r *Report) look() look {
	if r.Reason == v1alpha1.ReasonPaused {
		return held
	}
	return phaseLooks[r.Phase]
}

// standing is the phase, or the reason where that says more.
func (r *Report) standing() string {
	if r.Phase == Ready || r.Phase == Deleting || r.Reason == "" {
		return string(r.Phase)
	}
	return r.Reason
}

// headline is the standing, and the phase too if that is trouble.
func (r *Report) headline() string {
	if r.Phase == Stalled || r.Phase == Failing {
		return string(r.Phase) + ": " + r.standing()
	}
	return r.standing()
}

// draw puts what matters most first, since a short terminal shows only the top.
func (r *Report) draw(page *screen.Page, now time.Time) {
	title := screen.Join(screen.Faint.Of(r.Namespace+"/"), screen.Bold.Of(r.Name))
	standing := screen.Join(screen.Spaces(2), r.look().of(r.headline()))
	page.Line(title.Shorten(page.Width-standing.Width()), standing)
	r.Notice.draw(page, screen.Spaces(indent))
	page.Gap()
	r.drawVersions(page, now)
	page.Gap()
	r.drawSteps(page, now)
	for i, run := range r.Gates {
		page.Fit(label("Gate", i), gateLook(run).of(run.Status), screen.Plain.Of(" on "+run.TaskQueue))
	}
	r.drawAnalysis(page)
	if r.Manager != "" {
		page.Fit(label("Manager", 0), screen.Plain.Of(r.Manager))
	}
	for _, notice := range r.Notices {
		page.Gap()
		page.Line(screen.Spaces(indent), shaky.of(notice.Reason))
		notice.draw(page, screen.Spaces(2*indent))
	}
	if last := len(page.Lines) - 1; page.Lines[last] == nil {
		page.Lines = page.Lines[:last]
	}
}

func (n Notice) draw(page *screen.Page, lead screen.Text) {
	page.Paragraph(lead, screen.Plain, n.Message)
	for _, command := range n.Commands {
		page.Command(screen.Join(lead, screen.Spaces(indent)), command)
	}
}

// label names a block on its first row.
func label(name string, row int) screen.Text {
	if row > 0 {
		name = ""
	}
	return screen.Join(screen.Spaces(indent), screen.Faint.Of(name), screen.Spaces(labelWidth-len(name)))
}

func (r *Report) drawVersions(page *screen.Page, now time.Time) {
	if len(r.Versions) == 0 {
		return
	}
	cells := 20
	if page.Width > 0 && page.Width < 100 && slices.ContainsFunc(r.Versions, func(v Version) bool { return len(v.BuildID) > 24 }) {
		cells = 10
	}
	rows, drained := [][]screen.Text{screen.Header("VERSION", "STATE", "NEW WORK", "PODS", "AGE")}, 0
	for _, v := range r.Versions {
		if _, desired := v.pods(); v.State == v1alpha1.VersionDrained && desired == 0 && v.BuildID != r.Target {
			if drained++; drained > drainedShown {
				continue
			}
		}
		name, age := screen.Plain, ""
		if v.BuildID == r.Target {
			name = screen.Bold
		}
		if v.CutAt != nil {
			age = duration.ShortHumanDuration(max(now.Sub(v.CutAt.Time), 0))
		}
		rows = append(rows, []screen.Text{name.Of(v.BuildID), stateStyles[v.State].Of(string(v.State)), v.bar(cells), v.podCount(), screen.Plain.Of(age)})
		rows = append(rows, v.parts(page.Width)...)
	}
	if drained > drainedShown {
		rows = append(rows, []screen.Text{screen.Faint.Format("and %d more drained, with no Pods", drained-drainedShown)})
	}
	page.Table(indent, rows, 0)
}

// bar is never empty for a version with some traffic, nor full for one without all of it.
func (v Version) bar(cells int) screen.Text {
	if v.Percent == 0 {
		return screen.Faint.Of(strings.Repeat("·", cells))
	}
	filled := cells
	if v.Percent < 100 {
		filled = min(max(int(math.Round(float64(v.Percent)*float64(cells)/100)), 1), cells-1)
	}
	return screen.Join(stateStyles[v.State].Of(strings.Repeat("█", filled)), screen.Faint.Of(strings.Repeat("░", cells-filled)), screen.Plain.Format(" %4s", percent(float64(v.Percent))))
}

// percent shows at most three decimals, which is Temporal's finest ramp.
func percent(share float64) string {
	return strconv.FormatFloat(math.Round(share*1000)/1000, 'f', -1, 64) + "%"
}

func (v Version) podCount() screen.Text {
	if len(v.Groups) == 0 {
		return screen.Faint.Of("-")
	}
	return podCount(v.pods())
}

func podCount(ready, desired int32) screen.Text {
	style := screen.Plain
	if ready < desired {
		style = screen.Yellow
	}
	return style.Format("%d/%d", ready, desired)
}

// parts are the rows under a version: its named groups and its attached resources.
func (v Version) parts(width int) (rows [][]screen.Text) {
	groups := slices.DeleteFunc(slices.Clone(v.Groups), func(g Group) bool { return g.Name == v1alpha1.DefaultGroup })
	left := len(groups) + len(v.Attached)
	branch := func() screen.Text {
		if left--; left == 0 {
			return screen.Faint.Of("└ ")
		}
		return screen.Faint.Of("├ ")
	}
	for _, g := range groups {
		rows = append(rows, []screen.Text{screen.Join(branch(), screen.Faint.Of("group "+g.Name)), nil, nil, podCount(g.Ready, g.Desired)})
	}
	for _, a := range v.Attached {
		rows = append(rows, []screen.Text{screen.Join(branch(), screen.Faint.Of(a.Kind+" "+a.Name))})
		failure := screen.Page{Width: width - indent}
		failure.Paragraph(screen.Join(screen.Spaces(indent), bad.of("")), screen.Red, a.Error)
		for _, line := range failure.Lines {
			rows = append(rows, []screen.Text{line})
		}
	}
	return rows
}

func (r *Report) drawSteps(page *screen.Page, now time.Time) {
	for i, step := range r.Steps {
		look, text := stepLooks[step.State], screen.Plain
		if look == idle {
			text = screen.Faint
		}
		page.Fit(label("Steps", i), look.of(fmt.Sprintf("%3d%%", step.Percent)), text.Of("  "+step.terms()), look.style.Of(step.progress(now)))
	}
}

// terms says what ends a step.
func (s Step) terms() string {
	var terms []string
	if s.Pause != "" {
		terms = append(terms, "for "+string(s.Pause))
	}
	if s.Gate != "" {
		terms = append(terms, "gate "+s.Gate)
	}
	if s.RequireApproval {
		terms = append(terms, "needs approval")
	}
	if len(terms) == 0 {
		return "current"
	}
	return strings.Join(terms, ", ")
}

func (s Step) progress(now time.Time) string {
	switch {
	case s.State == StepSkipped || s.State == StepPaused:
		return "  " + strings.ToLower(string(s.State))
	case s.EndsAt != nil && s.EndsAt.After(now):
		return "  " + duration.HumanDuration(s.EndsAt.Sub(now)+time.Second-1) + " left"
	}
	return ""
}

func gateLook(run v1alpha1.WorkflowRun) look {
	switch run.Status {
	case gateCompleted:
		return good
	case gateRunning:
		return moving
	}
	return bad
}

func (r *Report) drawAnalysis(page *screen.Page) {
	a := r.Analysis
	if a == nil {
		return
	}
	verdict := bad
	switch a.Verdict {
	case v1alpha1.VerdictHealthy:
		verdict = good
	case v1alpha1.VerdictInconclusive:
		verdict = idle
	}
	page.Line(label("Analysis", 0), verdict.of(string(a.Verdict)))
	page.Paragraph(screen.Spaces(2*indent+labelWidth), screen.Plain, figures(a))
}

func figures(a *v1alpha1.AnalysisStatus) string {
	failed := func(o v1alpha1.Outcomes) string {
		if o.Failed == 0 || o.Started == 0 {
			return fmt.Sprintf("%d of %d", o.Failed, o.Started)
		}
		return fmt.Sprintf("%d of %d (%.1f%%)", o.Failed, o.Started, 100*float64(o.Failed)/float64(o.Started))
	}
	text := fmt.Sprintf("failed: new %s, current %s", failed(a.Target), failed(a.Current))
	if a.NewlyStuck > 0 {
		text += fmt.Sprintf("; %d newly stuck", a.NewlyStuck)
	}
	return text
}
