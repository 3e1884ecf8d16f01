version: "2"

run:
  timeout: 15m
  relative-path-mode: gomod

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - ginkgolinter
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unparam

  settings:
    nolintlint:
      require-explanation: true
      require-specific: true

    staticcheck:
      dot-import-whitelist:
        - github.com/onsi/ginkgo/v2
        - github.com/onsi/gomega
        - github.com/onsi/gomega/gstruct
        - github.com/shiftwork-operator/shiftwork/test/harness

    # The import arrows of docs/architecture.md. Tests may import anything.
    depguard:
      rules:
        api:
          list-mode: lax
          files: ["${base-path}/api/**", "!$test"]
          allow:
            - github.com/shiftwork-operator/shiftwork/api
            - github.com/shiftwork-operator/shiftwork/internal
          deny: &own-packages
            - pkg: github.com/shiftwork-operator/shiftwork
              desc: this folder may not depend on that one; see docs/architecture.md
        detectors:
          list-mode: lax
          files: ["${base-path}/detectors/**", "!${base-path}/detectors/detectortest/**", "!$test"]
          allow:
            - github.com/shiftwork-operator/shiftwork/api
            - github.com/shiftwork-operator/shiftwork/detectors
            - github.com/shiftwork-operator/shiftwork/internal
          deny: *own-packages
        detectortest:
          list-mode: lax
          files: ["${base-path}/detectors/detectortest/**", "!$test"]
          allow:
            - github.com/shiftwork-operator/shiftwork/api
            - github.com/shiftwork-operator/shiftwork/controller/loop
            - github.com/shiftwork-operator/shiftwork/detectors
            - github.com/shiftwork-operator/shiftwork/internal
            - github.com/shiftwork-operator/shiftwork/transformers
          deny: *own-packages
        transformers:
          list-mode: lax
          files: ["${base-path}/transformers/**", "!$test"]
          allow:
            - github.com/shiftwork-operator/shiftwork/api
            - github.com/shiftwork-operator/shiftwork/internal
            - github.com/shiftwork-operator/shiftwork/transformers
          deny: *own-packages
        plugins:
          list-mode: lax
          files: ["${base-path}/plugins/**", "!$test"]
          allow:
            - github.com/shiftwork-operator/shiftwork/api
            - github.com/shiftwork-operator/shiftwork/internal
            - github.com/shiftwork-operator/shiftwork/plugins
            - github.com/shiftwork-operator/shiftwork/transformers
          deny: *own-packages
        controller:
          list-mode: lax
          files: ["${base-path}/controller/**", "!$test"]
          allow:
            - github.com/shiftwork-operator/shiftwork/api
            - github.com/shiftwork-operator/shiftwork/controller
            - github.com/shiftwork-operator/shiftwork/detectors
            - github.com/shiftwork-operator/shiftwork/internal
            - github.com/shiftwork-operator/shiftwork/plugins
            - github.com/shiftwork-operator/shiftwork/transformers
          deny: *own-packages
        light-dependencies:
          list-mode: lax
          files:
            - "${base-path}/api/**"
            - "${base-path}/controller/loop/**"
            - "${base-path}/detectors/**"
            - "${base-path}/plugins/**"
            - "${base-path}/transformers/**"
            - "!$test"
          deny:
            - pkg: sigs.k8s.io/controller-runtime
              desc: authors of plugins and detectors must not have to compile it
            - pkg: go.temporal.io
              desc: authors of plugins and detectors must not have to compile it
        local-cluster:
          list-mode: lax
          files: ["$all", "!$test", "!${base-path}/internal/cmd/**", "!${base-path}/internal/localcluster/**", "!${base-path}/test/**"]
          deny:
            - pkg: github.com/shiftwork-operator/shiftwork/internal/localcluster
              desc: it is for tests, the demo and the benchmark

  exclusions:
    presets:
      - comments
      - std-error-handling
    rules:
      - linters: [revive]
        text: "^dot-imports:"
        source: github.com/onsi/|/test/harness

formatters:
  enable:
    - gofmt
    - goimports

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
