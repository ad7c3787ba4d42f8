//go:build integration

package render

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"golang.org/x/crypto/ssh"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/dev/testkit"
)

// calls has at least one line for each function. One that fails must fail in both.
const calls = `
abs(-1.5)
basename(abspath("a/../b"))
[alltrue([]), alltrue([true, "true"]), alltrue([true, false]), alltrue([null])]
[anytrue([]), anytrue([false, "true"]), anytrue([null, false])]
[base64decode("w6k="), base64encode("é"), base64gzip("text")]
base64decode("/w==")
base64decode("not base64")
[base64sha256("a"), base64sha512("a"), md5("a"), sha1("a"), sha256("a"), sha512("a")]
[basename("a/b.txt"), dirname("a/b.txt"), pathexpand("/a")]
[can(1), can([][0]), try([][0], "fallback")]
[ceil(1.2), floor(-1.2), log(8, 2), pow(2, 10), signum(-3), parseint("ff", 16), max(1, 2), min(1, 2)]
[chomp("a\r\n"), indent(2, "a\nb"), lower("É"), upper("é"), title("a b"), strrev("abé"), substr("héllo", 1, -1)]
[chunklist([1, 2, 3], 2), compact(["a", "", null]), concat([1], ["a"]), distinct([1, 1, 2]), flatten([[1], [[2]]]), reverse([1, 2])]
[cidrhost("10.0.0.0/24", -2), cidrnetmask("10.0.0.0/12"), cidrsubnet("fd00::/56", 8, 2), cidrsubnets("10.0.0.0/16", 4, 8)]
[cidrhost("010.001.0.0/16", 1), cidrnetmask("010.0.0.0/08"), cidrsubnet("010.0.0.0/8", 8, 2), cidrsubnets("010.0.0.0/8", 4)]
[cidrsubnet("fd00::/16", 48, 5), cidrsubnet("fd00::/16", 100, 18446744073709551617), cidrhost("fd00::/16", 18446744073709551617), cidrsubnets("fd00::/56", 8)]
cidrnetmask("fd00::/56")
cidrhost("10.0.0.0/24", 256)
cidrhost("10.0.0.0/24", 1.5)
cidrsubnet("10.0.0.0/24", 9, 0)
cidrsubnets("10.0.0.0", 1)
contains(["a", null], null)
contains(["a"], tostring(null))
contains(null, null)
[core::upper("a"), core::try([][0], 1), core::file("data.txt")]
[rsadecrypt(filebase64("sealed"), file("pkcs1.pem")), rsadecrypt(filebase64("sealed"), file("pkcs8.pem")), rsadecrypt(filebase64("sealed"), file("openssh.pem"))]
[coalesce("", "b"), coalesce(null, 1, "a"), coalesce(false, true), coalesce([], [1]), coalescelist([], [1])]
coalesce("", null)
[contains([1], 1), contains(toset(["a"]), "b"), element(["a", "b"], 3), element(["a", "b"], -1), slice([1, 2, 3], 1, 2), sort(["b", "a"])]
[csvdecode("a,b\n1,2"), jsondecode("{\"a\":[1,null]}"), jsonencode({ a = "<é>" }), yamldecode("a: [yes, 1.10]"), yamlencode({ a = ["x\ny", 1] })]
[endswith("ab", "b"), startswith("ab", "b"), strcontains("abc", "b")]
[ephemeralasnull("a"), issensitive(sensitive("a")), issensitive("a"), nonsensitive(sensitive("a"))]
[file("data.txt"), filebase64("data.txt"), filebase64sha256("data.txt"), filebase64sha512("data.txt"), filemd5("data.txt")]
[filesha1("data.txt"), filesha256("data.txt"), filesha512("data.txt"), fileexists("data.txt"), fileexists("missing"), fileset(".", "**/*.txt")]
file("missing")
[format("%05.1f %q %v", 1.25, "a", [1]), formatlist("%s=%d", ["a", "b"], 1), formatdate("DD MMM YYYY", "2024-01-02T03:04:05Z")]
[index(["a", "b"], "b"), index(tolist([1, 2]), 2)]
index(["a"], "b")
index({ a = 1 }, 1)
[join(",", ["a"], ["b"]), split(",", "a,,b"), split(",", ""), trim("?a?", "?"), trimprefix("ab", "a"), trimsuffix("ab", "b"), trimspace(" a\n")]
[keys({ b = 1, a = 2 }), values({ b = 1, a = 2 }), merge({ a = 1 }, null, { b = "c" }), zipmap(["a"], [1]), transpose({ a = ["1", "2"], b = ["2"] })]
[length("héllo"), length("e\u0301👾"), length([1]), length({ a = 1, b = "c" }), length(toset([1, 1]))]
length(1)
length(null)
[lookup({ a = 1 }, "a"), lookup({ a = 1 }, "b", "c"), lookup({ a = 1 }, "b", null), lookup(tomap({ a = "x" }), "b", 2), lookup({ a = null }, "a", 1)]
lookup({ a = 1 }, "b")
lookup([1], "0", 1)
[matchkeys(["a", "b", "c"], [1, 2, 1], [1]), matchkeys([], [], [1])]
matchkeys(["a"], [], [1])
[one([]), one(["a"]), one(toset([1, 1]))]
one([1, 2])
[range(3), range(1, 2, 0.5), sum([1, 2.5, "3"]), sum(toset([1, 2]))]
sum([])
[regex("(?P<n>\\d+)", "a12"), regexall("\\d", "1a2")]
[replace("a.b", ".", "-"), replace("a1b22", "/(\\d+)/", "<$1>"), replace("a/b", "/", "-"), replace("ab", "", "-")]
rsadecrypt("YQ==", "not a key")
[setintersection([1, 2], [2]), setproduct(["a"], [1, 2]), setsubtract([1, 2], [2]), setunion([1], [2])]
[textencodebase64("é", "UTF-16LE"), textdecodebase64("6Q==", "ISO-8859-1")]
textencodebase64("a", "no-such-encoding")
[timeadd("2024-01-02T03:04:05Z", "-90m"), timecmp("2024-01-02T01:00:00Z", "2024-01-02T02:00:00+01:00"), timecmp("2024-01-02T01:00:00Z", "2025-01-02T01:00:00Z")]
[tobool("true"), tolist([1, "a"]), tomap({ a = 1, b = "c" }), tonumber("1.50"), toset(["b", "a"]), tostring(1e3), tostring(null)]
tonumber("a")
[urlencode("a b/é"), uuidv5("dns", "example.com"), uuidv5("6ba7b811-9dad-11d1-80b4-00c04fd430c8", "a")]
`

