package text

import "golang.org/x/net/html/atom"

// A role is what an HTML element does to the text in and around it.
type role uint8

const (
	unknown role = iota // not an element
	inline              // nothing
	block               // ends a phrase
	hidden              // is not for reading
)

func roleOf(element atom.Atom) role {
	switch element {
	case atom.Script, atom.Style, atom.Template, atom.Svg:
		return hidden
	case atom.Address, atom.Article, atom.Aside, atom.Audio, atom.Blockquote, atom.Body, atom.Br,
		atom.Button, atom.Canvas, atom.Caption, atom.Center, atom.Col, atom.Colgroup, atom.Datalist,
		atom.Dd, atom.Details, atom.Dialog, atom.Div, atom.Dl, atom.Dt, atom.Embed, atom.Fieldset,
		atom.Figcaption, atom.Figure, atom.Footer, atom.Form, atom.Frame, atom.Frameset,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Head, atom.Header, atom.Hgroup,
		atom.Hr, atom.Html, atom.Iframe, atom.Input, atom.Legend, atom.Li, atom.Main, atom.Marquee,
		atom.Menu, atom.Nav, atom.Noframes, atom.Noscript, atom.Object, atom.Ol, atom.Optgroup,
		atom.Option, atom.P, atom.Pre, atom.Rt, atom.Section, atom.Select, atom.Summary, atom.Table,
		atom.Tbody, atom.Td, atom.Textarea, atom.Tfoot, atom.Th, atom.Thead, atom.Title, atom.Tr,
		atom.Ul, atom.Video:
		return block
	case atom.A, atom.Abbr, atom.Acronym, atom.Area, atom.B, atom.Base, atom.Bdi, atom.Bdo, atom.Big,
		atom.Blink, atom.Cite, atom.Code, atom.Data, atom.Del, atom.Dfn, atom.Em, atom.Font, atom.I,
		atom.Img, atom.Ins, atom.Kbd, atom.Label, atom.Link, atom.Map, atom.Mark, atom.Meta,
		atom.Meter, atom.Nobr, atom.Output, atom.Param, atom.Picture, atom.Progress, atom.Q, atom.Rp,
		atom.Ruby, atom.S, atom.Samp, atom.Slot, atom.Small, atom.Source, atom.Span, atom.Strike,
		atom.Strong, atom.Sub, atom.Sup, atom.Time, atom.Track, atom.Tt, atom.U, atom.Var, atom.Wbr:
		return inline
	}
	return unknown
}

// isVoid reports whether an element never has an end tag.
func isVoid(element atom.Atom) bool {
	switch element {
	case atom.Area, atom.Base, atom.Br, atom.Col, atom.Embed, atom.Frame, atom.Hr, atom.Img,
		atom.Input, atom.Link, atom.Meta, atom.Param, atom.Source, atom.Track, atom.Wbr:
		return true
	}
	return false
}
