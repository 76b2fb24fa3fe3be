"""Who may read a file in SharePoint or OneDrive."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import quote

from deskhand.core.errors import ServiceError
from deskhand.core.labels import Readers
from deskhand.knowledge.sources.fetching import Fetcher, Refused, is_final
from deskhand.knowledge.sources.paging import Entry, microsoft_list
from deskhand.knowledge.sources.permissions.mirror import Grantee, Mirror, has_expired

_CLAIMS = {
    "user": r"i:0#\.f\|membership\|(.+)",
    "owners": r"c:0o\.c\|federateddirectoryclaimprovider\|([\w-]+)_o",
    "members": r"(?:c:0o\.c\|federateddirectoryclaimprovider|c:0t\.c\|tenant)\|([\w-]+)",
    "everyone": r"c:0-\.f\|rolemanager\|spo-grid-all-users/.*()|c:0\(\.s\|true",
    "system": r"sharepoint\\system()",
}
"""The forms of SharePoint's login names, by the kind of grantee. The first group of each is the grantee's id."""

_NO_PERMISSIONS = "Graph does not show an item's permissions. Give the application Sites.FullControl.All."
_NO_GROUP = (
    "Graph does not list a group's members. Give the application GroupMember.Read.All, and Member.Read.Hidden if they "
    "are hidden. A deleted group and a directory role can never be listed."
)
_NO_CERTIFICATE = "SharePoint lists a site's own groups only for an application with a certificate. Set `certificate`."
_NO_SITE_GROUP = "SharePoint does not list a site's group. Give the application SharePoint's Sites.FullControl.All."
_NO_ADDRESS = "No account in Entra ID with an e-mail address matches, as for a deleted user or an open invitation."
_NO_READING = "Limited Access, Restricted View and links that block downloads do not let a person have a file."


@dataclass
class LibraryItem:
    """A file or folder of a document library."""

    drive: str
    id: str
    parent: "LibraryItem | None" = None
    readers: Readers | None = None
    """Its readers, once they have been needed."""


class SharePointMirror(Mirror):
    def __init__(self, graph: Fetcher, api_url: str, site: Fetcher | None, site_url: str) -> None:
        """`site` calls SharePoint's own API. It is None if the application has no certificate, which that API needs."""
        super().__init__()
        self._graph, self._api_url, self._site, self._site_url = graph, api_url, site, site_url
        self._users: dict[str, Entry] = {}
        """The tenant's users, by id and by principal name in lower case."""
        self._inheriting: dict[str, str] = {}
        """The items of the current library that have just their folder's permissions, each with that folder's id."""
        self._sees_inheritance = False
        """Whether the application has full control, without which Graph does not reliably say where sharing differs."""

    async def start(self, site_id: str) -> None:
        """Read the tenant's users, and find out what the application may see."""
        try:
            select = "id,mail,userPrincipalName,accountEnabled,userType"
            for user in await self._list(f"users?$select={select}&$top=999"):
                self._users[user["id"].lower()] = self._users[user["userPrincipalName"].lower()] = user
        except ServiceError as error:
            raise ServiceError(f"{error} Give the application User.Read.All.") if is_final(error) else error from None
        try:  # Only full control may list these.
            await self._list(f"sites/{site_id}/permissions")
            self._sees_inheritance = True
        except ServiceError as error:
            if not is_final(error):
                raise

    async def library(self, drive: str) -> LibraryItem:
        """Return a library's root, having read its permissions and found the items whose permissions differ."""
        root, self._inheriting = LibraryItem(drive, "root"), {}
        try:
            permissions = await self._list(f"drives/{drive}/items/root/permissions")
        except ServiceError as error:
            raise ServiceError(f"{error} {_NO_PERMISSIONS}") if is_final(error) else error from None
        root.readers = await self._granted(permissions)
        if self._sees_inheritance:
            try:
                await self._scan(root)
            except Refused as error:
                if error.status != 410:  # A 410 asks for the scan to be started again.
                    raise
                await self._scan(root)
        return root

    async def readers(self, item: LibraryItem) -> Readers:
        if item.readers is None:
            if item.parent and self._inheriting.get(item.id) == item.parent.id:
                item.readers = await self.readers(item.parent)
            else:
                lookup = self._list(f"drives/{item.drive}/items/{item.id}/permissions")
                item.readers = await self._granted(await self.attempt(lookup, item.id, _NO_PERMISSIONS) or [])
        return item.readers

    async def expand(self, grantee: Grantee) -> Iterable[str]:
        match grantee:
            case "user", id:
                return self._address(id)
            case "members" | "owners" as kind, id:
                path = f"groups/{id}/{'owners' if kind == 'owners' else 'transitiveMembers'}?$select=id&$top=999"
                members = await self.attempt(self._list(path), id, _NO_GROUP) or []
                return [address for one in members if one["id"] in self._users for address in self._address(one["id"])]
            case "everyone", _:
                staff = {user["id"] for user in self._users.values() if user.get("userType") == "Member"}
                return [address for id in staff for address in self._address(id)]
            case "site group", id:
                if not self._site:
                    return self.unresolved(f"site group {id}", _NO_CERTIFICATE)
                lookup = self._site_group(self._site, id)
                return await self.people(await self.attempt(lookup, f"site group {id}", _NO_SITE_GROUP) or [])
            case "system", _:
                return []
            case _:
                return self.unresolved(grantee.id, _NO_ADDRESS)

    async def _scan(self, root: LibraryItem) -> None:
        """Find the items that inherit. In this listing, only the root and those that do not have a `shared` facet."""
        path = f"v1.0/drives/{root.drive}/root/delta?$select=id,parentReference,root,shared,deleted&$top=999"
        inheriting, top = dict[str, str](), None
        async for item in microsoft_list(self._graph, self._api_url, path, Prefer="hierarchicalsharing"):
            if "root" in item:
                top = item
            elif "shared" in item or "deleted" in item:  # An item may be listed again, and its last entry holds.
                inheriting.pop(item["id"], None)
            else:
                inheriting[item["id"]] = item["parentReference"].get("id")
        if top and "shared" in top:  # Otherwise the facet is being withheld, and its absence shows nothing.
            self._inheriting = {id: root.id if parent == top["id"] else parent for id, parent in inheriting.items()}

    async def _granted(self, permissions: Iterable[Entry]) -> Readers:
        grantees: list[Grantee] = []
        for permission in permissions:
            link = permission.get("link") or {}
            if link.get("scope", "users") != "users" or has_expired(permission.get("expirationDateTime")):
                continue
            if link.get("preventsDownload") or not {"read", "write", "owner"} & set(permission.get("roles") or ()):
                self.unresolved(permission["id"], _NO_READING)
                continue
            identities = [permission.get("grantedToV2"), *(permission.get("grantedToIdentitiesV2") or ())]
            for identity in list(filter(None, identities)) or [{}] * (not link):
                grantees.append(_grantee(identity) or Grantee("unknown", permission["id"]))
        return (await self.people(grantees),)

    async def _site_group(self, site: Fetcher, id: str) -> list[Grantee]:
        path = f"_api/web/sitegroups/getbyid({quote(id, safe='')})/users?$select=LoginName,AadObjectId,Expiration"
        members = [member async for member in microsoft_list(site, self._site_url, path)]
        return [
            _claimed(member["LoginName"], (member.get("AadObjectId") or {}).get("NameId"))
            for member in members
            if not has_expired(member.get("Expiration"))
        ]

    def _address(self, id: str) -> list[str]:
        """Return a user's address, or none if the account is disabled. A guest's principal name is not an address."""
        if not (user := self._users.get(id.lower())):
            return self.unresolved(id, _NO_ADDRESS)
        if user.get("accountEnabled") is None:
            return self.unresolved(id, "Graph hides whether an account is enabled. Give the application User.Read.All.")
        name = None if "#ext#" in user["userPrincipalName"].lower() else user["userPrincipalName"]
        return self.address(user.get("mail") or name, id, _NO_ADDRESS) if user["accountEnabled"] else []

    async def _list(self, path: str) -> list[Entry]:
        return [entry async for entry in microsoft_list(self._graph, self._api_url, f"v1.0/{path}")]


def _grantee(identity: Entry) -> Grantee | None:
    """Return whom a permission names. A group is known by its login name alone: its id also stands for its owners."""
    user_id = (identity.get("user") or {}).get("id")
    if group := identity.get("siteGroup"):
        return Grantee("site group", group["id"])
    if login := (identity.get("siteUser") or {}).get("loginName"):
        return _claimed(login, user_id)
    return Grantee("user", user_id) if user_id else None


def _claimed(login: str, user_id: str | None) -> Grantee:
    """Return whom a login name stands for. A user's id is preferred, since a name can pass to somebody else."""
    for kind, pattern in _CLAIMS.items():
        if found := re.fullmatch(pattern, login.lower()):
            return Grantee(kind, user_id if kind == "user" and user_id else found[1] or "")
    return Grantee("user", user_id) if user_id else Grantee("unknown", login)
