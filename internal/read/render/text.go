package render

import (
	"bytes"
	"compress/gzip"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"hash"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/hashicorp/go-cty-funcs/crypto"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
)

// encoder turns the bytes of a string or of a file into a function's result.
type encoder func(content []byte) (string, error)

func (encode encoder) value(content []byte) (cty.Value, error) {
	text, err := encode(content)
	return cty.StringVal(text), err
}

func textFunc(encode encoder) function.Function {
	return define(func(args []cty.Value) (cty.Value, error) {
		return encode.value([]byte(args[0].AsString()))
	}, cty.String)
}

func predicateFunc(test func(text, part string) bool) function.Function {
	return define(func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(test(args[0].AsString(), args[1].AsString())), nil
	}, cty.String, cty.String)
}

func digest(newHash func() hash.Hash, spell func([]byte) string) encoder {
	return func(content []byte) (string, error) {
		sum := newHash()
		sum.Write(content)
		return spell(sum.Sum(nil)), nil
	}
}

func validText(content []byte) (string, error) {
	if !utf8.Valid(content) {
		return "", errors.New("not UTF-8")
	}
	return string(content), nil
}

func base64Encode(content []byte) (string, error) {
	return base64.StdEncoding.EncodeToString(content), nil
}

// base64Decode stands in for the library's, which logs a result that is not text.
func base64Decode(encoded []byte) (string, error) {
	content, err := base64.StdEncoding.DecodeString(string(encoded))
	if err != nil {
		return "", err
	}
	return validText(content)
}

func base64Gzip(content []byte) (string, error) {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, err := writer.Write(content)
	// The flush adds a block that Terraform's result has too.
	if err := errors.Join(err, writer.Flush(), writer.Close()); err != nil {
		return "", err
	}
	return base64Encode(compressed.Bytes())
}

// Unlike cty's, it takes /a regular expression/.
var replaceFunc = define(func(args []cty.Value) (cty.Value, error) {
	pattern, opens := strings.CutPrefix(args[1].AsString(), "/")
	if pattern, closes := strings.CutSuffix(pattern, "/"); opens && closes {
		return stdlib.RegexReplace(args[0], cty.StringVal(pattern), args[2])
	}
	return stdlib.Replace(args[0], args[1], args[2])
}, cty.String, cty.String, cty.String)

// Unlike the library's, it takes PKCS #8 and OpenSSH keys too.
var rsaDecryptFunc = define(func(args []cty.Value) (cty.Value, error) {
	parsed, _ := ssh.ParseRawPrivateKey([]byte(args[1].AsString()))
	key, isRSA := parsed.(*rsa.PrivateKey)
	if !isRSA {
		return refuse("rsadecrypt takes an RSA private key in PEM form, without a passphrase.")
	}
	block := &pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}
	return crypto.RsaDecrypt(args[0], cty.StringVal(string(pem.EncodeToMemory(block))))
}, cty.String, cty.String)

var timeCmpFunc = define(func(args []cty.Value) (cty.Value, error) {
	first, firstErr := time.Parse(time.RFC3339, args[0].AsString())
	second, secondErr := time.Parse(time.RFC3339, args[1].AsString())
	return cty.NumberIntVal(int64(first.Compare(second))), errors.Join(firstErr, secondErr)
}, cty.String, cty.String)

var textEncodeBase64Func = charsetFunc(func(text string, charset encoding.Encoding) (string, error) {
	encoded, err := charset.NewEncoder().Bytes([]byte(text))
	return base64.StdEncoding.EncodeToString(encoded), err
})

var textDecodeBase64Func = charsetFunc(func(text string, charset encoding.Encoding) (string, error) {
	encoded, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return "", err
	}
	decoded, err := charset.NewDecoder().String(string(encoded))
	if strings.ContainsRune(decoded, utf8.RuneError) {
		return "", errors.New("not valid in that encoding")
	}
	return decoded, err
})

func charsetFunc(recode func(text string, charset encoding.Encoding) (string, error)) function.Function {
	return define(func(args []cty.Value) (cty.Value, error) {
		charset, err := ianaindex.IANA.Encoding(args[1].AsString())
		if err != nil || charset == nil {
			return refuse("The encoding is not a supported IANA name.")
		}
		text, err := recode(args[0].AsString(), charset)
		return cty.StringVal(text), err
	}, cty.String, cty.String)
}
