package format

import (
	"slices"
	"strings"
	"unicode"

	"github.com/palate/palate"
)

// A field is a part of an event or item that a column can hold.
type field int

const (
	fieldUser field = iota
	fieldItem
	fieldKind
	fieldRating
	fieldValue
	fieldTime
	fieldClock // the time of day, where fieldTime holds only the date
	fieldBasket
	fieldEventID

	fieldItemID
	fieldTitle
	fieldText
	fieldURL
	fieldImage
	fieldPublished
	fieldStarts
	fieldEnds
	fieldDuration
	fieldHidden
	fieldAttrs

	fieldQuery
	fieldName

	fieldCount
)

const (
	itemIDNames = "itemid iid movieid filmid productid prodid bookid articleid trackid songid videoid gameid animeid recipeid " +
		"businessid venueid placeid locationid contentid newsid postid showid appid courseid jokeid docid documentid " +
		"stockcode sku asin isbn tconst itemno itemnumber itemcode productcode traid"
	broadIDNames = "artistid artid albumid parentasin isbn13"
	thingNames   = "product movie film book article track song video game"
)

// usualNames holds the column names of each field, as [simplify] spells them,
// in groups from the surest to the least sure. The first is the field's own name.
var usualNames = [fieldCount][]string{
	fieldUser: {
		"user",
		"userid uid customerid custid clientid reviewerid visitorid memberid personid profileid accountid playerid " +
			"readerid viewerid buyerid shopperid subscriberid customerno customernumber membernumber",
		"customer client reviewer visitor member person username usersha1 reader viewer buyer shopper",
		"sessionid session",
	},
	fieldItem: {
		"item", itemIDNames, broadIDNames, thingNames,
		"itemname productname trackname movietitle booktitle gametitle itemdescription", "artist artistname",
	},
	fieldKind:   {"kind", "event eventtype eventname feedbacktype action actiontype interaction interactiontype behavior behaviortype", "type"},
	fieldRating: {"rating", "ratings bookrating movierating userrating myrating starrating stars overall rate", "score reviewscore"},
	fieldValue:  {"value", quantityNames, "count plays playcount listencount weight seconds watchtime eventvalue"},
	fieldTime: {
		"time",
		"timestamp ts unixtime unixtimestamp unixreviewtime datetime eventtime eventtimestamp",
		"date eventdate invoicedate orderdate purchasedate transactiondate tdat reviewdate ratingdate checkintime " +
			"ratedat viewedat watchedat playedat purchasedat occurredat",
		"createdat created dateadded reviewtime",
	},
	fieldClock:   {"clock"},
	fieldBasket:  {"basket", "basketid invoice invoiceno invoiceid invoicenumber orderid cartid receiptid", "orderno ordernumber", "transactionid"},
	fieldEventID: {"id", "eventid"},

	fieldItemID:    {"id", "item", itemIDNames, broadIDNames, "guid uuid"},
	fieldTitle:     {"title", "movietitle booktitle producttitle itemtitle primarytitle productname itemname headline", "name"},
	fieldText:      {"text", "description productdescription itemdescription", "body content", "overview synopsis plot abstract", "summary"},
	fieldURL:       {"url", "link permalink producturl"},
	fieldImage:     {"image", "imageurl imageurlm imurl imgurl imagelink", "thumbnail poster posterurl"},
	fieldPublished: {"published", "publishedat publisheddate publishdate datepublished publicationdate pubdate"},
	fieldStarts:    {"starts", "startsat starttime startdate"},
	fieldEnds:      {"ends", "endsat endtime enddate expires expiresat"},
	fieldDuration:  {"duration", "durationseconds"},
	fieldHidden:    {"hidden", "ishidden"},
	fieldAttrs:     {"attrs"},

	fieldQuery: {"query", "expression expr rule keywords"},
	fieldName:  {"name", "interestname label"},
}

func (f field) String() string { return usualNames[f][0] }

// fit returns how well a simplified name fits the field: 0 for not at all.
func (f field) fit(name string) int {
	for i, group := range usualNames[f] {
		if hasWord(group, name) {
			return len(usualNames[f]) - i
		}
	}
	// As in "Rating (1-5)" and "Stars out of 10".
	if f == fieldRating && hasWord("rating stars", strings.TrimSuffix(strings.TrimRight(name, "0123456789"), "outof")) {
		return 1
	}
	return 0
}

// namesID reports whether a column with this name holds users or items.
func namesID(name string) bool {
	name = simplify(name)
	return fieldUser.fit(name) > 0 || fieldItemID.fit(name) > 0
}

// hasWord reports whether word is among words, which are parted by spaces.
func hasWord(words, word string) bool {
	return strings.Contains(words, word) && slices.Contains(strings.Fields(words), word)
}

// simplify spells "User ID", "user_id" and "user_id:token" alike.
func simplify(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, withoutType(name))
}

// withoutType drops the type that RecBole adds to the name of a column.
func withoutType(name string) string {
	if bare, suffix, ok := strings.Cut(name, ":"); ok && hasWord("token token_seq float float_seq", suffix) {
		return bare
	}
	return name
}

// A schema lists the fields to look for in a table.
type schema struct {
	fields   []field
	required []field
	unread   []field // may be named in --columns, to no effect
	hasAttrs bool    // other columns become attributes
}

func eventSchema() schema {
	fields := []field{fieldUser, fieldItem, fieldKind, fieldRating, fieldValue, fieldTime, fieldClock, fieldBasket, fieldEventID}
	return schema{fields: fields, required: fields[:2]}
}

func pairSchema() schema {
	events := eventSchema()
	return schema{fields: events.required, required: events.required, unread: events.fields}
}

func itemSchema() schema {
	fields := []field{
		fieldItemID, fieldTitle, fieldText, fieldURL, fieldImage,
		fieldPublished, fieldStarts, fieldEnds, fieldDuration, fieldHidden, fieldAttrs,
	}
	return schema{fields: fields, required: fields[:1], hasAttrs: true}
}

// fieldNamed finds a field by its own name.
func fieldNamed(fields []field, name string) (field, bool) {
	for _, f := range fields {
		if strings.EqualFold(name, f.String()) {
			return f, true
		}
	}
	return 0, false
}

// checkHints refuses a --columns that is wrong for any file.
func (s schema) checkHints(hints []palate.Column) error {
	for i, hint := range hints {
		if _, known := fieldNamed(slices.Concat(s.fields, s.unread), hint.Field); !known && !s.hasAttrs {
			return invalid("--columns names the field %q; the fields are %v", hint.Field, s.fields)
		}
		if slices.ContainsFunc(hints[:i], func(c palate.Column) bool { return strings.EqualFold(c.Field, hint.Field) }) {
			return invalid("--columns names the field %q twice", hint.Field)
		}
	}
	return nil
}

const quantityNames = "quantity qty"
