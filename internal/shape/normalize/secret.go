package normalize

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
)

// asSecretResourceTakesIt returns a copy of a Secret that is not normalized, with
// all its values in data, each on one line. It returns nil if they are so already.
func asSecretResourceTakesIt(secret manifest.Fields) manifest.Fields {
	textOf := func(value any) string { return fmt.Sprint(cmp.Or(value, "")) }
	data := manifest.Fields{}
	for key, value := range manifest.Get[manifest.Fields](secret, "data") {
		data[key] = strings.Join(strings.Fields(textOf(value)), "")
	}
	for key, value := range manifest.Get[manifest.Fields](secret, "stringData") {
		data[key] = base64.StdEncoding.EncodeToString([]byte(textOf(value)))
	}
	if len(data) == 0 || reflect.DeepEqual(data, secret["data"]) {
		return nil
	}
	secret = maps.Clone(secret)
	delete(secret, "stringData")
	secret["data"] = data
	return secret
}

// mergeStringData does what the server does, which never returns stringData.
func mergeStringData(s *subject) error {
	if s.kind != manifest.Secret {
		return nil
	}
	data := manifest.Fields{}
	maps.Copy(data, manifest.Get[manifest.Fields](s.Fields, "data"))
	for _, field := range []string{"data", "stringData"} {
		values, isMap := s.Fields[field].(manifest.Fields)
		if !isMap && s.Fields[field] != nil {
			return problem.New("Invalid Secret", "%s: %s must be a mapping of key: value.", s.ID(), field)
		}
		for _, key := range slices.Sorted(maps.Keys(values)) {
			text, isText := values[key].(string)
			_, err := base64.StdEncoding.DecodeString(text)
			switch {
			case !isText:
				return problem.New("Invalid Secret", "%s: the value of %q in %s is not text. Quote it.", s.ID(), key, field)
			case field == "stringData":
				data[key] = base64.StdEncoding.EncodeToString([]byte(text))
			case err != nil && !manifest.HasPlaceholder(text):
				return problem.New("Invalid Secret", "%s: the value of %q in data is not base64. Encode it, or move it to stringData.", s.ID(), key)
			}
		}
	}
	delete(s.Fields, "stringData")
	if len(data) > 0 {
		s.Fields["data"] = data
	}
	return nil
}
