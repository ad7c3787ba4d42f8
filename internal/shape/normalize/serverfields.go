package normalize

import "terraform-provider-kustomization/internal/manifest"

var serverMetadata = []string{
	"creationTimestamp", "deletionGracePeriodSeconds", "deletionTimestamp", "generation",
	"managedFields", "resourceVersion", "selfLink", "uid",
}

var serverAnnotations = []string{
	"deployment.kubernetes.io/revision",
	"deprecated.daemonset.template.generation",
	// On a Secret, this one also repeats the data.
	"kubectl.kubernetes.io/last-applied-configuration",
}

// dropServerFields removes what an export from a cluster or a generator leaves behind.
func dropServerFields(s *subject) error {
	delete(s.Fields, "status")
	for _, field := range serverMetadata {
		delete(s.metadata(), field)
	}
	for _, annotation := range serverAnnotations {
		delete(manifest.Get[manifest.Fields](s.metadata(), "annotations"), annotation)
	}
	if s.kind == manifest.StatefulSet {
		for _, claim := range manifest.Items(s.Fields, "spec", "volumeClaimTemplates") {
			delete(claim, "status")
		}
	}
	return nil
}
