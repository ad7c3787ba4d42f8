package normalize

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
)

// respell writes each value as its API type does. The types only guide: a round
// trip through them would add zero values and delete the fields that they lack.
func respell(s *subject) error {
	s.respell(s.Fields, s.apiType, manifest.Root())
	return nil
}

func (s *subject) respell(value any, apiType *kubeapi.Type, at manifest.Path) any {
	if apiType.Shape == kubeapi.Any {
		return value
	}
	switch value := value.(type) {
	case nil:
		return zeroOf(apiType)
	case manifest.Fields:
		s.respellFields(value, apiType, at)
		return value
	case []any:
		for i, item := range value {
			value[i] = s.respell(item, apiType.Item(), at.Index(i))
		}
		return value
	default:
		return spell(value, apiType.Shape)
	}
}

func (s *subject) respellFields(fields manifest.Fields, apiType *kubeapi.Type, at manifest.Path) {
	for key, child := range fields {
		field, declared := apiType.Fields[key]
		// A null field is an unset one, but a null in a map is an entry.
		if child != nil || apiType.Shape == kubeapi.Map {
			child = s.respell(child, apiType.Child(key), at.Key(key))
		}
		if child == nil || declared && isOmitted(child, field) {
			s.noteEmpty(fields, key, child, apiType)
			delete(fields, key)
			continue
		}
		fields[key] = child
		switch {
		case declared || apiType.Name == "":
		// Anywhere else, kubernetes_manifest checks the field against the cluster. A Secret goes through a typed resource.
		case at.InList() || s.kind == manifest.Secret:
			s.report(droppedField, at.Key(key))
		default:
			s.report(unknownField, at.Key(key))
		}
	}
}

// zeroOf returns what the server makes of a null entry or item, or nil if that is unknown.
func zeroOf(apiType *kubeapi.Type) any {
	switch apiType.Shape {
	case kubeapi.String, kubeapi.Bytes:
		return ""
	case kubeapi.Int:
		return int64(0)
	case kubeapi.Bool:
		return false
	case kubeapi.Quantity, kubeapi.MilliQuantity:
		return "0"
	case kubeapi.Struct:
		return manifest.Fields{}
	default:
		return nil
	}
}

// isOmitted reports whether the server leaves the value out of its answer.
func isOmitted(value any, field kubeapi.Field) bool {
	switch shape := field.Type.Shape; value := value.(type) {
	case []any:
		return shape == kubeapi.List && len(value) == 0
	case manifest.Fields:
		return shape == kubeapi.Map && len(value) == 0
	default:
		isZero := value == "" || value == false || value == int64(0) || value == 0.0
		// A quantity is a struct, which omitempty never omits.
		return isZero && field.Presence == kubeapi.IfNonZero && shape != kubeapi.Quantity
	}
}

// spell returns a scalar in the server's spelling. One that the server will
// refuse, or a placeholder, stays as it is.
func spell(value any, shape kubeapi.Shape) any {
	text, isText := value.(string)
	switch shape {
	case kubeapi.Quantity, kubeapi.MilliQuantity:
		if quantity, err := resource.ParseQuantity(strings.TrimSpace(asJSON(value))); err == nil {
			if shape == kubeapi.MilliQuantity {
				quantity.RoundUp(resource.Milli)
			}
			return quantity.String()
		}
	case kubeapi.Bytes:
		if decoded, err := base64.StdEncoding.DecodeString(text); isText && err == nil {
			return base64.StdEncoding.EncodeToString(decoded)
		}
	case kubeapi.Time, kubeapi.MicroTime:
		if moment, err := time.Parse(time.RFC3339, text); err == nil {
			return moment.UTC().Format(timeLayouts[shape])
		}
	case kubeapi.Int, kubeapi.IntOrString:
		// kubernetes_manifest sends "80" as 80 in any case, and the defaults need the number.
		if number, err := strconv.ParseInt(text, 10, 64); err == nil {
			return number
		}
	case kubeapi.Float:
		switch number := value.(type) {
		case int64:
			return float64(number)
		case uint64:
			return float64(number)
		}
	default:
	}
	return value
}

var timeLayouts = map[kubeapi.Shape]string{
	kubeapi.Time:      time.RFC3339,
	kubeapi.MicroTime: "2006-01-02T15:04:05.000000Z07:00",
}

// asJSON is a scalar as kubectl sends it, without quotes. A quantity keeps the
// notation of its input, so 1e6 must arrive as 1000000.
func asJSON(value any) string {
	if number, ok := value.(float64); ok {
		text, _ := manifest.JSON(number)
		return text
	}
	return fmt.Sprint(value)
}
