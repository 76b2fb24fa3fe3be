"""Measure the share of proofs that are the true reason for their figure, on a sample that a model has labelled.

A label is for one proof: its answer, its figure, and the place or sum that it shows. So a proof that changes has no
label, and `--label` prints it for somebody to judge. A label is true if the place is where the evidence says what
the sentence says with that figure, or if the sum is the working that the answer meant.
"""

import random
from collections import Counter
from hashlib import sha256
from pathlib import Path

from benchmarks.figures import draft_of, share
from deskhand.checks.figures import proofs_of
from deskhand.core.events import Proof

LABELS = Path(__file__).with_name("proofs.tsv")
SAMPLE = {"filings": 110, "RAGTruth": 35, "ViHallu": 35, "MTRAG": 20}
SEED = 2
"""The seed of the labelled sample. After adjusting a rule to fit these labels, change the seed and label again."""


def key_of(answer: str, proof: Proof) -> str:
    return sha256(f"{answer}\n{proof.start} {proof.source} {proof.place} {proof.sum}".encode()).hexdigest()[:10]


def described(case: dict, answer: str, proof: Proof) -> str:
    def marked(text: str, start: int, end: int, before: int) -> str:
        return " ".join(f"{text[max(0, start - before) : start]}⟦{text[start:end]}⟧{text[end : end + 50]}".split())

    reason = proof.sum or marked(case["evidence"][proof.source - 1], *proof.place, 130)
    return f"{key_of(answer, proof)}\t{marked(answer, proof.start, proof.start + len(proof.figure), 110)}\n\t{reason}"


def measure(sets: dict[str, list[dict]], label: bool) -> None:
    """Print the share of true proofs, in a sample of those that show a place or a sum in answers marked right."""
    labels = dict(line.split("\t")[:2] for line in LABELS.read_text(encoding="utf-8").splitlines() if line[0] != "#")
    verdicts, kinds = [], Counter()
    for name, cases in sets.items():
        drafts = [(case, draft_of(case["question"], case["evidence"], case["answer"])) for case in cases]
        every = [(case, draft.text, proof) for case, draft in drafts for proof in proofs_of(draft)]
        kinds.update("a place" if proof.place else "a sum" if proof.sum else proof.kind for _, _, proof in every)
        showing = [(case, text, proof) for case, text, proof in every if proof.place or proof.sum]
        # Each figure has its own random key, so that a change to one proof leaves the rest of the sample as it was.
        showing.sort(key=lambda one: random.Random(f"{SEED} {one[2].start} {one[1]}").random())
        for case, text, proof in showing[: SAMPLE[name]]:
            verdicts.append(labels.get(key_of(text, proof)))
            if label and not verdicts[-1]:
                print(described(case, text, proof))
    print(f"    of {kinds.total():,} proofs: " + ", ".join(f"{kind} {count:,}" for kind, count in kinds.most_common()))
    share(
        f"the true reason (the {verdicts.count(None)} with no label count as false)",
        [one == "true" for one in verdicts],
    )
