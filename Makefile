VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LDFLAGS := -s -w -X main.version=$(VERSION)
MODULES := . bench e2e e2e/frameworks examples/operator
DIST ?= dist
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

GOLANGCI_LINT_VERSION := $(shell sed -n 's/^version: //p' .custom-gcl.yml)
GOLANGCI_LINT ?= $(CURDIR)/bin/golangci-lint

# The race detector needs cgo, a C compiler and a platform that has it.
RACE = $(shell go build -race runtime/race 2>/dev/null && echo -race)

.PHONY: build test lint vet example golangci-lint custom-gcl e2e editor cluster oracle dist bench clean help

build: ## build bin/reconcilelint
	go build -ldflags '$(LDFLAGS)' -o bin/ ./cmd/reconcilelint

test: ## run the tests, with the race detector where there is one
	go test $(RACE) ./...

example: build ## lint examples/operator, which has five bugs, and map it
	bin/reconcilelint -C examples/operator ./...; test $$? -eq 1
	bin/reconcilelint -C examples/operator map

lint: golangci-lint ## run golangci-lint on every module
	@set -e; for m in $(MODULES); do echo "lint $$m"; (cd $$m && '$(GOLANGCI_LINT)' run ./...); done

vet: ## run go vet on every module
	@set -e; for m in $(MODULES); do echo "vet $$m"; go vet -C $$m ./...; done

golangci-lint:
	@'$(GOLANGCI_LINT)' version --short 2>/dev/null | grep -qx '$(GOLANGCI_LINT_VERSION:v%=%)' || \
		GOBIN='$(CURDIR)/bin' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

# golangci-lint keys its cache on the files in this folder, but not on those in
# subfolders. Without .plugin-id, a rebuilt plugin would repeat the old one's findings.
custom-gcl: golangci-lint ## build bin/custom-gcl, golangci-lint with the plugin
	go list -deps -export -f '{{.BuildID}}' ./plugin >.plugin-id
	scripts/custom-gcl '$(GOLANGCI_LINT)'

e2e: build custom-gcl ## test on the real controller-runtime and other frameworks, go vet, golangci-lint and pre-commit
	cd e2e && go test -count=1 -timeout 45m ./runtime ./versions ./hosts
	cd e2e/frameworks && go test -count=1 -timeout 20m .

cluster: build $(if $(KUBEBUILDER_ASSETS),,bin/kube/bin/kube-apiserver) ## run linted controllers on a real API server, from KUBEBUILDER_ASSETS or conda-forge
	cd e2e && KUBEBUILDER_ASSETS='$(abspath $(or $(KUBEBUILDER_ASSETS),bin/kube/bin))' go test -count=1 ./cluster/...

bin/kube/bin/kube-apiserver:
	@command -v micromamba >/dev/null || { echo 'kube-apiserver is missing: install micromamba, or set KUBEBUILDER_ASSETS to a folder with kube-apiserver, etcd and kubectl' >&2; exit 2; }
	micromamba create -qy -p '$(CURDIR)/bin/kube' --override-channels -c conda-forge kubernetes-server kubernetes-client etcd

editor: build $(if $(NVIM_DIR),,bin/nvim/bin/nvim) ## run the language server in Neovim, from NVIM_DIR or conda-forge
	cd e2e && PATH="$(abspath $(or $(NVIM_DIR),bin/nvim/bin)):$$PATH" go test -count=1 ./editor

bin/nvim/bin/nvim:
	@command -v micromamba >/dev/null || { echo 'nvim is missing: install micromamba, or set NVIM_DIR to a folder with Neovim 0.11 or later' >&2; exit 2; }
	micromamba create -qy -p '$(CURDIR)/bin/nvim' --override-channels -c conda-forge 'nvim>=0.11'

oracle: ## compare findings with what generated reconcilers do when run
	cd e2e && go test -count=1 -timeout 30m ./oracle/...

dist: ## build release archives for PLATFORMS in dist/
	scripts/dist '$(VERSION)' '$(LDFLAGS)' '$(DIST)' $(PLATFORMS)

bench: build $(if $(findstring plugin,$(or $(ONLY),plugin)),golangci-lint) ## time the module DIR against go vet; ONLY=command,vet,plugin picks hosts
	@test -n '$(DIR)' || { echo 'usage: make bench DIR=path/to/module [ONLY=command,vet,plugin] [FLAGS="-compiled -runs N -edit FILE"]' >&2; exit 2; }
	go build -C bench -o ../bin/bench .
	bin/bench -golangci-lint '$(GOLANGCI_LINT)' $(if $(ONLY),-only '$(ONLY)') $(FLAGS) '$(DIR)'

clean: ## remove bin/ and dist/
	rm -rf bin dist .plugin-id

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "%-12s %s\n", $$1, $$2 }' Makefile
