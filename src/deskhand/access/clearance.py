"""Decide whether a person may read a text today, from the text's label."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from deskhand.access import labelling, reading
from deskhand.config.team import TeamConfig
from deskhand.core.labels import ADMINS, Label
from deskhand.core.user import User
from deskhand.store import answers, documents
from deskhand.store.attachments import ATTACHED
from deskhand.store.database import Connection


@dataclass(frozen=True)
class Clearance:
    """What one person may read today, among the sources that some labels name.

    A source that has been deleted is closed to all but admins, since it may have been deleted or moved to close it.
    """

    user: User
    specialists: frozenset[str]
    versions: dict[str, str]
    """The current version of each document or approved answer that the person may read, by its id."""
    is_asker: bool = True
    """Whether the texts were written for this person, who could therefore read their sources at the time."""

    @classmethod
    def of(
        cls, connection: Connection, team: TeamConfig, user: User, labels: Iterable[Label], deciding_for: str = ""
    ) -> Self:
        """Look up the person's rights. One who is `deciding_for` a specialist's call counts as one of its users."""
        specialists = frozenset([*reading.specialists_for(team, user), deciding_for])
        ids = {id for label in labels for id in label.documents}
        if user.role == "admin" or not ids:
            return cls(user, specialists, {})
        found = documents.listed(connection, ids)
        versions = {
            one.id: labelling.version_of(one.digest)
            for one in found
            if (one.collection in specialists or one.collection.startswith(ATTACHED))
            and reading.in_audience(user, one.audience)
        }
        for answer in answers.among(connection, team.name, ids - {one.id for one in found}):
            if reading.gets_answer(team, user, answer.groups, public=answer.public):
                versions[answer.id] = labelling.version_of(labelling.digest_of(answer.answer))
        return cls(user, specialists, versions)

    def as_onlooker(self) -> Self:
        """Return the clearance for texts that were written for somebody else."""
        return replace(self, is_asker=False)

    def may_read(self, label: Label) -> bool:
        return self.user.role == "admin" or (
            self.may_use_specialists(label) and self.has_groups(label) and not self.closed_documents(label)
        )

    def may_use_specialists(self, label: Label) -> bool:
        return label.specialists <= self.specialists

    def has_groups(self, label: Label) -> bool:
        """Return whether the person has the groups that stand in for unrecorded sources. An asker need be no admin."""
        return label.groups.issubset([*self.user.groups, *([ADMINS] if self.is_asker else [])])

    def closed_documents(self, label: Label) -> frozenset[str]:
        """Return the ids of the label's documents whose text the person may not read."""
        return label.documents.difference(self.versions) | self.replaced_documents(label)

    def replaced_documents(self, label: Label) -> frozenset[str]:
        """Return the restricted documents whose text has since changed. A right to the new text is none to the old."""
        changed = (id for id, version in label.versions if self.versions.get(id) != version)
        return frozenset(() if self.is_asker else changed)
