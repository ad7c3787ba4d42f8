package normalize

import (
	"math"
	"slices"
	"strconv"

	"golang.org/x/text/unicode/norm"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/crd"
)

// dropUnsendable removes what kubernetes_manifest cannot send, and reports what it would alter.
func dropUnsendable(s *subject) error {
	droppedItems := false
	var drop func(value any, at manifest.Path) any
	drop = func(value any, at manifest.Path) any {
		switch value := value.(type) {
		case manifest.Fields:
			if s.kind == manifest.CRD {
				s.dropIdleBounds(value, at)
			}
			for key, child := range value {
				if child == nil {
					s.diverge()
					delete(value, key)
				} else {
					value[key] = drop(child, at.Key(key))
				}
			}
		case []any:
			for i, item := range value {
				if item == nil {
					s.diverge()
					s.report(nullItem, at.Index(i))
					droppedItems = true
				}
				value[i] = drop(item, at.Index(i))
			}
			return slices.DeleteFunc(value, func(item any) bool { return item == nil })
		default:
			s.checkScalar(value, at)
		}
		return value
	}
	drop(s.Fields, manifest.Root())
	if droppedItems {
		return respell(s) // A list may be empty now.
	}
	return nil
}

// quoteLongNumbers is for a custom resource's int-or-string. kubernetes_manifest
// rounds a number there to ten digits, but sends quoted digits as that number.
func quoteLongNumbers(s *subject) error {
	s.schema.EachObject(s.Fields, func(fields manifest.Fields, described crd.Schema, _ manifest.Path) {
		for key, value := range fields {
			if number, _ := value.(int64); math.Abs(float64(number)) >= 1e10 && described.Child(key).IsIntOrString() {
				s.diverge()
				fields[key] = strconv.FormatInt(number, 10)
			}
		}
	})
	return nil
}

// dropIdleBounds removes a CRD's bounds that every 64-bit integer meets.
func (s *subject) dropIdleBounds(fields manifest.Fields, at manifest.Path) {
	if fields["type"] != "integer" {
		return
	}
	for bound, sign := range map[string]float64{"maximum": 1, "minimum": -1} {
		if limit, _ := spell(fields[bound], kubeapi.Float).(float64); sign*limit >= math.MaxInt64 {
			s.diverge()
			delete(fields, bound)
			s.report(idleBound, at.Key(bound))
		}
	}
}

func (s *subject) checkScalar(value any, at manifest.Path) {
	switch value := value.(type) {
	case string:
		if !norm.NFC.IsNormalString(value) {
			s.report(decomposedText, at)
		}
	case uint64:
		s.report(hugeNumber, at)
	case float64:
		if math.Abs(value) >= math.MaxInt64 {
			s.report(hugeNumber, at)
		}
	}
}
