package feature

// A mention is a token of an item, or the value of one of its attributes: a
// spelling, a place and some flags. An item's mentions, in order, are its wording.
type mention uint32

const (
	opens  mention = 1 << iota // it is the first of its field
	paired                     // it makes a pair with the mention before
	stop                       // it is a stop word

	placeShift    = 3
	spellingShift = 6
)

func newMention(spelling int32, where place) mention {
	return mention(spelling)<<spellingShift | mention(where)<<placeShift
}

func (m mention) spelling() int32      { return int32(m >> spellingShift) }
func (m mention) place() place         { return place(m >> placeShift & 7) }
func (m mention) is(flag mention) bool { return m&flag != 0 }

func (m mention) at(where place) mention { return m&^(7<<placeShift) | mention(where)<<placeShift }

// A place is where a mention stands in an item.
type place uint8

const (
	inText place = iota
	inTitle
	inValue // a word of a value, which the value itself speaks for
	inLongValue
	asValue
	asLongValue // whose words speak for it
)

// times returns how many times a feature counts for standing there.
func (p place) times() float32 {
	return [8]float32{inText: 1, inTitle: 3, inValue: 0.5, inLongValue: 1, asValue: 3, asLongValue: 0.1}[p]
}
