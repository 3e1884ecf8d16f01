// Package config is the Helm chart, and what is made from it. It has no code.
package config

//go:generate sh -c "(echo '# Generated from the Helm chart by make generate. DO NOT EDIT.'; helm template shiftwork . --namespace shiftwork-system --set crds.install=false) > default/operator.yaml"
//go:generate go run ../internal/cmd/reference -values values.yaml -out ../docs/reference
