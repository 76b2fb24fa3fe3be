"""Announce approvals and handovers to DESKHAND_APPROVAL_WEBHOOK: at least once each, for as long as they wait."""

import hmac
import logging
import time
from functools import partial
from typing import Any

import httpx
import sqlalchemy as sa

from deskhand.config.settings import Settings
from deskhand.store.database import Database
from deskhand.store.tables.channels import handovers
from deskhand.store.tables.runs import approvals

TIMEOUT, FIRST_RETRY = 5, 10
ANNOUNCED = {"approval": approvals, "handover": handovers}

log = logging.getLogger(__name__)


async def announce(database: Database, team: str, settings: Settings) -> None:
    for kind, table in ANNOUNCED.items():
        for row in await database.read(partial(_due, table, team)):
            # Putting off the next try claims this one, and the wait grows with the request's age.
            retry_at = time.time() + min(max(FIRST_RETRY, time.time() - row.requested_at), 3600)
            claimed = await database.write(partial(_reschedule, table, row.id, row.announce_at, retry_at))
            if claimed and await _post(settings, kind, row):
                await database.write(partial(_reschedule, table, row.id, retry_at, None))


async def _post(settings: Settings, kind: str, row: Any) -> bool:
    body = f'{{"type":"{kind}.requested","{kind}":{row.body}}}'.encode()
    headers = {"Content-Type": "application/json", "Idempotency-Key": row.id}
    if secret := settings.deskhand_webhook_secret:
        headers["X-Deskhand-Signature"] = f"sha256={hmac.new(secret.encode(), body, 'sha256').hexdigest()}"
    try:
        async with httpx.AsyncClient(timeout=TIMEOUT) as client:
            reply = await client.post(settings.deskhand_approval_webhook or "", content=body, headers=headers)
            reply.raise_for_status()
    except httpx.HTTPError as error:
        log.warning("The %s webhook failed, and will be tried again: %r", kind, error)
        return False
    return True


def _due(table: sa.Table, team: str, connection: sa.Connection) -> list[Any]:
    due = sa.select(table).where(table.c.team == team, table.c.announce_at <= time.time())
    return list(connection.execute(due.order_by(table.c.announce_at).limit(50)))


def _reschedule(table: sa.Table, id: str, was: float, to: float | None, connection: sa.Connection) -> int:
    unchanged = table.update().where(table.c.id == id, table.c.announce_at == was)
    return connection.execute(unchanged, {"announce_at": to}).rowcount
