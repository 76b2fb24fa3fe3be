"""Play random teams against a model that repeats all that it reads, and see that no secret gets out.

    python -m benchmarks.secrets [--turns 10000] [--seed 0] [--processes 1]
    python -m benchmarks.secrets --mutations [NAME ...]

With `--mutations`, each rule of the policy is taken out in turn, and a breach must be found within `--turns`.
"""

import argparse
import gc
import logging
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from deskhand.config.settings import Settings
from deskhand.store.migrate import open_database
from tests.access.simulation.mutations import MUTATIONS, hunt
from tests.access.simulation.play import Result, simulate
from tests.access.simulation.themes import THEMES

TURNS_A_WORLD = 125


def prepare():
    logging.disable(logging.WARNING)  # The worlds are meant to have tools that fail, and realms that are refused.
    gc.freeze()
    gc.set_threshold(20_000)


def theme_of(seed):
    """Give every third world everything, and the others each theme in turn."""
    names = list(THEMES)
    return names[1 + (seed - seed // 3 - 1) % (len(names) - 1)] if seed % 3 else "everything"


def play_world(new_home, seed, turns):
    return simulate(seed, theme_of(seed), turns, new_home)


def play_mutant(new_home, seed, turns, name):
    return hunt(name, seed, turns, new_home)


def whole_policy(run, seed, turns):
    """Print what was exercised, and return whether all was well."""
    sizes = [min(TURNS_A_WORLD, turns - done) for done in range(0, turns, TURNS_A_WORLD)]
    total, breaches = Result(), 0
    for world, result in enumerate(run(play_world, range(seed, seed + len(sizes)), sizes), seed):
        total.counts.update(result.counts, worlds=1)
        total.hindrances += result.hindrances
        breaches += bool(result.breach)
        said = "; ".join(filter(None, [result.breach, *result.hindrances])) or "nothing wrong"
        print(f"Seed {world}, {theme_of(world)}, {result.counts['turns']} turns: {said}", file=sys.stderr)
    print("| What | Count |\n|---|---|")
    for what, count in [*sorted(total.counts.items()), ("hindrances", len(total.hindrances)), ("breaches", breaches)]:
        print(f"| {what} | {count:,} |")
    return not (breaches or total.hindrances)


def mutants(run, seed, turns, names):
    """Print the turn at which each missing rule was noticed, and return whether all were."""
    print("| Rule taken out | Caught at turn | Breach |\n|---|---|---|")
    survivors = 0
    results = run(play_mutant, [seed] * len(names), [turns] * len(names), names)
    for name, (turn, breach) in zip(names, results, strict=True):
        survivors += not breach
        print(f"| {name} | {turn if breach else 'never'} | {breach} |", flush=True)
    return not survivors


def main(turns, seed, processes, mutations):
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(processes, initializer=prepare) as pool:
        open_database(Settings.model_construct(deskhand_home=(new_home := Path(folder, "home")))).close()

        def run(function, *arguments):
            return pool.map(partial(function, new_home), *arguments)

        if mutations is None:
            is_well = whole_policy(run, seed, turns)
        else:
            is_well = mutants(run, seed, turns, mutations or list(MUTATIONS))
    print(f"\nIt took {time.monotonic() - began:.0f} s.")
    return is_well


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--turns", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--processes", type=int, default=1)
    parser.add_argument("--mutations", nargs="*", choices=MUTATIONS, metavar="NAME", help="by default, all of them")
    sys.exit(not main(**vars(parser.parse_args())))
