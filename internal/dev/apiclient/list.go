package apiclient

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"terraform-provider-kustomization/internal/manifest"
)

// ListAll returns every object in the cluster but its events. It passes over an API whose own server is down.
func (c *Client) ListAll(ctx context.Context) ([]manifest.Object, error) {
	groups, err := c.send(ctx, http.MethodGet, "/apis", "", nil)
	if err != nil {
		return nil, err
	}
	locations := []string{"/api/v1"}
	for _, group := range manifest.Items(groups, "groups") {
		// A kind need not be in its group's preferred version, which comes first.
		for _, version := range manifest.Items(group, "versions") {
			locations = append(locations, "/apis/"+manifest.Get[string](version, "groupVersion"))
		}
	}

	var objects []manifest.Object
	isListed := map[manifest.GroupKind]bool{}
	for _, location := range locations {
		served, _ := c.send(ctx, http.MethodGet, location, "", nil)
		apiVersion := manifest.Get[string](served, "groupVersion")
		for _, resource := range manifest.Items(served, "resources") {
			kind := manifest.KindOf(apiVersion, manifest.Get[string](resource, "kind"))
			if isListed[kind] || kind.Kind == "Event" || !slices.Contains(manifest.Get[[]any](resource, "verbs"), "deletecollection") && kind != manifest.Namespace {
				continue
			}
			isListed[kind] = true
			list, err := c.send(ctx, http.MethodGet, location+"/"+manifest.Get[string](resource, "name"), "", nil)
			if err != nil && !errors.Is(err, ErrNotFound) {
				return nil, err
			}
			for _, item := range manifest.Items(list, "items") {
				item["apiVersion"], item["kind"] = apiVersion, kind.Kind
				objects = append(objects, manifest.Object{Fields: item})
			}
		}
	}
	return objects, nil
}
