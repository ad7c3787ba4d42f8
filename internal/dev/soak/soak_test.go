package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/manifest"
)

func deal(seed uint64) (names []string) {
	h := history{options: options{seed: seed, steps: allSteps}}
	for range allSteps {
		names = append(names, h.next().name)
	}
	return names
}

func TestASeedDealsEachStepOnceInItsOwnOrder(t *testing.T) {
	if diff := cmp.Diff(deal(7), deal(7)); diff != "" {
		t.Errorf("a seed does not repeat its steps:\n%s", diff)
	}
	if slices.Equal(deal(7), deal(8)) {
		t.Error("another seed gives the same steps")
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(deal(7)))); len(distinct) != len(allSteps) {
		t.Errorf("only these steps were dealt: %q", distinct)
	}
}

func TestEachStepFitsAnObject(t *testing.T) {
	app, err := newApp("test")
	testkit.Must(t, err)
	for _, step := range allSteps {
		if !slices.ContainsFunc(app, step.fits) {
			t.Errorf("no object fits %q", step.name)
		}
	}
}

func TestDifferences(t *testing.T) {
	edited := []string{"spec.egress", "spec.items.0.on"}
	for _, c := range []struct{ wanted, live, want string }{
		{`{"spec":{"items":[{"name":"a"}]}}`, `{"spec":{"items":[{"name":"a","default":1}]},"status":{"ready":1}}`, ""},
		{`{"spec":{"egress":[],"items":[{"on":false}]}}`, `{"spec":{"items":[{}]}}`, ""},
		{`{"kind":"Widget","spec":{"egress":[]}}`, `{"kind":"Widget"}`, "spec.egress is null, not []"},
		{`{"spec":{"egress":[]}}`, `{"spec":{"egress":[{}]}}`, "spec.egress is [{}], not []"},
		{`{"spec":{"egress":[{}]}}`, `{"spec":{"egress":[{"to":1}]}}`, `spec.egress is [{"to":1}], not [{}]`},
		{`{"spec":{"items":[{}]}}`, `{"spec":{"items":[{"on":true}]}}`, "spec.items.0.on is true, not null"},
		{`{"data":{"mode":""}}`, `{}`, `data.mode is null, not ""`},
	} {
		wanted, err := manifest.ParseJSON(c.wanted)
		testkit.Must(t, err)
		live, err := manifest.ParseJSON(c.live)
		testkit.Must(t, err)
		if got := strings.Join(differences(wanted.Fields, live.Fields, edited), "; "); got != c.want {
			t.Errorf("%s against %s: got %q, want %q", c.live, c.wanted, got, c.want)
		}
	}
}

func TestAnErrorAboutAnotherObjectIsNoExcuse(t *testing.T) {
	const id = "_/Secret/test/keys"
	if mentions(id+"-b: data.first", id) || !mentions(id+": data.first", id) {
		t.Error("an ID must match whole")
	}
}

func TestAReviewThatCallsAnObjectUnchangedDoesNotCount(t *testing.T) {
	const review = "\n### Deleted\n- `a`\n\n#### Change `b`\n\n### Updated in state, with no change to the object\n- `c`\n- `d`\n"
	for id, want := range map[string]bool{"a": true, "b": true, "c": false, "d": false, "e": false} {
		if namesAsChanged(review, id) != want {
			t.Errorf("%s is named as changed: %t", id, !want)
		}
	}
}

func TestEverySecretIsFound(t *testing.T) {
	app, err := newApp("test")
	testkit.Must(t, err)
	for _, p := range app {
		for path, values := range p.Fields {
			for _, value := range values {
				isSecret := p.kind() == "Secret" && strings.HasPrefix(path, "data.") && value != nil
				if (findSecret(asJSON(value)) != nil) != isSecret {
					t.Errorf("%s of %s: %v is secret: %t", path, p, value, isSecret)
				}
			}
		}
	}
	for key, value := range new(config).values() {
		if isSecret := key == "dsn" || key == "token"; (findSecret(value) != nil) != isSecret {
			t.Errorf("the value %s is secret: %t", key, isSecret)
		}
	}
}
