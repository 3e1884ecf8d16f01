TOOLS := $(or $(SHIFTWORK_TOOLS),$(CURDIR)/.tools)
WITH_TOOLS := PATH="$(TOOLS)/env/bin:$(TOOLS)/bin:$$PATH"

# These packages start real servers.
SERVER_PACKAGES := ^$(shell go list -m)/(test|internal/localcluster)(/|$$)
CHECKSUMS := find . \( -path ./.git -o -path ./.tools -o -path ./bin \) -prune -o -type f -exec cksum {} + | sort -k3

.PHONY: help tools build generate check-generated lint test-unit test simulate demo dev bench
# The server tests need the machine to themselves.
.NOTPARALLEL:

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-16s %s\n", $$1, $$2 }' Makefile

tools: ## Install the pinned servers and tools into .tools
	@.ci/install-tools "$(TOOLS)/env"

build: ## Build the programs into bin, and the example plugins into bin/plugins
	go build -o bin/ ./cmd/...
	@ln -sf kubectl-shiftwork bin/kubectl_complete-shiftwork
	go build -o bin/plugins/ ./plugins/examples/...

generate: tools ## Write the CRDs and the generated code
	GOBIN="$(TOOLS)/bin" go install sigs.k8s.io/controller-tools/cmd/controller-gen@v0.23.0
	GOBIN="$(TOOLS)/bin" go install google.golang.org/protobuf/cmd/protoc-gen-go@v1.36.12
	GOBIN="$(TOOLS)/bin" go install google.golang.org/grpc/cmd/protoc-gen-go-grpc@v1.6.2
	$(WITH_TOOLS) go generate ./...

check-generated: ## Fail if "make generate" changes a file
	@before=$$(mktemp) && trap 'rm -f "$$before"' EXIT && $(CHECKSUMS) > "$$before" && \
	$(MAKE) --no-print-directory generate && \
	{ $(CHECKSUMS) | diff "$$before" - || { echo 'These generated files were out of date. Commit the new ones.' >&2; exit 1; }; }

# The linter reads no Go newer than the one that built it, so it is built here.
lint: ## Run go vet and golangci-lint on all code
	go vet ./...
	GOBIN="$(TOOLS)/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.16.0
	"$(TOOLS)/bin/golangci-lint" run ./...

test-unit: ## Run the tests that need no server
	go test $$(go list ./... | grep -Ev '$(SERVER_PACKAGES)')

test: test-unit tools build ## Run every test
	go build -race -o bin/race/ ./cmd/shiftwork
	go test -count=1 $$(go list ./... | grep -E '$(SERVER_PACKAGES)' | grep -Ev '/test/e2e(/|$$)')
	go tool ginkgo -procs=10 $(ARGS) ./test/e2e/...

simulate: ## Play 100,000 random histories against the promises; SEED chooses them
	go test ./internal/simulation -count=1 -timeout=3h -run=TestHistories -histories=100000 -seed=$(or $(SEED),1)

demo: tools build ## Show a rollout on real local servers
	go run ./internal/cmd/demo

dev: tools build ## Run a local cluster with the operator until Ctrl-C
	go run ./internal/cmd/dev

bench: tools build ## Measure the operator; pass flags in ARGS
	go run ./internal/cmd/bench $(ARGS)
