package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
)

func (a *app) trainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "train",
		Short: "Tune and fit the models now",
		Long: `Tunes and fits the models now, and saves them beside the store. Other commands do
this by themselves when there is no model, or the store has grown by a tenth.`,
		Args: takes(0, 0),
		RunE: a.withStore(refuse, func(ctx context.Context, e *engine.Engine, _ []string) error {
			training, err := e.Train(ctx)
			if err != nil {
				return err
			}
			if a.format == tableFormat {
				a.tellTraining(training)
				return nil
			}
			p := a.printer("blend", "scorer", "share", "familiar", "rare", "new")
			printWeights(p, "ranking", training.Ranking)
			printWeights(p, "rating", training.Rating)
			return p.close()
		}),
	}
}

func printWeights(p *printer, blend string, weights []palate.Weight) {
	for _, w := range weights {
		trust := make([]cell, 3)
		if t := w.Trust; t != nil {
			trust = []cell{number(t.Familiar), number(t.Rare), number(t.New)}
		}
		p.row(append([]cell{words(blend), words(w.Scorer), number(w.Share)}, trust...)...)
	}
}

func (a *app) tellTraining(t palate.Training) {
	model := fmt.Sprintf("fitted on %d pairs of a person and an item", t.Entries)
	if !t.Tuned {
		model += ", too few to tune on"
	}
	if t.Changed > 0 {
		model += fmt.Sprintf("; %d changed since", t.Changed)
	}
	a.sayf("model    %s", model)
	a.sayf("ranking  %s", cmp.Or(shareList(t.Ranking), "no scorer has anything to go by yet"))
	for _, w := range t.Ranking {
		if t := w.Trust; t != nil {
			a.sayf("trust    in %s: %.2g for familiar items, %.2g for rare ones, %.2g for new ones", w.Scorer, t.Familiar, t.Rare, t.New)
		}
	}
	if len(t.Rating) > 0 {
		a.sayf("rating   %s", shareList(t.Rating))
	}
}

func shareList(weights []palate.Weight) string {
	var shares []string
	for _, w := range weights {
		if w.Share >= 0.005 {
			shares = append(shares, fmt.Sprintf("%s %.0f%%", w.Scorer, 100*w.Share))
		}
	}
	return strings.Join(shares, ", ")
}

func (a *app) evalCommand() *cobra.Command {
	var n int
	cmd := &cobra.Command{
		Use:   "eval",
		Short: "Measure each scorer and the blend on this store, beside popularity",
		Long: `Holds out the latest events, or some by lot if they have no times; tunes and
trains on the rest; and measures the answers against them. It changes nothing.`,
		Args: takes(0, 0),
		RunE: a.withStore(refuse, func(ctx context.Context, e *engine.Engine, _ []string) error {
			result, err := e.Evaluate(ctx, n)
			if err != nil {
				return err
			}
			return a.printEvaluation(result)
		}),
	}
	addLengthFlag(cmd, &n)
	return cmd
}

func (a *app) printEvaluation(result palate.Evaluation) error {
	columns := []string{"model", "ndcg", "precision", "recall", "f1", "coverage", "ndcg_new", "ndcg_short", "rmse"}
	summary := fmt.Sprintf("Lists of %d for %d people", result.N, result.People)
	if result.Ratings > 0 {
		summary += fmt.Sprintf(", and %d ratings", result.Ratings)
	} else if a.format == tableFormat {
		columns = columns[:len(columns)-1]
	}
	a.console.notef("%s, against events that tuning and training never saw.", summary)
	a.console.notef("ndcg_new ranks only items taken as new, for %d people; ndcg_short goes by each person's three latest likes.", result.NewPeople)
	p := a.printer(columns...)
	for _, model := range result.Models {
		lists, rmse := make([]cell, 5), cell{}
		if q := model.Lists; q != nil {
			lists = []cell{number(q.NDCG), number(q.Precision), number(q.Recall), number(q.F1), number(q.Coverage)}
		}
		if model.RMSE != nil {
			rmse = number(*model.RMSE)
		}
		p.row(slices.Concat([]cell{words(model.Model)}, lists, []cell{ndcg(model.New), ndcg(model.Short), rmse})...)
	}
	return p.close()
}

func ndcg(q *palate.ListQuality) cell {
	if q == nil {
		return cell{}
	}
	return number(q.NDCG)
}
