"""A linear SVM for each person: peer_filter.py lee-liu|zero HISTORY.jsonl JUDGED.csv STREAM.jsonl

It prints the whole stream for everyone, best first, with "deliver" or "drop".
"""
from stopwatch import Stopwatch, read_items

import collections
import csv
import sys

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

FOLDS = 5
EXTRA_PASSES = 10  # keeps a threshold that passes next to nothing from winning by luck


def prose(items):
    return [f"{item['title']} {item['text']}" for item in items]


def vectoriser_for(texts):
    if any("\u4e00" <= letter <= "\u9fff" for letter in texts[0]):  # Chinese has no spaces to split at
        return TfidfVectorizer(sublinear_tf=True, analyzer="char", ngram_range=(1, 2))
    return TfidfVectorizer(sublinear_tf=True, stop_words="english")


class Judgements:
    """One person's examples, over only the terms in them, which makes a fit much cheaper."""

    def __init__(self, history, liked_by_row):
        examples = history[list(liked_by_row)]
        self.terms = np.flatnonzero(examples.getnnz(axis=0))
        self.examples, self.liked = examples[:, self.terms], np.array(list(liked_by_row.values()))

    def fit(self, rows=slice(None)):
        return LinearSVC(class_weight="balanced", random_state=0).fit(self.examples[rows], self.liked[rows])

    def margins(self, svm, by_term):
        return by_term[:, self.terms] @ svm.coef_[0] + svm.intercept_[0]

    def lee_liu_threshold(self, history_by_term):
        """Maximises recall squared over the share of the history that passes, with recall cross-validated.

        Lee and Liu, "Learning with positive and unlabeled examples using weighted logistic regression", 2003.
        """
        folds = min(FOLDS, self.liked.sum())
        fold = np.argsort(np.argsort(self.liked, kind="stable")) % folds
        svms = [self.fit(fold != n) for n in range(folds)]
        weights, biases = np.array([svm.coef_[0] for svm in svms]).T, np.array([svm.intercept_[0] for svm in svms])
        unseen = (self.examples @ weights + biases)[np.arange(len(fold)), fold]
        background = np.sort(history_by_term[:, self.terms] @ weights + biases, axis=None)
        ladder = np.sort(unseen)
        candidates = ladder[:-1] + np.diff(ladder) / 2
        recall = np.mean(unseen[self.liked, None] > candidates, axis=0)
        passes = (background.size - background.searchsorted(candidates)) / folds
        return candidates[np.argmax(recall * recall / (passes + EXTRA_PASSES))]


def main(rule, history_path, judged_path, stream_path):
    watch = Stopwatch()
    past, stream = read_items(history_path), read_items(stream_path)
    rows, people = {item["id"]: n for n, item in enumerate(past)}, collections.defaultdict(dict)
    with open(judged_path, newline="") as file:
        for user, item, rating in list(csv.reader(file))[1:]:
            people[user][rows[item]] = rating == "5"
    texts = prose(past)
    vectoriser = vectoriser_for(texts)
    history = vectoriser.fit_transform(texts)
    history_by_term, stream_by_term = history.tocsc(), vectoriser.transform(prose(stream)).tocsc()
    leads = {}
    for user, liked_by_row in people.items():
        judged = Judgements(history, liked_by_row)
        threshold = judged.lee_liu_threshold(history_by_term) if rule == "lee-liu" else 0
        leads[user] = judged.margins(judged.fit(), stream_by_term) - threshold
    verdicts = (
        (user, stream[n]["id"], "deliver" if lead[n] > 0 else "drop")
        for user, lead in leads.items()
        for n in np.argsort(-lead, kind="stable")
    )
    watch.finish(["user", "item", "verdict"], verdicts)


if __name__ == "__main__":
    main(*sys.argv[1:])
