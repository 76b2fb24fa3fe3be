"""Passages embedded a second by the default embedder, in this checkout and in another.

    python -m benchmarks.embedding FOLDER [--against CHECKOUT] [--passages 192]

FOLDER holds PDF files. A seeded sample of the passages of four of them is embedded in batches of the size that an
ingest uses. The checkouts take turns at each batch, so other load on the machine falls on both alike. CPU time includes
child processes, and is read from /proc, so this needs Linux. Loading the model is not timed.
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

from deskhand import readers
from deskhand.models.embedded.embedder import LocalEmbedder

BATCH = 32


def sample(folder, count):
    chance, files = random.Random(0), sorted(folder.rglob("*.pdf"))
    if not files:
        raise SystemExit(f"{folder} holds no PDF file.")
    chosen = chance.sample(files, min(4, len(files)))
    texts = sorted({piece.text for file in chosen for piece in readers.read(file.name, file.read_bytes()).pieces})
    return chance.sample(texts, min(count, len(texts)))


def cpu_seconds():
    """Return the processor time used by this process and by its running children."""
    ticks = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = path.read_text().rpartition(")")[2].split()
        except OSError:  # The process has ended.
            continue
        if int(fields[1]) == os.getpid():
            ticks += int(fields[11]) + int(fields[12])
    return time.process_time() + ticks / os.sysconf("SC_CLK_TCK")


def work():
    """Embed each line's batch with whichever Deskhand is on the path, and reply with a line."""
    embedder = LocalEmbedder()
    for line in sys.stdin:
        cpu, wall = cpu_seconds(), time.perf_counter()
        vectors = asyncio.run(embedder.embed(json.loads(line)))
        reply = {"wall": time.perf_counter() - wall, "cpu": cpu_seconds() - cpu, "vectors": vectors.tolist()}
        print(json.dumps(reply), flush=True)


def start(checkout):
    command = [sys.executable, "-c", "from benchmarks.embedding import work; work()"]
    environment = os.environ | {"PYTHONPATH": str(checkout.absolute() / "src")}
    return subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(worker, texts):
    print(json.dumps(texts), file=worker.stdin, flush=True)
    return json.loads(worker.stdout.readline())


def main(options):
    if options.against and not (options.against / "src/deskhand").is_dir():
        raise SystemExit(f"{options.against} is not a checkout of Deskhand.")
    texts = sample(options.folder, options.passages)
    checkouts = [Path(), options.against] if options.against else [Path()]
    with ExitStack() as stack:
        workers = [stack.enter_context(start(checkout)) for checkout in checkouts]
        for worker in workers:
            ask(worker, ["Load the model."])
        turns = [[ask(worker, texts[at : at + BATCH]) for worker in workers] for at in range(0, len(texts), BATCH)]
    print(f"{len(texts)} passages of {statistics.mean(map(len, texts)):.0f} characters on average\n")
    print("| Checkout | Passages a second | Passages a CPU second |\n|---|---|---|")
    rates, vectors = [], []
    for checkout, replies in zip(checkouts, zip(*turns, strict=True), strict=True):
        rates.append([len(texts) / sum(reply[clock] for reply in replies) for clock in ("wall", "cpu")])
        vectors.append(np.concatenate([reply["vectors"] for reply in replies]))
        print("| {} | {:.1f} | {:.1f} |".format(checkout, *rates[-1]))
    if options.against:
        print("| Ratio | {:.1f} | {:.1f} |".format(*np.divide(*rates)))
        cosines = np.vecdot(*vectors)
        print(f"\nCosine between a passage's two vectors: mean {cosines.mean():.4f}, least {cosines.min():.4f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="another checkout of Deskhand to compare with")
    parser.add_argument("--passages", type=int, default=192)
    main(parser.parse_args())
