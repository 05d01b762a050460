//go:build linux

package main

// firstTries returns an interest for each of the ten commonest topics of Reuters. A
// language model wrote them before seeing any result. To improve one would spoil the test.
func firstTries() map[string]string {
	return map[string]string{
		"acq":      "acquisition OR merger OR takeover",
		"corn":     "corn OR maize",
		"crude":    "crude OR oil OR opec",
		"earn":     "earnings OR profit OR dividend",
		"grain":    "grain OR wheat OR corn",
		"interest": `"interest rate" OR "discount rate" OR "prime rate"`,
		"money-fx": `currency OR "exchange rate" OR dollar`,
		"ship":     "shipping OR port OR tanker",
		"trade":    "trade OR tariff OR exports",
		"wheat":    "wheat",
	}
}

// developmentTries returns the interests on which the rules for suggestions are chosen:
// twenty further topics, and other words for the ten. A language model wrote these too.
func developmentTries() map[string]string {
	return map[string]string{
		"acq":          "acquire OR buyout OR stake",
		"alum":         "aluminium",
		"bop":          `"balance of payments" OR "current account"`,
		"cocoa":        "cocoa OR chocolate",
		"coffee":       "coffee",
		"copper":       "copper OR mine",
		"corn":         "corn",
		"cpi":          `inflation OR "consumer prices"`,
		"crude":        "petroleum OR barrel",
		"dlr":          "dollar",
		"earn":         "quarter OR results OR loss",
		"gnp":          `gnp OR gdp OR "economic growth"`,
		"gold":         "gold OR bullion",
		"grain":        "cereal OR harvest OR crop",
		"interest":     "rates AND bank",
		"iron-steel":   "steel OR iron",
		"jobs":         "unemployment OR jobs",
		"livestock":    "cattle OR livestock OR pigs",
		"money-fx":     `"foreign exchange" OR intervention`,
		"money-supply": `"money supply"`,
		"nat-gas":      "gas OR pipeline",
		"oilseed":      "oilseed OR soybean",
		"reserves":     "reserves",
		"ship":         "vessel OR freight OR cargo",
		"soybean":      "soybean OR soy",
		"sugar":        "sugar OR cane OR beet",
		"trade":        `"trade deficit" OR protectionism OR gatt`,
		"veg-oil":      `"vegetable oil" OR "palm oil"`,
		"wheat":        "wheat OR flour OR bread",
		"yen":          "yen",
	}
}
