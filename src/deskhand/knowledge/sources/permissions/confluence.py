"""Who may read a page in Confluence: those who pass its space, each restricted ancestor, and its own restriction."""

import asyncio
from collections.abc import Iterable
from urllib.parse import quote

from deskhand.core.errors import ServiceError
from deskhand.core.labels import Readers
from deskhand.knowledge.sharing import NOBODY
from deskhand.knowledge.sources.fetching import Fetcher, Refused, is_final
from deskhand.knowledge.sources.paging import Entry, confluence_list, confluence_people, may_go_on
from deskhand.knowledge.sources.permissions.mirror import Grantee, Mirror

_ACCESS_TYPES = {
    "all-licensed-users": "user",
    "authenticated-users": "user",
    "anonymous-users": "user",
    "all-product-admins": "admin",
}
"""For each of Cloud's classes of people, the groups that are sure to lie within it, by the access that they give."""
_AT_ONCE = 8
"""How many addresses Data Center is asked for at once. Each may take a request, and a group may have thousands."""

_NO_RESTRICTION = "Confluence does not show the restriction of a page or folder. Let the token's account view it."
_NO_GROUP = "Confluence does not list a group's members. Let the token's account view users, or remove a deleted group."
_NO_USER = "Confluence does not describe an account. Let the token's account view user profiles."
_NO_ADDRESS = "An account has no e-mail address, or its profile hides it. Let the token's account see the address."
_NO_PEOPLE = "Confluence cannot list whom this stands for. Give those people access to the space through a group."


class ConfluenceMirror(Mirror):
    """What Cloud and Data Center share. They differ in how they tell of spaces, groups and users."""

    user_key: str
    group_key: str
    """The fields that identify a user and a group."""
    space_needs: str
    """What the operator must do if a space's permissions cannot be read."""

    def __init__(self, fetcher: Fetcher, base: str) -> None:
        super().__init__()
        self._fetcher, self._base = fetcher, base
        self._restrictions: dict[str, Readers] = {}

    async def viewers(self, space: str) -> list[Grantee]:
        """Return the grantees that may view a space."""
        raise NotImplementedError

    async def of_space(self, space: str) -> Readers:
        try:
            viewers = await self.viewers(space)
        except Refused as error:  # Data Center answers 500 to an account that is not an admin.
            if is_final(error) or error.status == 500:
                raise ServiceError(f"{error} {self.space_needs}") from None
            raise
        return (await self.people(viewers),)

    async def of_page(self, page: Entry, pages: dict[str, Entry]) -> Readers:
        """Return a list for each restriction on a page and its ancestors. `pages` are the space's pages, by id."""
        if "ancestors" not in page:
            self.unresolved(page["id"], _NO_RESTRICTION)
            return NOBODY
        ids = [each["id"] for each in (*page["ancestors"], page)]
        for id in ids:
            if id not in self._restrictions:
                self._restrictions[id] = await self._restriction(id, pages.get(id, {}))
        return tuple(people for id in ids for people in self._restrictions[id])

    async def _restriction(self, id: str, listed: Entry) -> Readers:
        known = listed.get("restrictions", {}).get("read", {}).get("restrictions", {})
        named: list[Grantee] = []
        for kind, key in ("user", self.user_key), ("group", self.group_key):
            if "results" in known.get(kind, {}) and not may_go_on(known[kind]):
                entries = known[kind]["results"]
            elif (entries := await self.attempt(self._named(id, kind), id, _NO_RESTRICTION)) is None:
                return NOBODY
            named += [Grantee(kind, entry[key]) if entry.get(key) else Grantee("unknown", id) for entry in entries]
        return (await self.people(named),) if named else ()

    async def _named(self, id: str, kind: str) -> list[Entry]:
        """Return the users or the groups of a restriction that the listing left out or cut short."""
        address = f"{self._base}/rest/api/content/{id}/restriction/byOperation/read"
        found = confluence_people(
            self._fetcher, address, {"expand": f"restrictions.{kind}"}, lambda reply: reply["restrictions"][kind]
        )
        return [entry async for entry in found]

    async def _people_at(self, path: str, **params: str) -> list[Entry]:
        return [entry async for entry in confluence_people(self._fetcher, f"{self._base}/rest/api/{path}", params)]


