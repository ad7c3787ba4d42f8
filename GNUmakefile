# Needs Go, make and micromamba. Every other tool is pinned in internal/dev/tools
# and installed into .tools on first use.

# The version that `make install` and `make package` give an untagged checkout.
export VERSION ?= 0.1.0

NAME  := terraform-provider-kustomization
BIN   := $(CURDIR)/.tools/current/bin
TOOLS := .tools/current/.installed
DOCS  := PATH="$(BIN):$$PATH" go run github.com/hashicorp/terraform-plugin-docs/cmd/tfplugindocs@v0.25.0

# The flags of a release, so that the tests run that build and share its cache.
# A release is stripped, so the compiler is spared the debugging data.
export CGO_ENABLED := 0
export GOFLAGS     := $(shell go env GOFLAGS) -trimpath -gcflags=all=-dwarf=false
export CHECKPOINT_DISABLE := 1

.PHONY: demo test lint docs docs-check corpus charts bench soak install address package tools

demo: $(TOOLS)
	go build -o .tools/demo ./internal/dev/demo
	@.tools/demo

# Trades memory for CPU time, in the compiler above all.
test lint docs docs-check: export GOGC := 400

# More tests at a time than cores, since they often wait for a rollout or a rate limit.
# Vetting is left to lint, which would not reuse the work. The race tests need a build of
# their own, which is quicker unoptimized. Go would cache the end-to-end tests' result
# without -count, since it cannot see that they depend on the provider's source.
test: tools
	CGO_ENABLED=1 go test -vet=off -race -gcflags='all=-N -l -dwarf=false' ./internal/read/build ./internal/read/watchdog
	go test -vet=off -count=1 -tags integration -parallel 4 -timeout 30m ./...

# golangci-lint caches findings with their paths, so with a cache that checkouts share it
# reports those of another checkout, which no //nolint here can silence.
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache
lint: $(TOOLS)
	$(BIN)/golangci-lint run
	go vet -tags integration ./...
	$(BIN)/terraform fmt -check -recursive -diff examples modules

docs: $(TOOLS)
	$(DOCS) generate --provider-name kustomization
	$(DOCS) validate --provider-name kustomization
	go run ./internal/dev/moduledocs modules/*

docs-check: docs
	go generate ./...
	git diff --exit-code -- docs modules internal/kubeapi/table.txt
	test -z "$$(git ls-files --others -- docs modules/*/README.md)"

# make corpus CORPUS=<folder> [FLAGS='-apply -module=kubectl -only=<regexp>']
corpus: $(TOOLS)
	go run ./internal/dev/corpus $(FLAGS) $(or $(CORPUS),$(error Set CORPUS to a folder with an index.tsv))

# make charts CHARTS=<folder> [FLAGS='-module=kubectl -only=<regexp>']
charts: $(TOOLS)
	go run ./internal/dev/charts $(FLAGS) $(or $(CHARTS),$(error Set CHARTS to a folder that has a chart in each subfolder))

# make bench [DIRS='<kustomization>...'] [FLAGS='-replan=<kustomization> -first-apply=<kustomization> -against=<commit> -only=<regexp> -runs=<number>']
# make bench FLAGS=-refusals, FLAGS=-first-apply=<kustomization> or FLAGS=-growth=<objects>
bench: $(TOOLS)
	go run ./internal/dev/bench $(FLAGS) $(DIRS)

# make soak [SEED=<number>] [APPLIES=<number>] [FLAGS='-module=kubectl -only=<regexp> -cli=<binary> -at=<commit or checkout> -keep-going']
soak: $(TOOLS)
	go run ./internal/dev/soak $(if $(SEED),-seed=$(SEED)) $(if $(APPLIES),-applies=$(APPLIES)) $(FLAGS)

# The source that users write for this provider.
SOURCE := $(shell sed -n 's/^const Address = "\(.*\)"/\1/p' internal/provider/provider.go)

# Terraform and OpenTofu both look here without being told. Each puts its own
# registry before a source that names no host.
INSTALL_HOME ?= $(HOME)
INSTALLED := $(if $(word 3,$(subst /, ,$(SOURCE))),$(SOURCE),registry.terraform.io/$(SOURCE) registry.opentofu.org/$(SOURCE))
install:
	for source in $(INSTALLED); do \
	  go build -ldflags '-s -w -X main.version=$(VERSION)' \
	    -o "$(INSTALL_HOME)/.terraform.d/plugins/$$source/$(VERSION)/$$(go env GOOS)_$$(go env GOARCH)/$(NAME)_v$(VERSION)" . || exit; \
	done

# make address ADDRESS=[<host>/]<owner>/kustomization
# Old states and modules have the first address, so it stays on a line that says "unpublished",
# and in the command that takes it out of a state.
address:
	@echo "$$ADDRESS" | grep -Eqx '([a-z0-9.-]+/)?[a-z0-9][a-z0-9-]*/kustomization' || \
	  { echo 'Set ADDRESS to <owner>/kustomization or <host>/<owner>/kustomization, in lower case.' >&2; exit 1; }
	git grep -lzF '$(SOURCE)' | xargs -0 perl -pi -e 's{(?<![\w.-])\Q$(SOURCE)\E\b}{$(ADDRESS)}g unless /unpublished|replace-provider terraform\.local/i'

package: $(TOOLS)
	$(BIN)/goreleaser release --clean --snapshot --skip=sign $(FLAGS)
	cp terraform-registry-manifest.json $(or $(DIST),dist)/$(NAME)_$(VERSION)_manifest.json

tools: $(TOOLS) .tools/oldest/.installed

.tools/%/.installed: internal/dev/tools/%.txt
	rm -rf $(@D)
	micromamba create --yes --quiet --prefix "$(CURDIR)/$(@D)" --override-channels --channel conda-forge --file $<
	touch $@
