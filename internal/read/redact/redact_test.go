package redact

import "testing"

func TestCredentialsInAURLAreHidden(t *testing.T) {
	got := Credentials("'https://me:pass@example.invalid/a?ref=v1&private_token=abc'")
	if want := "'https://example.invalid/a?ref=v1&private_token='"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAValueIsHiddenInEachForm(t *testing.T) {
	var secrets Secrets
	secrets.AddAssignment("key=first\tline\nsecond")
	secrets.Add("ZW5jb2RlZA==")
	secrets.Add("no")
	got := secrets.Hide(`key: "first\tline", second, Zmlyc3QJbGluZQpzZWNvbmQ=, encoded, no`)
	if want := `key: "(hidden)", (hidden), (hidden), (hidden), no`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
