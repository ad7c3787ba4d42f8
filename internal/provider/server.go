package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// NewServer returns the provider, as Terraform talks to it.
func NewServer(version string) tfprotov6.ProviderServer {
	return server{providerserver.NewProtocol6(kustomizationProvider{version: version})()}
}

// server sets a data source's outputs once the framework is done with its
// state. The framework validates and compares a set in quadratic time, which
// for the IDs of 3,000 objects takes ten times as long as reading them.
type server struct {
	tfprotov6.ProviderServer
}

// delivery is where a Read leaves its result. It travels in the context.
type delivery struct {
	stateType tftypes.Type
	result    *outputs
}

type deliveryKey struct{}

func deliver(ctx context.Context, stateType tftypes.Type, result *outputs) {
	if slot, ok := ctx.Value(deliveryKey{}).(*delivery); ok {
		*slot = delivery{stateType, result}
	}
}

func (s server) ReadDataSource(ctx context.Context, request *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	var read delivery
	response, err := s.ProviderServer.ReadDataSource(context.WithValue(ctx, deliveryKey{}, &read), request)
	if err != nil || read.result == nil {
		return response, err
	}
	config, err := request.Config.Unmarshal(read.stateType)
	if err != nil {
		return nil, err
	}
	state, err := withOutputs(config, read.result)
	if err != nil {
		return nil, err
	}
	encoded, err := tfprotov6.NewDynamicValue(read.stateType, state)
	response.State = &encoded
	return response, err
}
