package immutable

import (
	"encoding/base64"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
)

// canonicalFields copies a struct or a map, so that two which the server holds
// to be equal are equal. It shares no code with normalize, whose rules may change
// between releases.
func canonicalFields(fields manifest.Fields, apiType *kubeapi.Type) manifest.Fields {
	_, name, _ := strings.Cut(apiType.Name, ".")
	copied := make(manifest.Fields, len(fields))
	for key, value := range fields {
		// A CRD's schemas are large and can be edited, and the server fills in a claim template's status.
		if name == "CustomResourceDefinitionSpec" && key == "versions" || name == "PersistentVolumeClaim" && key == "status" {
			continue
		}
		// A null field is an unset one, but a null in a map is an entry.
		if value == nil && apiType.Shape != kubeapi.Map {
			continue
		}
		value = canonical(value, apiType.Child(key))
		field, isDeclared := apiType.Fields[key]
		preset, hasDefault := defaults[name][key]
		if isDeclared && isUnset(value, field) || hasDefault && reflect.DeepEqual(value, preset) {
			continue
		}
		copied[key] = value
	}
	return copied
}

func canonical(value any, apiType *kubeapi.Type) any {
	switch value := value.(type) {
	case manifest.Fields:
		return canonicalFields(value, apiType)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = canonical(item, apiType.Item())
		}
		return items
	default:
		return canonicalScalar(value, apiType.Shape)
	}
}

// canonicalScalar leaves a placeholder, or a value that the server will refuse, as it is.
func canonicalScalar(value any, shape kubeapi.Shape) any {
	text, _ := value.(string)
	switch shape {
	case kubeapi.String:
		if value == nil {
			return ""
		}
	case kubeapi.Bytes:
		if decoded, err := base64.StdEncoding.DecodeString(text); err == nil {
			return base64.StdEncoding.EncodeToString(decoded)
		}
	case kubeapi.Quantity, kubeapi.MilliQuantity:
		if value == nil {
			return "0"
		}
		if quantity, err := resource.ParseQuantity(strings.TrimSpace(fmt.Sprint(value))); err == nil {
			if shape == kubeapi.MilliQuantity {
				quantity.RoundUp(resource.Milli)
			}
			return resource.NewDecimalQuantity(*quantity.AsDec(), resource.DecimalExponent).String()
		}
	case kubeapi.Time, kubeapi.MicroTime:
		if moment, err := time.Parse(time.RFC3339, text); err == nil {
			return moment.UTC().Format(time.RFC3339Nano)
		}
	case kubeapi.Int, kubeapi.IntOrString:
		if number, isFloat := value.(float64); isFloat {
			text = strconv.FormatFloat(number, 'f', -1, 64)
		}
		if number, err := strconv.ParseInt(text, 10, 64); err == nil {
			return number
		}
	default:
	}
	return value
}

// isUnset reports whether the server reads the value as it would a missing field.
func isUnset(value any, field kubeapi.Field) bool {
	if field.Presence == kubeapi.IfSet {
		return false
	}
	switch value := value.(type) {
	case manifest.Fields:
		return len(value) == 0
	case []any:
		return len(value) == 0
	default:
		return value == "" || value == false || value == int64(0)
	}
}
