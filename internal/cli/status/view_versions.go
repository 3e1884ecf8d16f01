package status

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
)

// otherColumns is about what the margins, the percentage, the Pods and the age take.
const otherColumns = 24

func (r *Overview) drawVersions(page *screen.Page, now time.Time) {
	if len(r.Versions) == 0 {
		return
	}
	cells := 20
	if page.Width > 0 && slices.ContainsFunc(r.Versions, func(v Version) bool { return len(v.BuildID)+len(v.State)+cells+otherColumns > page.Width }) {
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
