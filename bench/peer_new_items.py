"""Ranks items that have no events: peer_new_items.py tfidf|ridge ITEMS.jsonl TRAIN.csv NEW.txt

tfidf scores an item by its likeness to the sum of what a person liked. ridge
regresses each person's likes on the terms of all the old items. Both print the
20 best new items for everyone.
"""
from stopwatch import Stopwatch, read_items

import csv
import sys

import numpy as np
from scipy import linalg, sparse
from sklearn.feature_extraction.text import TfidfVectorizer

RIDGE = 10


def vectors(items):
    words = TfidfVectorizer(stop_words="english").build_analyzer()

    def terms(item):
        return words(item["title"]) + [f"{name}={value}" for name, values in item["attrs"].items() for value in values]

    return TfidfVectorizer(analyzer=terms, sublinear_tf=True, min_df=2, dtype=np.float32).fit_transform(items)


def read_likes(path, rows):
    """Returns the people, and a matrix of their events less any rating below 4."""
    with open(path, newline="") as file:
        liked = [event for event in list(csv.reader(file))[1:] if len(event) == 2 or float(event[2]) >= 4]
    users, user = np.unique([event[0] for event in liked], return_inverse=True)
    cells = user, [rows[event[1]] for event in liked]
    return users, sparse.csr_array((np.ones(len(liked), "f4"), cells), (len(users), len(rows)))


def main(model, items_path, train_path, new_path):
    watch = Stopwatch()
    items = read_items(items_path)
    rows = {item["id"]: n for n, item in enumerate(items)}
    with open(new_path) as file:
        new_ids = file.read().split()
    new = [rows[item] for item in new_ids]
    users, likes = read_likes(train_path, rows)
    x = vectors(items)
    candidates = x[new].T.toarray()
    if model == "ridge":
        old = x[np.setdiff1d(np.arange(len(items)), new)]
        gram = (old.T @ old).toarray()
        gram.flat[:: len(gram) + 1] += RIDGE
        candidates = linalg.cho_solve(linalg.cho_factor(gram, overwrite_a=True), candidates)
    scores = (likes @ x) @ candidates
    top = np.argpartition(scores, -20)[:, -20:]
    lists = np.take_along_axis(top, np.argsort(-np.take_along_axis(scores, top, 1)), 1)
    watch.finish(["user", "item", "place"], ((u, new_ids[n], place) for u, own in zip(users, lists) for place, n in enumerate(own)))


if __name__ == "__main__":
    main(*sys.argv[1:])
