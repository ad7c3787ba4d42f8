package normalize

import (
	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
)

const schemaType = "apiextensions/v1.JSONSchemaProps"

// eachStruct visits the API structs in value, parents first, so that it also
// reaches what visit adds. It stays out of CRD schemas, which are large and
// which the server stores as they are, and out of maps, whose entries have no
// position and cannot be computed.
func eachStruct(value any, apiType *kubeapi.Type, at manifest.Path, visit func(manifest.Fields, *kubeapi.Type, manifest.Path)) {
	if apiType == kubeapi.Untyped || apiType.Shape == kubeapi.Map || apiType.Name == schemaType {
		return
	}
	switch value := value.(type) {
	case manifest.Fields:
		if apiType.Shape == kubeapi.Struct {
			visit(value, apiType, at)
		}
		for key, child := range value {
			eachStruct(child, apiType.Child(key), at.Key(key), visit)
		}
	case []any:
		for i, item := range value {
			eachStruct(item, apiType.Item(), at.Index(i), visit)
		}
	}
}
