package status

import (
	"cmp"

	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
)

// drawFleet gives each resource a row, and then says what is wrong with those in trouble.
func drawFleet(page *screen.Page, reports []Overview, withNamespace bool) {
	rows := [][]screen.Text{screen.Header("NAME", "STATUS", "CURRENT", "TARGET", "RAMP", "PODS")}
	for _, r := range reports {
		var all Version
		target, ramp := "-", "-"
		for _, v := range r.Versions {
			all.Groups = append(all.Groups, v.Groups...)
			if v.BuildID == r.Target && r.Target != r.Current {
				if target = v.BuildID; v.Percent > 0 {
					ramp = percent(float64(v.Percent))
				}
			}
		}
		standing := r.standing()
		if r.troubled() {
			standing = string(r.Phase)
		}
		rows = append(rows, []screen.Text{
			r.title(withNamespace), r.look().of(standing),
			screen.Plain.Of(cmp.Or(r.Current, "-")), screen.Plain.Of(target), screen.Plain.Of(ramp), all.podCount(),
		})
	}
	page.Table(0, rows, 0, 2, 3)
	for _, r := range reports {
		if r.troubled() {
			page.Gap()
			r.drawHeadline(page)
		}
	}
}

func (r *Overview) title(withNamespace bool) screen.Text {
	if withNamespace {
		return screen.Join(screen.Faint.Of(r.Namespace+"/"), screen.Plain.Of(r.Name))
	}
	return screen.Plain.Of(r.Name)
}
