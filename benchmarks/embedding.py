"""Passages embedded a second by the default embedder, in this checkout and in another.

    python -m benchmarks.embedding FOLDER [--against CHECKOUT] [--batches 12]

FOLDER holds PDF files. Four of them are read, and a seeded sample of their passages is embedded as an ingest does it:
in batches of neighbours, with their headings. The checkouts take turns at each batch, so other load on the machine
falls on both alike. Loading the model is not timed.
"""

import argparse
import asyncio
import json
import os
import random
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from deskhand.knowledge.index.backfill import BATCH
from deskhand.knowledge.index.embedding import Embedding
from deskhand.models.embedded.embedder import LocalEmbedder


def sample(folder, count):
    from deskhand import readers  # The other checkout imports this module too, and may have no such package.

    chance, files = random.Random(0), sorted(folder.rglob("*.pdf"))
    if not files:
        raise SystemExit(f"{folder} holds no PDF file.")
    chosen = chance.sample(files, min(4, len(files)))
    pieces = [piece for file in chosen for piece in readers.read(file.name, file.read_bytes()).pieces]
    batches = [[(one.heading, one.text) for one in pieces[at : at + BATCH]] for at in range(0, len(pieces), BATCH)]
    return chance.sample(batches, min(count, len(batches)))


def work():
    """Embed each line's batch with whichever Deskhand is on the path, and reply with the seconds that it took."""
    embedding = Embedding(LocalEmbedder())
    for line in sys.stdin:
        cpu, wall = time.process_time(), time.perf_counter()
        asyncio.run(embedding.of_passages(json.loads(line)))
        print(json.dumps([time.perf_counter() - wall, time.process_time() - cpu]), flush=True)


def start(checkout):
    command = [sys.executable, "-c", "from benchmarks.embedding import work; work()"]
    environment = os.environ | {"PYTHONPATH": str(checkout.absolute() / "src")}
    return subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(worker, batch):
    print(json.dumps(batch), file=worker.stdin, flush=True)
    return json.loads(worker.stdout.readline())


def main(options):
    if options.against and not (options.against / "src/deskhand").is_dir():
        raise SystemExit(f"{options.against} is not a checkout of Deskhand.")
    batches = sample(options.folder, options.batches)
    checkouts = [Path(), options.against] if options.against else [Path()]
    with ExitStack() as stack:
        workers = [stack.enter_context(start(checkout)) for checkout in checkouts]
        for worker in workers:
            ask(worker, [("", "Load the model.")])
        seconds = np.sum([[ask(worker, batch) for worker in workers] for batch in batches], axis=0)
    texts = [text for batch in batches for _, text in batch]
    print(f"{len(texts)} passages of {statistics.mean(map(len, texts)):.0f} characters on average\n")
    print("| Checkout | Passages a second | Passages a CPU second |\n|---|---|---|")
    for checkout, rates in zip(checkouts, len(texts) / seconds, strict=True):
        print("| {} | {:.1f} | {:.1f} |".format(checkout, *rates))
    if options.against:
        print("| Ratio | {:.2f} | {:.2f} |".format(*seconds[1] / seconds[0]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="another checkout of Deskhand to compare with")
    parser.add_argument("--batches", type=int, default=12)
    main(parser.parse_args())
