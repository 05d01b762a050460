package text

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestPlain(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"entities", "R&amp;D &lt;b&gt; &#233;&#x4e2d; &amp;lt;", "R&D <b> é中 &lt;"},
		{"inline", "<b>in</b>flation", "inflation"},
		{"blocks", "<div><p>one</p><p>two", "one\n\ntwo"},
		{"cells", "<tr><td>a</td><td>b</td></tr>", "a\n\nb\n\n"},
		{"line breaks", "a<br>b<BR>c<br />d", "a\n\nb\n\nc\n\nd"},
		{"capitals", "<B>a</B><P>b", "a\n\nb"},
		{"script", "a<script>if (x<y) f('<p></b>')</script>b", "ab"},
		{"style and template", "<STYLE>p{}</STYLE>a<template><p>x</p></template>b", "ab"},
		{"icon", `a<svg><path d="M0"/><title>x</title></svg>b`, "ab"},
		{"comment", "a<!-- <p>x</p> -->b", "ab"},
		{"whole page", `<!DOCTYPE html><html lang=en><title>A &amp; B</title><meta charset=utf-8>c`, "A & B\n\nc"},
		{"image", `a<img src=x alt="R&amp;D > 1">b`, "a R&D > 1 b"},
		{"markup in an attribute", `<a title="<b>x</b>" href='?a>b'>c</a>`, "c"},
		{"noscript", "<noscript><b>a</b></noscript>", "a\n\n"},
		{"cut short", `<p>a <a href="x">b`, "a b"},
		{"comparison among tags", "<i>x<y</i> and <IBM> <A>", "x<y and <IBM> <A>"},
		{"unclosed tag among tags", "a <b c <i>d</i>", "a <b c d"},
		{"unclosed script among tags", "<p>use <script> here</p>", "use <script> here\n\n"},
		{"huge tag", `<a href="` + strings.Repeat("x", 5000) + `">b</a><script>c</script>d`, "bd"},
	} {
		if got := Plain(c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestPlainTextSurvives(t *testing.T) {
	for _, text := range []string{
		"", "a < b and c > d", "x<y", "a<b and c>d", "if a<b and c=1 or d>2", "<3", "</3", "<", "&",
		"AT&T", "R&D; more", "?a=1&copy=2", "books&notes;", "&;", "&#;",
		"<IBM>", "<A> and <P> rose", "<Acme Corp>", "Marketing Inc <em> bid", "<B and R International Inc.>",
		"vector<int>", "List<Object>", "<ann@example.org>", "<a@example.org>", "<https://example.org>",
		"an unclosed <b something goes on", `<a href="never closed> goes on`, "<!-- never closed", "<?php echo",
		"the <title> of it", "a <script> tag", "a <textarea> too", "line\r\nbreak\x00",
	} {
		if got := Plain(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func FuzzPlain(f *testing.F) {
	f.Add(`<p a='<b>'>x<y &amp; <img alt="z"><script>1</script><!-- c --></p>`)
	f.Fuzz(checkPlain)
}

func checkPlain(t *testing.T, text string) {
	t.Helper()
	got := Plain(text)
	if utf8.ValidString(text) && !utf8.ValidString(got) || !strings.ContainsAny(text, ">;") && got != text {
		t.Fatalf("%q became %q", text, got)
	}
}
