"""The rules that code holds each draft to. A rule is a module with a `check` function, listed in BUILT_IN."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

from deskhand import user_code
from deskhand.checks import actions, addresses, citations, completeness, copies, figures, phones, quotations
from deskhand.checks.base import Check, Draft, Fault
from deskhand.text import clean, clip

BUILT_IN: Sequence[Check] = (
    figures.check,
    addresses.check,
    phones.check,
    citations.check,
    copies.check,
    quotations.check,
    actions.check,
    completeness.check,
)
CHECK_SECONDS = 60
REASON_CHARACTERS = 2000

log = logging.getLogger(__name__)


@dataclass
class Findings:
    faults: list[Fault] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """About the checks that broke. The draft cannot pass, and writing it again would not help."""


async def run_checks(checks: Sequence[Check], draft: Draft) -> Findings:
    findings = Findings()
    for check in checks:
        try:
            async with asyncio.timeout(CHECK_SECONDS):
                found = await user_code.call(check, draft)
            if not isinstance(found, Fault | str | None):
                raise TypeError(f"a check returns a reason, as text, or None; this one returned {found!r:.100}")
        except Exception as error:
            name = user_code.name_of(check)
            log.exception("The check `%s` failed", name)
            findings.errors.append(f"The check `{name}` failed with {type(error).__name__}. The log has the cause.")
        else:
            if found:
                findings.faults.append(
                    Fault(clean(clip(found, REASON_CHARACTERS))) if isinstance(found, str) else found
                )
    return findings
