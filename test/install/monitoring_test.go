package install_test

import (
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/VictoriaMetrics/metricsql"
	. "github.com/onsi/gomega"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"sigs.k8s.io/yaml"

	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

// family is one metric of a scrape.
type family struct {
	kind   string
	labels []string
}

type exported map[string]family

func parseMetrics(scrapes ...string) exported {
	all := exported{}
	for _, scrape := range scrapes {
		parser := expfmt.NewTextParser(model.LegacyValidation)
		for name, parsed := range Must(parser.TextToMetricFamilies(strings.NewReader(scrape))) {
			f := family{kind: strings.ToLower(parsed.GetType().String())}
			for _, label := range parsed.GetMetric()[0].GetLabel() {
				f.labels = append(f.labels, label.GetName())
			}
			all[name] = f
		}
	}
	return all
}

// labelsOf returns a series' labels, or false if there is no such series.
func (e exported) labelsOf(name string) ([]string, bool) {
	if f, ok := e[name]; ok {
		return f.labels, f.kind != "histogram"
	}
	for suffix, more := range map[string][]string{"_bucket": {"le"}, "_count": nil, "_sum": nil} {
		if f := e[strings.TrimSuffix(name, suffix)]; f.kind == "histogram" {
			return slices.Concat(f.labels, more), true
		}
	}
	return nil, false
}

// unknownIn lists the metrics and labels that a query names, and the operator does not export.
func (e exported) unknownIn(query string) (unknown []string) {
	_ = e.check(Must(metricsql.Parse(strings.ReplaceAll(query, "$__rate_interval", "5m"))), &unknown)
	return unknown
}

// check returns the labels of an expression's result.
func (e exported) check(expression metricsql.Expr, unknown *[]string) (labels []string) {
	within := func(args ...metricsql.Expr) {
		for _, arg := range args {
			labels = append(labels, e.check(arg, unknown)...)
		}
	}
	need := func(names ...string) {
		for _, name := range names {
			if !slices.Contains(labels, name) {
				*unknown = append(*unknown, "label "+name)
			}
		}
	}
	switch node := expression.(type) {
	case *metricsql.MetricExpr:
		filters, found := node.LabelFilterss[0], false
		if labels, found = e.labelsOf(filters[0].Value); !found {
			*unknown = append(*unknown, "metric "+filters[0].Value)
		}
		for _, filter := range filters[1:] {
			need(filter.Label)
		}
	case *metricsql.RollupExpr:
		within(node.Expr)
	case *metricsql.FuncExpr:
		within(node.Args...)
	case *metricsql.BinaryOpExpr:
		within(node.Left, node.Right)
		need(node.GroupModifier.Args...)
	case *metricsql.AggrFuncExpr:
		within(node.Args...)
		need(node.Modifier.Args...)
		return node.Modifier.Args
	}
	return labels
}

// showing adds to a query the demand that its result has the labels that a legend or an annotation shows.
func showing(query, text string) string {
	var labels []string
	for _, match := range regexp.MustCompile(`\{\{ ?(?:\$labels\.)?(\w+) ?\}\}`).FindAllStringSubmatch(text, -1) {
		labels = append(labels, match[1])
	}
	return "max by (" + strings.Join(labels, ", ") + ") (" + query + ")"
}

func dashboardQueries() (queries []string) {
	var dashboard struct {
		Templating struct{ List []struct{ Query string } }
		Panels     []struct {
			Targets []struct{ Expr, LegendFormat string }
		}
	}
	Expect(json.Unmarshal(Must(os.ReadFile(InRepo("config/monitoring/dashboard.json"))), &dashboard)).To(Succeed())
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			queries = append(queries, showing(target.Expr, target.LegendFormat))
		}
	}
	for _, variable := range dashboard.Templating.List {
		if match := regexp.MustCompile(`^label_values\((\w+), (\w+)\)$`).FindStringSubmatch(variable.Query); match != nil {
			queries = append(queries, showing(match[1], "{{"+match[2]+"}}"))
		}
	}
	Expect(len(queries)).To(BeNumerically(">", len(dashboard.Panels)))
	return queries
}

func alertQueries() (queries []string) {
	var file struct {
		Groups []struct {
			Rules []struct {
				Alert, Expr string
				Annotations struct{ Summary string }
			}
		}
	}
	Expect(yaml.Unmarshal(Must(os.ReadFile(InRepo("config/monitoring/alerts.yaml"))), &file)).To(Succeed())
	page := string(Must(os.ReadFile(InRepo("docs/operating.md"))))
	for _, rule := range file.Groups[0].Rules {
		Expect(page).To(ContainSubstring("`" + rule.Alert + "`"))
		queries = append(queries, showing(rule.Expr, rule.Annotations.Summary))
	}
	Expect(queries).NotTo(BeEmpty())
	return queries
}

// reference describes each of Shiftwork's own metrics as documentedMetrics does.
func (e exported) reference() (rows []string) {
	for _, name := range slices.Sorted(maps.Keys(e)) {
		if strings.HasPrefix(name, "shiftwork_") {
			rows = append(rows, strings.Join(append([]string{name, e[name].kind}, e[name].labels...), " "))
		}
	}
	return rows
}

func documentedMetrics() (rows []string) {
	page := strings.NewReplacer("`", "", ",", "").Replace(string(Must(os.ReadFile(InRepo("docs/reference/metrics.md")))))
	for _, match := range regexp.MustCompile(`(?m)^\| (shiftwork_\w+) \| (\w+) \|([^|]*)\|`).FindAllStringSubmatch(page, -1) {
		rows = append(rows, strings.Join(slices.Concat(match[1:3], slices.Sorted(strings.FieldsSeq(match[3]))), " "))
	}
	return rows
}
