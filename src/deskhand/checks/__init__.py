"""Check a draft answer by code, without a model.

Each rule is a module with a `check` function, listed in `BUILT_IN`. Start with `base.py`, which defines what a rule is
given and returns, and `citations.py`, the shortest rule. `figures/` is by far the largest. The validator, which is a
model, is run by `agents/check.py`. The design is in docs/how-it-works/check.md.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import dataclass, field
from typing import Any, TypeVar

from deskhand.checks import actions, addresses, citations, completeness, copies, figures, phones, quotations
from deskhand.checks.base import Check, Draft, Fault
from deskhand.core import user_code
from deskhand.core.text import clean, clip

T = TypeVar("T")
Rule = Callable[[Draft], Fault | str | None]

BUILT_IN: Sequence[Rule] = (
    figures.check,
    addresses.check,
    phones.check,
    citations.check,
    copies.check,
    quotations.check,
    actions.check,
    completeness.check,
)
FINAL: Sequence[Rule] = (addresses.check, phones.check, citations.check, copies.check)
"""The rules that fail a draft for one sentence, whatever follows that sentence and whatever the validator says."""
CHECK_SECONDS = 60
REASON_CHARACTERS = 2000

_TRACER = ThreadPoolExecutor(1, "deskhand-check")

log = logging.getLogger(__name__)


@dataclass
class Findings:
    """The combined result of running several checks on a draft."""

    faults: list[Fault] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """A message for each check that crashed. The draft then cannot pass, and writing it again would not help."""

    def add(self, found: object) -> None:
        if not isinstance(found, Fault | str | None):
            raise TypeError(f"a check returns a reason, as text, or None; this one returned {found!r:.100}")
        if found:
            self.faults.append(Fault(clean(clip(found, REASON_CHARACTERS))) if isinstance(found, str) else found)

    @contextmanager
    def running(self, check: object) -> Iterator[None]:
        """Log an exception from this check and add it to `errors`, instead of raising it."""
        try:
            yield
        except Exception as error:
            name = user_code.name_of(check)
            log.exception("The check `%s` failed", name)
            self.errors.append(f"The check `{name}` failed with {type(error).__name__}. The log has the cause.")


async def one_at_a_time(work: Callable[..., T], *arguments: Any) -> T:
    """Run `work` on the one thread that is kept for tracing figures, which can take seconds.

    More threads would be no quicker, since they share the GIL, and together they would starve the event loop.
    """
    return await asyncio.wrap_future(_TRACER.submit(copy_context().run, work, *arguments))


def run_rules(rules: Sequence[Rule], draft: Draft) -> Findings:
    """Run built-in rules on the calling thread."""
    findings = Findings()
    for rule in rules:
        with findings.running(rule):
            findings.add(rule(draft))
    return findings


async def run_checks(checks: Sequence[Check], draft: Draft) -> Findings:
    """Run a team's own checks, which may be async. Each gets `CHECK_SECONDS`, since it may hang."""
    findings = Findings()
    for check in checks:
        with findings.running(check):
            async with asyncio.timeout(CHECK_SECONDS):
                findings.add(await user_code.call(check, draft))
    return findings
