"""Tools that write down each time they run, so that other processes can count."""

import asyncio
from pathlib import Path


def _record(line):
    with Path("ledger").open("a") as ledger:
        print(line, file=ledger)


def ledger():
    return sorted(Path("ledger").read_text().splitlines()) if Path("ledger").exists() else []


async def _hold():
    while Path("hold").exists():
        await asyncio.sleep(0.02)


async def pay(to: str) -> str:
    """Pay someone."""
    _record(f"pay {to}")
    await _hold()
    if to == "nobody":
        raise ValueError("no such account")
    return f"Paid {to}."


def look() -> str:
    """Look at the account."""
    _record("look")
    return "All is well."


async def audit(key: str) -> str:
    """Audit the account, slowly."""
    _record(f"audit {key}")
    await _hold()
    return "Audited."


def team(approve="pay", **more):
    functions = [f"{__file__}:{name}" for name in ("pay", "look", "audit")]
    keys = {"description": "Money.", "functions": functions, "approve": [approve], "bind": {"key": "call.key"}}
    return {"specialists": {"teller": keys | {"read_only": ["look"]}}, **more}
