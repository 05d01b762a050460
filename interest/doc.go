// Package interest compiles what people write about their tastes into small
// Bayesian networks, which can be evaluated, explained, fitted to feedback, and
// matched against an item by the million.
//
// # Expressions
//
// [Compile] reads one expression. Its terms ask about an item:
//
//	nasa   "interest rates"   信息过滤   a word or phrase, in any field
//	title:nasa   text:(a OR b)         the same, in one field
//	genre:comedy   actor:"Setsuko Hara" a whole value of an attribute
//	price < 800   published >= 2024    a number or a date
//	about(nasa)                        the word's weight in the item, 0 to 1
//	~rocket                            the word, or one that a [Lexicon] relates to it
//	@content                           another scorer's probability
//
// Nodes combine the probabilities p of their parents, each with a strength c
// that is written ^0.8 and is otherwise 1:
//
//	a OR b                1 − Π(1 − c·p)
//	a AND b, or just a b  Π(1 − c·(1 − p))
//	NOT a, or -a          1 − p
//	sum(a^3, b)           Σ c·p / Σ c
//	atleast(2, a, b, c)   the chance that two or more hold, each with chance c·p
//	when(a, b, c)         b as far as a holds, and otherwise c
//
// Without strengths, OR, AND and NOT are plain Boolean logic. A strength binds
// most tightly, then NOT, then AND, then OR. An item is delivered if its
// probability is above 0.5, or above X if the expression ends in "above X".
//
// # Profiles
//
// [ParseProfile] reads a text of statements, one to a line:
//
//	weight genre 0.9       # how much this attribute matters, 0 to 1
//	like genre:comedy 0.4  # 0 to 0.5
//	dislike genre:horror
//	mute channel:"Shop TV" OR "sponsored post"
//	pattern launches = (nasa OR spacex^0.8) AND NOT astrology
//	interest space = sum($launches^3, about(orbit)) above 0.6
//
// A statement runs on to the next line after an open bracket or an operator, or
// if that line begins with an operator. [Profile.WithInterest] and
// [Profile.Merge] edit the text, and keep its comments and layout.
//
// # Using a network
//
// A network's leaves are its [Input]s. Give [Network.Probability] a value for
// each, from a [Document] or from a catalogue of your own. [Network.Learn] fits
// its numbers to a person's marks, and an [Index] matches many networks at once.
package interest