class CloudMirror(ConfluenceMirror):
    user_key, group_key = "accountId", "id"
    space_needs = "Let the token's account view the space, and give a scoped token read:space:confluence."

    def __init__(self, fetcher: Fetcher, base: str) -> None:
        super().__init__(fetcher, base)
        self._accounts: dict[str, Entry] = {}
        """The accounts that have been looked up, by id. One that Confluence did not describe is empty."""

    async def viewers(self, space: str) -> list[Grantee]:
        """Return those with the permission to view the space, and those with a role that includes it."""
        if not (ids := [one["id"] for one in await self._list("spaces", keys=space) if one["key"] == space]):
            raise ServiceError(f"The space cannot be found. {self.space_needs}")
        viewers = [
            Grantee(one["principal"]["type"].lower(), one["principal"]["id"])
            for one in await self._list(f"spaces/{ids[0]}/permissions")
            if one.get("principal") and (one["operation"]["key"], one["operation"]["targetType"]) == ("read", "space")
        ]
        try:
            assignments = await self._list(f"spaces/{ids[0]}/role-assignments")
            roles = await self._list("space-roles", **{"space-id": ids[0]}) if assignments else []
        except Refused as error:
            if not is_final(error):
                raise
            if error.status != 404:  # A site without roles lacks these calls.
                self.unresolved(
                    space, "A space's roles cannot be read. Give the token read:space.permission:confluence."
                )
            return viewers
        reading = {role["id"] for role in roles if "read/space" in (role.get("spacePermissions") or ())}
        principals = [one["principal"] for one in assignments if one.get("principal") and one["roleId"] in reading]
        return viewers + [Grantee(one["principalType"].lower(), one["principalId"]) for one in principals]

    async def people(self, grantees: Iterable[Grantee]) -> tuple[str, ...]:
        """Look the accounts up in batches first. Only that call says whether an account is active."""
        wanted = list(grantees)
        new = sorted({id for kind, id in wanted if kind == "user"} - self._accounts.keys())
        for start in range(0, len(new), 100):
            ids = new[start : start + 100]
            lookup = self._fetcher.ask("POST", f"{self._base}/api/v2/users-bulk", json={"accountIds": ids})
            self._accounts |= {id: {} for id in ids}
            if found := await self.attempt(lookup, ids[0], _NO_USER):
                self._accounts |= {account["accountId"]: account for account in found["results"]}
                for id in ids:
                    if not self._accounts[id]:
                        self.unresolved(id, _NO_USER)
        return await super().people(wanted)

    async def expand(self, grantee: Grantee) -> Iterable[str]:
        kind, id = grantee
        if kind == "user":
            account = self._accounts[id]
            is_person = account.get("accountStatus") == "active" and account.get("accountType") != "app"
            return self.address(account.get("email"), id, _NO_ADDRESS) if is_person else []
        if kind == "group":
            members = await self.attempt(self._people_at(f"group/{quote(id, safe='')}/membersByGroupId"), id, _NO_GROUP)
            return await self.people(Grantee("user", one["accountId"]) for one in members or () if one.get("accountId"))
        if access := _ACCESS_TYPES.get(id.lower().replace("_", "-")):
            groups = await self.attempt(self._people_at("group", accessType=access), id, _NO_PEOPLE)
            return await self.people(Grantee("group", one["id"]) for one in groups or ())
        return [] if kind == "role" else self.unresolved(id, _NO_PEOPLE)  # A role's holders are among the viewers.

    async def _list(self, path: str, **params: str) -> list[Entry]:
        return [one async for one in confluence_list(self._fetcher, self._base, f"api/v2/{path}", limit=250, **params)]


class DataCenterMirror(ConfluenceMirror):
    user_key, group_key = "userKey", "name"
    space_needs = "Mirroring needs Data Center 9.1 or later, and the token of an admin."

    def __init__(self, fetcher: Fetcher, base: str) -> None:
        super().__init__(fetcher, base)
        self._members: dict[str, Entry] = {}
        """The users that the lists of groups have described, by key."""

    async def viewers(self, space: str) -> list[Grantee]:
        permissions = await self._fetcher.json(f"{self._base}/rest/api/space/{quote(space, safe='')}/permissions")
        subjects = [
            one["subject"]
            for one in permissions
            if (one["operation"]["operationKey"], one["operation"]["targetType"]) == ("read", "space")
        ]
        return [Grantee(one["type"], one.get("userKey") or one.get("name") or one["type"]) for one in subjects]

    async def expand(self, grantee: Grantee) -> Iterable[str]:
        kind, id = grantee
        if kind == "user":
            return await self.attempt(self._address(id), id, _NO_USER) or []
        if kind == "group":  # Confluence lists the members of nested groups too.
            lookup = self._people_at(f"group/{quote(id, safe='')}/member", expand="status")
            members = {one["userKey"]: one for one in await self.attempt(lookup, id, _NO_GROUP) or ()}
            self._members |= members
            users = [Grantee("user", key) for key in members]
            for start in range(0, len(users), _AT_ONCE):
                await asyncio.gather(*(self.people([user]) for user in users[start : start + _AT_ONCE]))
            return await self.people(users)
        return self.unresolved(id, _NO_PEOPLE)

    async def _address(self, key: str) -> list[str]:
        """Return an active user's address. Versions that leave it out of a user give it in the mobile profile."""
        if "status" not in (user := self._members.get(key, {})):
            user = await self._fetcher.json(f"{self._base}/rest/api/user", key=key, expand="status")
        if user.get("status") != "current":
            return [] if "status" in user else self.unresolved(key, _NO_USER)
        if not user.get("email"):
            user = await self._fetcher.json(f"{self._base}/rest/mobile/1.0/profile/{quote(user['username'], safe='')}")
        return self.address(user.get("email"), key, _NO_ADDRESS)
