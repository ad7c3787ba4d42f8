package render

import (
	"math/big"
	"net"

	gocidr "github.com/apparentlymart/go-cidr/cidr"
	"github.com/hashicorp/go-cty-funcs/cidr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/gocty"
	netutils "k8s.io/utils/net"
)

// networkFunc makes a function of a network and of whole numbers, which for
// IPv6 pass 64 bits. As in Terraform, an octet may have leading zeros.
func networkFunc(body func(*net.IPNet, []*big.Int) (cty.Value, error), numbers ...cty.Type) function.Function {
	return define(func(args []cty.Value) (cty.Value, error) {
		_, network, err := netutils.ParseCIDRSloppy(args[0].AsString())
		if err != nil {
			return refuse("The first argument is not a network in CIDR notation.")
		}
		whole := make([]*big.Int, len(args)-1)
		for i, number := range args[1:] {
			if gocty.FromCtyValue(number, &whole[i]) != nil {
				return refuse("Argument %d is not a whole number.", i+2)
			}
		}
		return body(network, whole)
	}, append([]cty.Type{cty.String}, numbers...)...)
}

var cidrHostFunc = networkFunc(func(network *net.IPNet, numbers []*big.Int) (cty.Value, error) {
	host, err := gocidr.HostBig(network, numbers[0])
	return cty.StringVal(host.String()), err
}, cty.Number)

var cidrNetmaskFunc = networkFunc(func(network *net.IPNet, _ []*big.Int) (cty.Value, error) {
	if network.IP.To4() == nil {
		return refuse("An IPv6 network has no netmask.")
	}
	return cty.StringVal(net.IP(network.Mask).String()), nil
})

var cidrSubnetFunc = networkFunc(func(network *net.IPNet, numbers []*big.Int) (cty.Value, error) {
	if !numbers[0].IsInt64() {
		return refuse("The prefix cannot grow by that many bits.")
	}
	subnet, err := gocidr.SubnetBig(network, int(numbers[0].Int64()), numbers[1])
	return cty.StringVal(subnet.String()), err
}, cty.Number, cty.Number)

var cidrSubnetsFunc = wrap(cidr.SubnetsFunc, func(args []cty.Value) (cty.Value, error) {
	_, network, err := netutils.ParseCIDRSloppy(args[0].AsString())
	if err != nil {
		return cty.NilVal, err
	}
	return cidr.Subnets(cty.StringVal(network.String()), args[1:]...)
})
