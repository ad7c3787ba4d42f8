package manifest

import (
	"bytes"
	"encoding/json"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// JSON prints a value compactly, with sorted keys, in ASCII. Terraform
// normalises every string to NFC, which would fuse the n of a \n escape with a
// combining mark that follows it and leave invalid JSON.
func JSON(value any) (string, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return "", err
	}

	text := bytes.TrimSpace(encoded.Bytes())
	var ascii strings.Builder
	ascii.Grow(len(text) + 4*(len(text)-utf8.RuneCount(text)))
	for _, r := range string(text) {
		if r < utf8.RuneSelf {
			ascii.WriteByte(byte(r))
			continue
		}
		const digits = "0123456789abcdef"
		var units [2]uint16
		for _, unit := range utf16.AppendRune(units[:0], r) {
			ascii.Write([]byte{'\\', 'u', digits[unit>>12], digits[unit>>8&15], digits[unit>>4&15], digits[unit&15]})
		}
	}
	return ascii.String(), nil
}

// JSONSize is the length of text in JSON's output, without its quotes.
func JSONSize(text string) int {
	const escape = len(`\u0000`)
	size := 0
	for _, r := range text {
		switch {
		case r >= utf8.RuneSelf:
			size += escape * utf16.RuneLen(r)
		case r == '"' || r == '\\' || r == '\b' || r == '\f' || r == '\n' || r == '\r' || r == '\t':
			size += len(`\n`)
		case r < ' ':
			size += escape
		default:
			size++
		}
	}
	return size
}
