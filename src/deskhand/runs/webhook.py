"""Announce approvals to DESKHAND_APPROVAL_WEBHOOK: at least once each, for as long as they are open."""

import hmac
import logging
import time
from functools import partial
from typing import Any

import httpx
import sqlalchemy as sa

from deskhand.settings import Settings
from deskhand.store.database import Database
from deskhand.store.runs import approvals

TIMEOUT, FIRST_RETRY = 5, 10

log = logging.getLogger(__name__)


async def announce(database: Database, team: str, settings: Settings) -> None:
    if not (url := settings.deskhand_approval_webhook):
        return
    due = sa.select(approvals).where(approvals.c.team == team, approvals.c.announce_at <= time.time())
    due = due.order_by(approvals.c.announce_at).limit(50)
    if not (rows := await database.read(lambda connection: connection.execute(due).all())):
        return
    async with httpx.AsyncClient(timeout=TIMEOUT) as client:
        for row in rows:
            # Putting off the next try claims this one, and the wait grows with the approval's age.
            retry_at = time.time() + min(max(FIRST_RETRY, time.time() - row.requested_at), 3600)
            if not await database.write(partial(_reschedule, row, row.announce_at, retry_at)):
                continue
            body = f'{{"type":"approval.requested","approval":{row.body}}}'.encode()
            headers = {"Content-Type": "application/json", "Idempotency-Key": row.id}
            if secret := settings.deskhand_webhook_secret:
                headers["X-Deskhand-Signature"] = f"sha256={hmac.new(secret.encode(), body, 'sha256').hexdigest()}"
            try:
                (await client.post(url, content=body, headers=headers)).raise_for_status()
            except httpx.HTTPError as error:
                log.warning("The approval webhook failed, and will be tried again: %r", error)
            else:
                await database.write(partial(_reschedule, row, retry_at, None))


def _reschedule(row: sa.Row[Any], was: float, to: float | None, connection: sa.Connection) -> int:
    unchanged = approvals.update().where(approvals.c.id == row.id, approvals.c.announce_at == was)
    return connection.execute(unchanged, {"announce_at": to}).rowcount
