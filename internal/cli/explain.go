package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
)

// partsShown is how many parts a table lists before it sums up the rest.
const partsShown = 12

func (a *app) explainCommand() *cobra.Command {
	var q engine.Query
	cmd := &cobra.Command{
		Use:   "explain USER ITEM",
		Short: "Take an item's score apart, or say why it is not offered",
		Long: `Lists the parts of the score that 'recommend' gives an item. Their amounts add up
to that score. For a visitor, give "" as the user, and --items.`,
		Args: takes(2, 2),
		RunE: a.withStore(treatEmpty, func(ctx context.Context, e *engine.Engine, args []string) error {
			explanation, err := e.Explain(ctx, args[0], args[1], q)
			if err != nil {
				return err
			}
			if explanation.Stranger && explanation.Excluded == "" {
				a.noteStranger(args[0])
			}
			return a.printExplanation(explanation, partsShown)
		}),
	}
	addUsingFlag(cmd, &q.Using, engine.Rankers())
	addAtFlag(cmd, &q.At)
	addWhereFlag(cmd, &q.Where)
	addItemsFlag(cmd, &q.Items)
	return cmd
}

func (a *app) printExplanation(e palate.Explanation, shown int) error {
	if e.Excluded != "" && a.format == jsonFormat {
		p := a.printer("excluded")
		p.row(words(e.Excluded))
		return p.close()
	}
	tell := a.console.notef
	if a.format == tableFormat {
		tell = a.sayf
	}
	if e.Excluded != "" {
		tell("%s is not offered: %s.", e.Title, e.Excluded)
	} else if a.format == tableFormat {
		tell("%s scores %s: %s.", e.Title, number(e.Score).rounded(), e.Reason)
	}

	if a.format != tableFormat {
		return a.printParts(e)
	}
	if len(e.Levels) > 0 {
		p := a.printer("rating", "probability")
		for _, level := range e.Levels {
			p.row(words(fmt.Sprintf("%.3g", level.Rating)), number(level.Probability))
		}
		if err := p.close(); err != nil {
			return err
		}
		a.sayf("")
	}
	p := a.printer("amount", "scorer", "part")
	rest := 0.0
	for n, part := range e.Parts {
		if n < shown {
			p.row(number(part.Amount), words(part.Scorer), words(part.Text))
		} else {
			rest += part.Amount
		}
	}
	if more := len(e.Parts) - shown; more > 0 {
		p.row(number(rest), cell{}, words(fmt.Sprintf("and %d more, each smaller", more)))
	}
	if err := p.close(); err != nil {
		return err
	}
	for _, v := range e.Verdicts {
		a.sayf("")
		a.sayf("%s:", verdictHeading(v))
		eachNode(v.Network, 0, func(n palate.Node, depth int) {
			a.sayf("  %s  %s", number(n.Probability).rounded(), nodeText(n, depth))
		})
	}
	return nil
}

func verdictHeading(v palate.Verdict) string {
	source := fmt.Sprintf("line %d", v.Line)
	if v.Learned {
		source += ", as learned"
	}
	return fmt.Sprintf("Interest %s (%s) delivers above %v", v.Interest, source, v.Threshold)
}

func eachNode(n palate.Node, depth int, visit func(n palate.Node, depth int)) {
	visit(n, depth)
	for _, parent := range n.Parents {
		eachNode(parent, depth+1, visit)
	}
}

func nodeText(n palate.Node, depth int) string {
	text := strings.Repeat("  ", depth) + n.Text
	if n.Strength != 1 {
		text += fmt.Sprintf(" ^%v", n.Strength)
	}
	return text
}

// printParts gives each rating level a row with an amount of 0, so that the column
// still adds up to the score. In JSON, so does each node of an interest.
func (a *app) printParts(e palate.Explanation) error {
	if a.format != jsonFormat {
		e.Verdicts = nil
	}
	columns := []string{"part", "amount", "scorer", "item"}
	if len(e.Levels)+len(e.Verdicts) > 0 {
		columns = append(columns, "rating", "probability")
	}
	if len(e.Verdicts) > 0 {
		columns = append(columns, "interest", "depth", "strength")
	}
	p, none := a.printer(columns...), cell{}
	for _, part := range e.Parts {
		p.row(words(part.Text), number(part.Amount), words(part.Scorer), id(part.Item))
	}
	for _, level := range e.Levels {
		text := fmt.Sprintf("a rating of %.3g has a probability of %.3f", level.Rating, level.Probability)
		p.row(words(text), number(0), words("bayes"), id(""), number(level.Rating), number(level.Probability))
	}
	for _, v := range e.Verdicts {
		eachNode(v.Network, 0, func(n palate.Node, depth int) {
			p.row(words(n.Text), number(0), words("rules"), id(""), none, number(n.Probability), words(v.Interest), count(depth), number(n.Strength))
		})
	}
	return p.close()
}
