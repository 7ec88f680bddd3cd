"""Answers for the Recoll index whose configuration folder is the second argument.

count: prints how many documents have text.
search: reads one JSON query a line, and prints one JSON answer a line.
follow: as search, but opens the index anew for each query, so as to see an indexer's changes.
"""

import json
import sys
import time
from typing import TypedDict

from recoll import recoll


class Answer(TypedDict):
    paths: list[str]
    nanoseconds: int


def count(db: recoll.Db) -> int:
    query = db.query()
    query.execute("dir:/", fetchtext=True)
    # Folders, and files that Recoll cannot read, are in the index by name only.
    return sum(1 for doc in query if doc.text.strip())


def search(db: recoll.Db, text: str, hits: int) -> Answer:
    began = time.perf_counter_ns()
    query = db.query()
    query.execute(text)
    docs = query.fetchmany(hits)
    for doc in docs:
        query.makedocabstract(doc)
    elapsed = time.perf_counter_ns() - began
    return {"paths": [doc.url.removeprefix("file://") for doc in docs], "nanoseconds": elapsed}


def main(mode: str, confdir: str, hits: str) -> None:
    db = recoll.connect(confdir=confdir)
    if mode == "count":
        print(count(db))
        return
    for line in sys.stdin.buffer:
        if mode == "follow":
            db = recoll.connect(confdir=confdir)
        print(json.dumps(search(db, json.loads(line), int(hits))), flush=True)


main(*sys.argv[1:])
