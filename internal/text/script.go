package text

import (
	"strings"
	"unicode"
)

// isCommonHan reports whether r is in the main block of Chinese characters,
// which NFKC leaves alone.
func isCommonHan(r rune) bool { return 0x4e00 <= r && r <= 0x9fff }

// isWidePunctuation reports whether r is everyday punctuation of Chinese. Its
// comma ends even a number, since no space would follow it in a list.
func isWidePunctuation(r rune) bool {
	switch r {
	case '，', '。', '、', '：', '；', '！', '？', '（', '）', '“', '”', '《', '》', '「', '」', '【', '】', '—':
		return true
	}
	return false
}

// isCJK reports whether r is a character of Chinese, Japanese or Korean.
func isCJK(r rune) bool {
	const firstJamo = 0x1100
	return r >= firstJamo && (r == 'ー' || r == '〆' ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) && !unicode.IsMark(r))
}

// isUnspaced reports whether r is a letter of another script that has no spaces
// between its words.
func isUnspaced(r rune) bool {
	const firstThai = 0xe00
	return r >= firstThai && unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar) &&
		unicode.IsLetter(r)
}

// isPictograph reports whether r can begin an emoji. Go has no table of them, so
// it goes by blocks, and takes in a few neighbours such as ★ and ✓.
func isPictograph(r rune) bool {
	switch {
	case r < '⌚':
		return false
	case '☀' <= r && r <= '➿':
		return unicode.IsSymbol(r)
	case r <= '⭕':
		return '⏩' <= r && r <= '⏺' || strings.ContainsRune("⌚⌛⌨⏏▶◀⤴⤵⬅⬆⬇⬛⬜⭐⭕", r)
	}
	return 0x1f000 <= r && r <= 0x1faff
}

func isKeycap(cluster string) bool {
	key := cluster[0]
	return (isDigit(key) || key == '#' || key == '*') && cluster[1:] == "\u20e3"
}

// isEmojiGlue reports whether r is has meaning only within an emoji: a joiner, the
// selector of colour, a skin tone, or a tag that spells a region's flag.
func isEmojiGlue(r rune) bool {
	return r == '\u200d' || r == '\ufe0f' || isSkinTone(r) || 0xe0020 <= r && r <= 0xe007f
}

func isSkinTone(r rune) bool { return 0x1f3fb <= r && r <= 0x1f3ff }
