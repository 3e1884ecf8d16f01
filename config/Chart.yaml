# This folder is the chart, so that it reads crd/bases and monitoring in place and holds no copy of them.
apiVersion: v2
name: shiftwork
description: Rolls out Temporal workers version by version
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
