"""Who may read a file in Google Drive."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import quote

from deskhand.core.errors import ServiceError
from deskhand.core.labels import Readers
from deskhand.knowledge.sources.fetching import Fetcher, is_final
from deskhand.knowledge.sources.paging import Entry, google_list
from deskhand.knowledge.sources.permissions.mirror import Grantee, Mirror, has_expired

_PERMISSIONS = "permissions(id,type,role,emailAddress,domain,allowFileDiscovery,expirationTime,deleted,view)"
SHARING_FIELDS = (
    f"{_PERMISSIONS},permissionIds,hasAugmentedPermissions,inheritedPermissionsDisabled,"
    "copyRequiresWriterPermission,downloadRestrictions"
)
"""The fields of a file that `DriveMirror` reads."""
GROUPS_SCOPE = "https://www.googleapis.com/auth/admin.directory.group.member.readonly"
USERS_SCOPE = "https://www.googleapis.com/auth/admin.directory.user.readonly"

_OWNERS = {"owner", "organizer"}
_EDITORS = _OWNERS | {"fileOrganizer", "writer"}
_VIEWERS = _EDITORS | {"commenter", "reader"}

_NOT_AN_EDITOR = "Drive does not show a file's permissions to a viewer. Make the service account an editor of it."
_NO_GROUP = (
    "Google does not list a group's members. Enable the Admin SDK API, and give the service account the Groups Reader "
    f"role, or set `admin` and delegate {GROUPS_SCOPE}. A group of another organisation can never be listed."
)
_NO_ADDRESS = "Google gives no e-mail address, as for a target audience or all of an organisation. Share with a group."
_NO_DOWNLOAD = "A file's downloads are blocked for some who may view it, and Deskhand would give them a copy."


@dataclass
class DriveItem:
    """A file or folder as Drive listed it."""

    fields: Entry
    parent: "DriveItem | None" = None
    permissions: list[Entry] | None = None
    """Its permissions, once they have been needed."""


class DriveMirror(Mirror):
    def __init__(self, google: Fetcher, files: str, directory: Fetcher, directory_url: str) -> None:
        super().__init__()
        self._google, self._files = google, files
        self._directory, self._directory_url = directory, f"{directory_url}/admin/directory/v1"
        self._disabled = set[str]()

    async def start(self, top: DriveItem, *, as_admin: bool) -> None:
        """Read the top folder's permissions and, as an admin, the disabled accounts. Raise if either is refused."""
        try:
            top.permissions = await self._own_permissions(top)
        except ServiceError as error:
            raise ServiceError(f"{error} {_NOT_AN_EDITOR}") if is_final(error) else error from None
        for query in ("isSuspended=true", "isArchived=true") if as_admin else ():
            address = f"{self._directory_url}/users"
            users = google_list(self._directory, address, "users", customer="my_customer", query=query, maxResults=500)
            try:
                self._disabled |= {user["primaryEmail"].lower() async for user in users}
            except ServiceError as error:
                raise ServiceError(f"{error} `admin` needs {GROUPS_SCOPE} and {USERS_SCOPE} delegated.") from None

    async def readers(self, file: DriveItem) -> Readers:
        roles, grantees = _roles_that_may_download(file.fields), []
        for permission in filter(_is_grant, await self._permissions(file)):
            if permission["role"] not in roles:
                self.unresolved(file.fields["id"], _NO_DOWNLOAD)
            elif permission["type"] == "anyone":
                return ()
            else:
                name = permission.get("domain" if permission["type"] == "domain" else "emailAddress")
                grantees.append(Grantee(permission["type"], name or permission["id"]))
        return (await self.people(grantees),)

    async def expand(self, grantee: Grantee) -> Iterable[str]:
        kind, id = grantee
        if kind == "user":
            return [] if id.lower() in self._disabled else self.address(id, id, _NO_ADDRESS)
        if kind == "group":
            return await self.attempt(self._members(id), id, _NO_GROUP) or []
        if kind == "domain" and "." in id and not id.endswith(".audience.googledomains.com"):
            return [f"@{id}"]
        return self.unresolved(id, _NO_ADDRESS)

    async def _permissions(self, item: DriveItem) -> list[Entry]:
        if item.permissions is None:
            if item.parent and _inherits(item.fields, item.parent.fields):
                item.permissions = await self._permissions(item.parent)
            else:
                lookup = self._own_permissions(item)
                item.permissions = await self.attempt(lookup, item.fields["id"], _NOT_AN_EDITOR) or []
        return item.permissions

    async def _own_permissions(self, item: DriveItem) -> list[Entry]:
        """Return an item's permissions. A listing has them, except in a shared drive and for a viewer."""
        if listed := item.fields.get("permissions"):
            return list(listed)
        address, fields = f"{self._files}/{item.fields['id']}/permissions", f"nextPageToken,{_PERMISSIONS}"
        found = google_list(self._google, address, "permissions", fields=fields, pageSize=100, supportsAllDrives="true")
        return [permission async for permission in found]

    async def _members(self, group: str) -> list[str]:
        """Return the addresses of a group's members, with those of the groups inside it."""
        address, people = f"{self._directory_url}/groups/{quote(group, safe='')}/members", []
        members = google_list(self._directory, address, "members", includeDerivedMembership="true", maxResults=200)
        async for member in members:
            if member["type"] != "GROUP" and member.get("status") not in ("SUSPENDED", "ARCHIVED"):
                people += self.address(member.get("email"), group, _NO_ADDRESS)
        return people


def _inherits(item: Entry, folder: Entry) -> bool:
    """Return whether an item of a shared drive has the grants of its folder, and no others."""
    if item.get("hasAugmentedPermissions") is not False or item.get("inheritedPermissionsDisabled"):
        return False
    if folder.get("inheritedPermissionsDisabled") or not ("permissionIds" in item and "permissionIds" in folder):
        return True  # A folder with limited access has more ids: those of the people who see only its name.
    return set(item["permissionIds"]) == set(folder["permissionIds"])


def _is_grant(permission: Entry) -> bool:
    """Return whether a permission lets somebody find a file and read it, and not just follow a link or see a name."""
    if permission.get("deleted") or permission.get("view") or has_expired(permission.get("expirationTime")):
        return False
    is_link = permission["type"] in ("domain", "anyone") and not permission.get("allowFileDiscovery")
    return permission["role"] in _VIEWERS and not is_link


def _roles_that_may_download(file: Entry) -> set[str]:
    blocked = file.get("downloadRestrictions", {}).get("effectiveDownloadRestrictionWithContext", {})
    if blocked.get("restrictedForWriters"):
        return _OWNERS
    return _EDITORS if blocked.get("restrictedForReaders") or file.get("copyRequiresWriterPermission") else _VIEWERS
