package main

import (
	"context"
	"fmt"
	"strings"
)

const (
	gadget = "{apiVersion: bench.example.com/v1, kind: Gadget, metadata: {name: first, namespace: default}, spec: {field0: {field0: {field0: a}}}}"

	gadgetCRD = `---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: gadgets.bench.example.com}, spec: {
  group: bench.example.com, scope: Namespaced, names: {kind: Gadget, plural: gadgets},
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: %s}}}}]}}`
)

// schema describes an object with ten fields at each level.
func schema(levels int) string {
	description := strings.Repeat("Says what the field is for. ", 6)
	if levels == 0 {
		return fmt.Sprintf("{type: string, description: %q}", description)
	}
	fields := make([]string, 10)
	for i := range fields {
		fields[i] = fmt.Sprintf("field%d: %s", i, schema(levels-1))
	}
	return fmt.Sprintf("{type: object, description: %q, properties: {%s}}", description, strings.Join(fields, ", "))
}

// foreignCRDRow adds one custom resource to a build. kubectl has installed its CRD.
func (b *bench) foreignCRDRow() row {
	crd := fmt.Sprintf(gadgetCRD, schema(3))
	replan := func(withGadget bool) preparer {
		return func(ctx context.Context) (job, error) {
			files := map[string]string{"main.tf": mainModule.applying("app")}
			if withGadget {
				files["app/base/app0.yaml"] = synthetic(12)["app/base/app0.yaml"] + "---\n" + gadget
			}
			workspace, cluster, err := b.onNewCluster(ctx, 12, files)
			for _, args := range [][]string{{"apply", "--server-side"}, {"wait", "--for=condition=Established"}} {
				if err == nil && withGadget {
					_, err = cluster.Kubectl(ctx, crd, append(args, "-f", "-")...)
				}
			}
			if err == nil {
				_, err = converge(ctx, workspace)
			}
			return emptyPlan(ctx, workspace), err
		}
	}
	return row{fmt.Sprintf("Re-plan of 12 objects, and one with a foreign CRD of %d kB", len(crd)/1000), "Without that object and CRD", replan(true), replan(false)}
}
