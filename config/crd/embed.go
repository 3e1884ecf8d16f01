// Package crd holds Shiftwork's CustomResourceDefinitions, for programs that check manifests with no cluster.
package crd

import "embed"

// Bases holds one YAML file for each kind, under "bases/".
//
//go:embed bases/*.yaml
var Bases embed.FS
