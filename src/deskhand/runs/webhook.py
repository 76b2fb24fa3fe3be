"""Announce approvals and handovers to DESKHAND_APPROVAL_WEBHOOK: at least once each, for as long as they wait."""

import hmac
import logging

import httpx2

from deskhand.config.settings import Settings
from deskhand.jobs.kinds import Job
from deskhand.jobs.runner import Runner
from deskhand.store import announcements, workers
from deskhand.store.database import Connection
from deskhand.store.locks import exclusive

TIMEOUT, FIRST_RETRY, LONGEST_RETRY = 5, 10, 3600

log = logging.getLogger(__name__)


class Webhook:
    def __init__(self, runner: Runner, settings: Settings) -> None:
        self._runner, self._database, self._settings = runner, runner.database, settings
        work = self._announce if runner.serving else self._announce_under_lock
        self.job = Job("webhook", lambda: self._database.read(self._owed), work, at_once=4, look_seconds=1)

    def _owed(self, connection: Connection) -> list[str]:
        """Return the keys to announce. A command leaves them to the team's servers, or both would announce each."""
        team, seconds = self._runner.team, self._settings.deskhand_takeover_seconds
        if not self._runner.serving and workers.is_running(connection, team, seconds, only_servers=True):
            return []
        return [f"{kind} {id}" for kind, id in announcements.owed(connection, team)]

    async def _announce_under_lock(self, key: str) -> float | None:
        """Announce from a command. Commands share no queue, so a lock keeps two from announcing the same request."""
        async with exclusive(self._database, "webhook", self._runner.team, wait=True):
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
