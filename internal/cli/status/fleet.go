package status

import (
	"cmp"

	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
)

// wide is the least width at which the fleet has room for two Build IDs in a row.
const wide = 110

// drawFleet gives each resource a row, and then says what is wrong with those in trouble.
func drawFleet(page *screen.Page, reports []Overview, withNamespace bool) {
	rows := [][]screen.Text{screen.Header("NAME", "STATUS", "TARGET", "SHARE", "PODS", "CURRENT")}
	for _, r := range reports {
		rows = append(rows, r.row(withNamespace))
	}
	flexible := []int{0, 2, 5}
	if page.Width > 0 && page.Width < wide {
		flexible = flexible[:2]
		for i, row := range rows {
			rows[i] = row[:len(row)-1]
		}
	}
	page.Table(0, rows, flexible...)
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

// row has the target's share of new work, and the Pods of all versions.
func (r *Overview) row(withNamespace bool) []screen.Text {
	var all Version
	for _, v := range r.Versions {
		if all.Groups = append(all.Groups, v.Groups...); v.BuildID == r.Target {
			all.Percent = v.Percent
		}
	}
	standing := r.standing()
	if r.troubled() {
		standing = string(r.Phase)
	}
	return []screen.Text{
		r.title(withNamespace), r.look().of(standing), screen.Plain.Of(cmp.Or(r.Target, "-")),
		screen.Plain.Of(percent(float64(all.Percent))), all.podCount(), screen.Plain.Of(cmp.Or(r.Current, "-")),
	}
}