// We refuse the first four, and Terraform refuses the others inside a template.
var notComparable = []string{"bcrypt", "plantimestamp", "timestamp", "uuid", "convert", "templatefile", "templatestring"}

// sealedText is an encrypted text, and its key in each form.
func sealedText(t *testing.T) testkit.Files {
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	testkit.Must(t, err)
	sealed, sealErr := rsa.EncryptPKCS1v15(rand.Reader, &key.PublicKey, []byte("text")) //nolint:staticcheck // It is what rsadecrypt takes.
	pkcs8, pkcs8Err := x509.MarshalPKCS8PrivateKey(key)
	openSSH, openSSHErr := ssh.MarshalPrivateKey(key, "")
	testkit.Must(t, errors.Join(sealErr, pkcs8Err, openSSHErr))
	return testkit.Files{
		"sealed":      string(sealed),
		"pkcs1.pem":   string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})),
		"pkcs8.pem":   string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: pkcs8})),
		"openssh.pem": string(pem.EncodeToMemory(openSSH)),
	}
}

func TestFunctionsMatchTemplatefile(t *testing.T) {
	const failure = "(an error)"
	files, expressions := testkit.Files{"data.txt": "é\r\n", "sub/more.txt": ""}, strings.Split(strings.TrimSpace(calls), "\n")
	maps.Copy(files, sealedText(t))
	for i, expression := range expressions {
		files[fmt.Sprint(i)] = "=${jsonencode(" + expression + ")}"
	}
	files["main.tf"] = fmt.Sprintf(`output "results" {
  value     = [for i in range(%d) : try(templatefile(tostring(i), {}), %q)]
  sensitive = true
}`, len(expressions), failure)
	terraform := testbed.Workspace{Terraform: testbed.Terraform{Program: testbed.Current.Path("terraform"), Home: t.TempDir()}, Dir: testkit.Dir(t, files)}
	ask := func(into any, args ...string) {
		output, err := testbed.Output(terraform.Command(t.Context(), args...))
		testkit.Must(t, err)
		testkit.Must(t, json.Unmarshal([]byte(output), into))
	}
	_, err := terraform.Run(t.Context(), "apply", "-auto-approve")
	testkit.Must(t, err)
	var want []string
	ask(&want, "output", "-json", "results")

	t.Chdir(terraform.Dir)
	templates, err := New(cty.EmptyObjectVal)
	testkit.Must(t, err)
	for i, expression := range expressions {
		got, err := templates.Render(t.Context(), Template{Name: "a.tpl", Text: []byte(files[fmt.Sprint(i)])})
		if err != nil {
			got = []byte(failure)
		}
		// A list of calls is there to succeed.
		if string(got) != want[i] || expression[0] == '[' && err != nil {
			t.Errorf("%s\n got %s (%v)\nwant %s", expression, got, err, want[i])
		}
	}

	var metadata struct {
		Functions map[string]json.RawMessage `json:"function_signatures"`
	}
	ask(&metadata, "metadata", "functions", "-json")
	if len(metadata.Functions) == 0 {
		t.Fatal("Terraform lists no function")
	}
	for name := range maps.Keys(metadata.Functions) {
		// The first two only tell people to use tolist and tomap.
		if plain := strings.TrimPrefix(name, "core::"); plain == "list" || plain == "map" {
			continue
		}
		if _, ok := (rendering{}).functions()[name]; !ok {
			t.Errorf("%s is missing", name)
		} else if !strings.HasPrefix(name, "core::") && !regexp.MustCompile(`\b`+name+`\(`).MatchString(calls) && !slices.Contains(notComparable, name) {
			t.Errorf("%s is not compared", name)
		}
	}
}
