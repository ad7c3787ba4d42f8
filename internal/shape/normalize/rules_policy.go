package normalize

import "terraform-provider-kustomization/internal/manifest"

const rbacGroup = "rbac.authorization.k8s.io"

var (
	anyScope    = defaults(manifest.Fields{"scope": "*"})
	httpsPort   = defaults(manifest.Fields{"port": int64(443)})
	matchAll    = defaults(manifest.Fields{"matchPolicy": "Equivalent", "namespaceSelector": manifest.Fields{}, "objectSelector": manifest.Fields{}})
	policyRules = map[string]typeRule{
		"rbac.RoleRef": defaults(manifest.Fields{"apiGroup": rbacGroup}),
		"rbac.Subject": func(subject manifest.Fields) {
			if subject["kind"] == "User" || subject["kind"] == "Group" {
				fill(subject, manifest.Fields{"apiGroup": rbacGroup})
			}
		},
		"rbac.ClusterRole": func(role manifest.Fields) {
			// A controller overwrites them.
			if role["aggregationRule"] != nil {
				delete(role, "rules")
			}
		},

		"admissionregistration.MatchResources":          matchAll,
		"admissionregistration.NamedRuleWithOperations": anyScope,
		"admissionregistration.RuleWithOperations":      anyScope,
		"admissionregistration.ValidatingWebhook":       webhook,
		"admissionregistration.MutatingWebhook": func(fields manifest.Fields) {
			webhook(fields)
			fill(fields, manifest.Fields{"reinvocationPolicy": "Never"})
		},
		"admissionregistration.ServiceReference": httpsPort,
		"apiextensions.ServiceReference":         httpsPort,
		"apiregistration.ServiceReference":       httpsPort,

		"core.LimitRangeItem": limitRange,

		"flowcontrol.ExemptPriorityLevelConfiguration":  defaults(manifest.Fields{"lendablePercent": int64(0), "nominalConcurrencyShares": int64(0)}),
		"flowcontrol.LimitedPriorityLevelConfiguration": defaults(manifest.Fields{"lendablePercent": int64(0), "nominalConcurrencyShares": int64(30)}),
		"flowcontrol.QueuingConfiguration":              numbers(map[string]int64{"handSize": 8, "queueLengthLimit": 50, "queues": 64}),
		"flowcontrol.FlowSchemaSpec":                    numbers(map[string]int64{"matchingPrecedence": 1000}),
	}
)

func webhook(fields manifest.Fields) {
	matchAll(fields)
	fill(fields, manifest.Fields{"failurePolicy": "Fail", "timeoutSeconds": int64(10)})
}

func limitRange(item manifest.Fields) {
	if item["type"] != "Container" {
		return
	}
	for _, derived := range [][2]string{{"default", "max"}, {"defaultRequest", "default"}, {"defaultRequest", "min"}} {
		if source, ok := item[derived[1]].(manifest.Fields); ok {
			fill(item, manifest.Fields{derived[0]: source})
		}
	}
}

// numbers is the rule for fields in which the server takes 0 for unset.
func numbers(presets map[string]int64) typeRule {
	return func(fields manifest.Fields) {
		for key, preset := range presets {
			if fields[key] == nil || fields[key] == int64(0) {
				fields[key] = preset
			}
		}
	}
}
