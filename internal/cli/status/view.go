package status

import (
	"time"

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

	phaseLooks  = map[Phase]look{Unobserved: idle, Progressing: moving, Failing: shaky, Stalled: bad, Ready: good, Deleting: shaky}
	stepLooks   = map[StepState]look{StepAhead: idle, StepActive: moving, StepPaused: held, StepDone: good, StepFailed: bad, StepSkipped: idle}
	stateStyles = map[v1alpha1.VersionState]screen.Style{
		v1alpha1.VersionCurrent: screen.Green, v1alpha1.VersionRamping: screen.Cyan, v1alpha1.VersionDraining: screen.Yellow,
		v1alpha1.VersionDrained: screen.Faint, v1alpha1.VersionUnknown: screen.Red,
	}
)

func (l look) of(text string) screen.Text {
	return l.style.Of(l.mark + " " + text)
}

func (r *Overview) look() look {
	if r.Reason == v1alpha1.ReasonPaused {
		return held
	}
	return phaseLooks[r.Phase]
}

// standing is the phase, or the reason where that says more.
func (r *Overview) standing() string {
	if r.Phase == Ready || r.Phase == Deleting || r.Reason == "" {
		return string(r.Phase)
	}
	return r.Reason
}

func (r *Overview) troubled() bool {
	return r.Phase == Stalled || r.Phase == Failing
}

// headline is the standing, and the phase too if that is trouble.
func (r *Overview) headline() string {
	if r.troubled() {
		return string(r.Phase) + ": " + r.standing()
	}
	return r.standing()
}

// draw puts what matters most first, since a short terminal shows only the top.
func (r *Overview) draw(page *screen.Page, now time.Time) {
	r.drawHeadline(page)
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

func (r *Overview) drawHeadline(page *screen.Page) {
	title := screen.Join(screen.Faint.Of(r.Namespace+"/"), screen.Bold.Of(r.Name))
	standing := screen.Join(screen.Spaces(2), r.look().of(r.headline()))
	page.Line(title.Shorten(page.Width-standing.Width()), standing)
	r.Notice.draw(page, screen.Spaces(indent))
}

// DrawHeadline adds the first lines of status: how the rollout stands, and what helps.
func DrawHeadline(page *screen.Page, wd *v1alpha1.WorkerDeployment) {
	report := newOverview(&objects{wd: wd})
	report.drawHeadline(page)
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
