package review

import (
	"regexp"
	"testing"

	"terraform-provider-kustomization/internal/dev/testkit"
)

func TestOf(t *testing.T) {
	for manifest, want := range map[string]string{
		`{apiVersion: v1, kind: Secret, data: {a: c2VjcmV0}, stringData: {b: secret}, metadata: {name: a, annotations: {kubectl.kubernetes.io/last-applied-configuration: secret}}}`:         `"data":{"a":"\(hidden\)"},.*"annotations":{},.*"stringData":{"b":"\(hidden\)"}`,
		`{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {terraform-provider-kustomization/config-hash: a, b: c}}}`:                                                             `"annotations":{"b":"c"}`,
		`{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: "one\ntwo", b: __TF__b__TF__}, binaryData: {c: /w==, d: __TF__d__TF__}}`:                                           `"binaryData":{"c":"sha256:\w{16}","d":"sha256:\w{16} __TF__d__TF__"},"data":{"a":\["one","two"\],"b":"__TF__b__TF__"}`,
		`{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: "one\ntwo", b: short}}`:                                                                                            `"data":"sha256:\w{16}"`,
		`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: a}, spec: {versions: [{schema: {openAPIV3Schema: {type: object}}}]}}`:                        `"openAPIV3Schema":"sha256:\w{16}"`,
		`{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{image: a, env: [{name: A, value: a}, {name: B}, {name: C, valueFrom: {secretKeyRef: {name: s, key: k}}}]}]}}`: `"env":\["A=a","B=","C from secretKeyRef.key=k secretKeyRef.name=s"\]`,
	} {
		shaped, err := Of(testkit.Objects(t, manifest)[0])
		testkit.Must(t, err)
		if got := testkit.JSON(t, shaped); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s gives %s", manifest, got)
		}
	}
}
