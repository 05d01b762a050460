"""SQLite's FTS5, in memory: peer_search.py ITEMS.jsonl SEARCHES.txt

It prints the 10 best items that have any word of each line. Only the searches are timed.
"""
from stopwatch import Stopwatch, read_items

import sqlite3
import sys

# A title's words count three times: the searches come from titles, and equal weights would be a soft peer.
SEARCH = "SELECT rowid FROM items WHERE items MATCH ? ORDER BY bm25(items, 3, 1) LIMIT 10"


def main(items_path, searches_path):
    items, db = read_items(items_path), sqlite3.connect(":memory:")
    with db:
        db.execute("CREATE VIRTUAL TABLE items USING fts5(title, text, tokenize=porter)")
        db.executemany("INSERT INTO items(rowid, title, text) VALUES (?, ?, ?)", ((n, it["title"], it["text"]) for n, it in enumerate(items)))
        db.execute("INSERT INTO items(items) VALUES ('optimize')")
    with open(searches_path, encoding="utf-8") as lines:
        searches = [" OR ".join(f'"{word}"' for word in line.split()) for line in lines]
    watch = Stopwatch()
    found = [db.execute(SEARCH, [search]).fetchall() for search in searches]
    watch.finish(["search", "item"], ((n, items[row]["id"]) for n, rows in enumerate(found) for (row,) in rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
