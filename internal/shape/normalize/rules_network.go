package normalize

import "terraform-provider-kustomization/internal/manifest"

var tcp = defaults(manifest.Fields{"protocol": "TCP"})

var networkRules = map[string]typeRule{
	"core.ServiceSpec": service,
	"core.ServicePort": func(port manifest.Fields) {
		tcp(port)
		fill(port, manifest.Fields{"targetPort": port["port"]})
	},
	"core.EndpointPort":      tcp,
	"discovery.EndpointPort": defaults(manifest.Fields{"name": "", "protocol": "TCP"}),

	"networking.IngressClassParametersReference": defaults(manifest.Fields{"scope": "Cluster"}),
	"networking.NetworkPolicyPort":               tcp,
	"networking.NetworkPolicySpec": func(spec manifest.Fields) {
		types := []any{"Ingress"}
		if spec["egress"] != nil {
			types = append(types, "Egress")
		}
		fill(spec, manifest.Fields{"policyTypes": types})
	},
}

func service(spec manifest.Fields) {
	if hasNodePorts(spec) || spec["externalIPs"] != nil && spec["type"] != "ExternalName" {
		fill(spec, manifest.Fields{"externalTrafficPolicy": "Cluster"})
	}
	if spec["type"] == "LoadBalancer" {
		fill(spec, manifest.Fields{"allocateLoadBalancerNodePorts": true})
	}
	switch spec["sessionAffinity"] {
	case "ClientIP":
		fill(spec, manifest.Fields{"sessionAffinityConfig": manifest.Fields{"clientIP": manifest.Fields{"timeoutSeconds": int64(10800)}}})
	case nil, "None":
		delete(spec, "sessionAffinityConfig")
	}
}

func hasNodePorts(spec manifest.Fields) bool {
	return spec["type"] == "NodePort" || spec["type"] == "LoadBalancer"
}
