"""Announce approvals and handovers to DESKHAND_APPROVAL_WEBHOOK: at least once each, for as long as they wait."""

import hmac
import logging

import httpx2

from deskhand.config.settings import Settings
from deskhand.jobs.kinds import Job
from deskhand.store import announcements
from deskhand.store.database import Database
from deskhand.store.locks import exclusive

TIMEOUT, FIRST_RETRY, LONGEST_RETRY = 5, 10, 3600

log = logging.getLogger(__name__)


class Webhook:
    def __init__(self, database: Database, team: str, settings: Settings) -> None:
        self._team, self._database, self._settings = team, database, settings
        self.job = Job("webhook", self._owed, self._announce_under_lock, at_once=1, look_seconds=1)

    async def _owed(self) -> list[str]:
        owed = await self._database.read(lambda connection: announcements.owed(connection, self._team))
        return [f"{kind} {id}" for kind, id in owed]

    async def _announce_under_lock(self, key: str) -> float | None:
        """Announce a request. Commands do this too, and share no queue, so a lock keeps two from announcing one."""
        async with exclusive(self._database, "webhook", self._team, wait=True):
            return await self._announce(key)

    async def _announce(self, key: str) -> float | None:
        """Post one request. After a failure, return its age as the wait, so that each wait is twice the last."""
        kind, id = key.split()
        if request := await self._database.read(lambda connection: announcements.find(connection, kind, id)):
            try:
                await self._post(id, f'{{"type":"{kind}.requested","{kind}":{request.body}}}'.encode())
            except httpx2.HTTPError as error:
                log.warning("The %s webhook failed, and will be tried again: %r", kind, error)
                return min(max(FIRST_RETRY, float(request.age)), LONGEST_RETRY)
            await self._database.write(lambda connection: announcements.mark_done(connection, kind, id))
        return None

    async def _post(self, id: str, body: bytes) -> None:
        headers = {"Content-Type": "application/json", "Idempotency-Key": id}
        if secret := self._settings.deskhand_webhook_secret:
            headers["X-Deskhand-Signature"] = f"sha256={hmac.new(secret.encode(), body, 'sha256').hexdigest()}"
        async with httpx2.AsyncClient(timeout=TIMEOUT) as client:
            reply = await client.post(self._settings.deskhand_approval_webhook or "", content=body, headers=headers)
            reply.raise_for_status()
