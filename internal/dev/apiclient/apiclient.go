// Package apiclient speaks to a testbed's API server over one connection. A
// kubectl process for each request would cost a hundred times the CPU.
package apiclient

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"strings"

	"sigs.k8s.io/yaml"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/manifest"
)

// The errors that callers tell apart.
var (
	ErrNotFound = errors.New("not found")
	ErrInvalid  = errors.New("invalid")
)

// Client is a cluster's administrator. Only the methods in nodes.go may run at the same time as others.
type Client struct {
	server, token string
	http          *http.Client
	// plurals maps "apiVersion kind" to the name of its resource.
	plurals map[string]string
}

// New reads the cluster's address and credentials from its kubeconfig.
func New(cluster *testbed.Cluster) (*Client, error) {
	text, err := os.ReadFile(cluster.Kubeconfig)
	var config manifest.Fields
	if err := errors.Join(err, yaml.Unmarshal(text, &config)); err != nil {
		return nil, err
	}
	entry := manifest.Items(config, "clusters")[0]
	authority, err := os.ReadFile(manifest.Get[string](entry, "cluster", "certificate-authority"))
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(authority)
	return &Client{
		server:  manifest.Get[string](entry, "cluster", "server"),
		token:   manifest.Get[string](manifest.Items(config, "users")[0], "user", "token"),
		http:    &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}},
		plurals: map[string]string{},
	}, err
}

// Get returns the live object of the same kind and name.
func (c *Client) Get(ctx context.Context, object manifest.Fields) (manifest.Fields, error) {
	return c.onObject(ctx, http.MethodGet, object, "", "", nil)
}

// Apply sends what `kubectl apply --server-side --force-conflicts` does, with more parameters such as dryRun=All.
func (c *Client) Apply(ctx context.Context, object manifest.Fields, parameters ...string) (manifest.Fields, error) {
	query := strings.Join(append(parameters, "fieldManager=kubectl", "force=true", "fieldValidation=Strict"), "&")
	return c.onObject(ctx, http.MethodPatch, object, "?"+query, "application/apply-patch+yaml", object)
}

// Patch sends a merge patch to an object, or to a subresource such as /status.
func (c *Client) Patch(ctx context.Context, object manifest.Fields, subresource, manager string, patch manifest.Fields) (manifest.Fields, error) {
	return c.onObject(ctx, http.MethodPatch, object, subresource+"?fieldManager="+manager, "application/merge-patch+json", patch)
}

// Delete does not wait for finalizers, and takes a missing object as deleted.
func (c *Client) Delete(ctx context.Context, object manifest.Fields) error {
	_, err := c.onObject(ctx, http.MethodDelete, object, "?propagationPolicy=Background", "", nil)
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

func (c *Client) onObject(ctx context.Context, method string, fields manifest.Fields, suffix, contentType string, body manifest.Fields) (manifest.Fields, error) {
	object := manifest.Object{Fields: fields}
	id, apiVersion, location := object.ID(), object.APIVersion(), "/apis/"
	if id.Group == "" {
		location = "/api/"
	}
	location += apiVersion
	if c.plurals[apiVersion+" "+id.Kind] == "" {
		served, err := c.send(ctx, http.MethodGet, location, "", nil)
		if err != nil {
			return nil, err
		}
		for _, resource := range manifest.Items(served, "resources") {
			if name := manifest.Get[string](resource, "name"); !strings.Contains(name, "/") {
				c.plurals[apiVersion+" "+manifest.Get[string](resource, "kind")] = name
			}
		}
	}
	plural := c.plurals[apiVersion+" "+id.Kind]
	if plural == "" {
		return nil, fmt.Errorf("%s: %w", id.GroupKind, ErrNotFound)
	}
	if id.Namespace != "" {
		location = path.Join(location, "namespaces", id.Namespace)
	}
	return c.send(ctx, method, path.Join(location, plural, id.Name)+suffix, contentType, body)
}

func (c *Client) send(ctx context.Context, method, location, contentType string, body manifest.Fields) (manifest.Fields, error) {
	var encoded bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&encoded).Encode(body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.server+location, &encoded)
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + c.token}, "Content-Type": {contentType}}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, err
	}
	answer, err := manifest.ParseJSON(string(text))
	switch status := response.StatusCode; {
	case status < http.StatusMultipleChoices:
		return answer.Fields, err
	case status == http.StatusNotFound:
		err = ErrNotFound
	case status == http.StatusUnprocessableEntity:
		err = ErrInvalid
	default:
		err = errors.New(response.Status)
	}
	return nil, fmt.Errorf("%s %s: %w: %s", method, location, err, manifest.Get[string](answer.Fields, "message"))
}
