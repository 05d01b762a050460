package text

import "strings"

// IsStop reports whether a token's text is an English function word, which says
// nothing of a topic. Letter case does not matter, except that "US" is a country.
func IsStop(token string) bool {
	// Accents are kept, since "thé" is tea.
	word := strings.Map(plainRune, Fold(token))
	if head, tail, ok := strings.Cut(word, "'"); ok {
		switch tail {
		case "s", "d", "ll", "m", "re", "ve":
			word = head
		}
	}
	return isFunctionWord(word) && !namesAmerica(token)
}

// isFunctionWord leaves out those that are often nouns too, such as "may" and "mine".
func isFunctionWord(word string) bool {
	switch word {
	case // articles and other determiners
		"a", "an", "the", "this", "that", "these", "those", "all", "another", "any", "both", "each",
		"either", "every", "neither", "no", "other", "some", "such", "more", "most", "much", "many",
		// pronouns
		"i", "me", "my", "myself", "we", "us", "our", "ours", "ourselves", "you", "your", "yours",
		"yourself", "yourselves", "he", "him", "his", "himself", "she", "her", "hers", "herself",
		"it", "its", "itself", "they", "them", "their", "theirs", "themselves",
		"who", "whom", "whose", "which", "what",
		// auxiliaries
		"am", "is", "are", "was", "were", "be", "been", "being", "have", "has", "had", "having",
		"do", "does", "did", "can", "could", "might", "must", "shall", "should", "will", "would",
		"ain't", "isn't", "aren't", "wasn't", "weren't", "haven't", "hasn't", "hadn't", "don't",
		"doesn't", "didn't", "can't", "cannot", "couldn't", "mustn't", "shan't", "shouldn't",
		"won't", "wouldn't",
		// prepositions
		"about", "above", "across", "after", "against", "among", "at", "before", "below", "between",
		"by", "during", "for", "from", "in", "into", "of", "off", "on", "onto", "out", "over", "per",
		"since", "through", "to", "toward", "towards", "under", "until", "upon", "via", "with",
		"within", "without",
		// conjunctions
		"and", "or", "but", "nor", "so", "yet", "if", "as", "than", "because", "although", "though",
		"unless", "whether", "while", "when", "where", "why", "how",
		// adverbs that only point or qualify
		"not", "also", "here", "there", "then", "too", "very":
		return true
	}
	return false
}
