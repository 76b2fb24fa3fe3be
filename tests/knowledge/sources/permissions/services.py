"""The services on loopback, with their permissions. Each gives only the fields asked for, in pages of two.

A person is a first name, whose address is at corp.example. `publish` adds a document that a group may read, and
`share` gives it to one person in place of that group.
"""

import base64
import re
from datetime import UTC, datetime, timedelta
from urllib.parse import unquote, urlencode

import jwt
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from starlette.responses import JSONResponse, Response

from tests.conftest import write
from tests.knowledge.sources.services import Google, Graph, Wiki

PAST, FUTURE = "2020-01-01T00:00:00.000Z", "2999-01-01T00:00:00Z"


def address(person):
    return f"{person}@corp.example"


def status(code):
    return Response(status_code=code)


class Sharing:
    """Keeps the requests, and answers those whose address has a key of `failing` with its status or its reply."""

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.requests, self.failing, self.groups = [], {}, {}
        self.entry = {key: value for key, value in self.entry.items() if key != "groups"} | {"permissions": "mirror"}

    async def reply(self, request):
        if request.url.path.endswith("/token"):
            token = self.token_for(await request.form(), str(request.url))
            return JSONResponse({"access_token": token, "expires_in": 3599}) if token else status(401)
        self.requests.append(url := unquote(str(request.url)))
        for part, failure in self.failing.items():
            if part in url:
                return failure if isinstance(failure, Response) else status(failure)
        self.headers = request.headers
        self.body = await request.json() if request.method == "POST" else None
        found = self.answer(request.url.path, request.query_params)
        return found if isinstance(found, Response) else JSONResponse(found)

    def asked(self, pattern):
        return sum(bool(re.search(pattern, url)) for url in self.requests)


class SharedGoogle(Sharing, Google):
    """A shared drive, or with `shared_drive=False` a folder in somebody's own drive."""

    def __init__(self, host, shared_drive=True):
        super().__init__(host)
        self.entry["directory_url"] = self.url
        self.shared_drive, self.suspended, self.may_read_groups = shared_drive, [], True
        self.children, self.parents, self.own = {"top": []}, {}, {"top": [self.grant("user", "owner", "organizer")]}
        self.items = {"top": self.file("top", "Top", "folder")}

    def grant(self, type, name="", role="reader", **more):
        who = {"domain": {"domain": name}, "anyone": {}}.get(type, {"emailAddress": address(name)})
        return {"id": f"{type}-{name}", "type": type, "role": role, **who, **more}

    def add(self, name, *grants, parent="top", **fields):
        item = self.file(id := name.partition(".")[0], name, None if "." in name else "folder", b"Bonus.") | fields
        self.items[id], self.parents[id], self.own[id] = item, parent, list(grants)
        self.children.setdefault(parent, []).append(item)

    def publish(self, name, group):
        self.add(f"{name}.txt", self.grant("group", group))

    def share(self, name, person):
        self.own[name] = [self.grant("user", person)]

    def permissions(self, id):
        above = [one for one in self.permissions(self.parents[id]) if "view" not in one] if id != "top" else []
        if self.items[id].get("inheritedPermissionsDisabled"):
            above = [one if one["role"] == "organizer" else one | {"view": "metadata"} for one in above]
        return above + self.own[id]

    def described(self, item, fields):
        permissions = self.permissions(item["id"])
        more = {"permissions": [self.only(one, fields) for one in permissions]}
        if self.shared_drive:
            more = {"driveId": "top", "hasAugmentedPermissions": bool(self.own[item["id"]])}
        return self.only(item | more | {"permissionIds": [one["id"] for one in permissions]}, fields)

    def only(self, found, fields):
        return {key: value for key, value in found.items() if key in re.findall(r"\w+", fields)}

    def page(self, key, found, query):
        start = int(query.get("pageToken", 0))
        more = {"nextPageToken": str(start + 2)} if found[start + 2 :] else {}
        return ({key: found[start : start + 2]} if found else {}) | more

    def members(self, group, derived):
        for member in self.groups[group]:
            if isinstance(member, dict):
                yield member
            elif member in self.groups:
                yield {"type": "GROUP", "email": address(member)}
                yield from self.members(member, derived) if derived else ()
            else:
                state = "SUSPENDED" if member in self.suspended else "ACTIVE"
                yield {"type": "USER", "email": address(member), "status": state}

    def token_for(self, form, url):
        claims = jwt.decode(form["assertion"], jwt.Key.load(self.key.public_key(), "RS256"), audience=url)
        return f"{claims['scope']} as {claims.get('sub')}"

    def answer(self, path, query):
        token = self.headers["Authorization"]
        if path == "/admin/directory/v1/users":
            if "user.readonly" not in token or not token.endswith(address("root")) or not query["customer"]:
                return status(403)
            found = self.suspended if query["query"] == "isSuspended=true" else []
            return self.page("users", [{"primaryEmail": address(one)} for one in found], query)
        if found := re.fullmatch(r"/admin/directory/v1/groups/(\w+)@corp.example/members", path):
            if "group.member.readonly" not in token or not self.may_read_groups or found[1] not in self.groups:
                return status(403)
            assert int(query["maxResults"]) <= 200
            return self.page("members", list(self.members(found[1], query.get("includeDerivedMembership"))), query)
        assert token.endswith("/drive.readonly as None")
        if found := re.fullmatch(r"/drive/v3/files/(\w+)/permissions", path):
            assert query["supportsAllDrives"] == "true" and "nextPageToken" in query["fields"]
            permissions = [self.only(one, query["fields"]) for one in self.permissions(found[1])]
            return self.page("permissions", permissions, query)
        if path == "/drive/v3/files/top":
            return self.described(self.items["top"], query["fields"])
        found = super().answer(path, query)
        if path == "/drive/v3/files":
            assert (query.get("corpora"), query.get("driveId")) == (
                ("drive", "top") if self.shared_drive else (None, None)
            )
            found["files"] = [self.described(one, query["fields"]) for one in found["files"]]
        return found


class SharedGraph(Sharing, Graph):
    """A site, with Graph and SharePoint's own API at one address. `scopes` are what the application was granted."""

    def __init__(self, host):
        super().__init__(host)
        self.key, now = rsa.generate_private_key(65537, 2048), datetime.now(UTC)
        name = x509.Name.from_rfc4514_string("CN=test")
        unsigned = x509.CertificateBuilder(name, name, self.key.public_key(), 1, now, now + timedelta(days=1))
        self.certificate, pem = unsigned.sign(self.key, hashes.SHA256()), serialization.Encoding.PEM
        private = self.key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        file = write("app.pem", private + self.certificate.public_bytes(pem))
        self.entry |= {"sharepoint": f"{self.url}/sites/hr", "certificate": file}
        self.scopes = {"Sites.FullControl.All", "User.Read.All", "GroupMember.Read.All"}
        self.children, self.parents, self.own = {"root": []}, {}, {"root": []}
        self.owners, self.site_groups, self.users = {}, {}, {}
        for person in "an", "binh", "chi", "dung", "em":
            self.hire(person)

    def hire(self, person, **more):
        user = {"id": person, "mail": address(person), "userPrincipalName": f"{person}@Login.example"}
        self.users[person] = user | {"accountEnabled": True, "userType": "Member"} | more

    def user(self, person):
        return {"user": {"id": person}, "siteUser": {"loginName": f"i:0#.f|membership|{person}@login.example"}}

    def group(self, id, suffix=""):
        return {"group": {"id": id}, "siteUser": {"loginName": f"c:0o.c|federateddirectoryclaimprovider|{id}{suffix}"}}

    def grant(self, identity, roles=("read",), **more):
        return {"id": str(identity)[:40], "roles": list(roles), "grantedToV2": identity, **more}

    def link(self, scope, *people, **link):
        identities = [self.user(person) for person in people]
        return {"id": scope, "roles": ["read"], "link": {"scope": scope, **link}, "grantedToIdentitiesV2": identities}

    def add(self, name, *grants, parent="root", unique=False):
        id = name.partition(".")[0]
        self.contents[id], self.parents[id] = b"Bonus.", parent
        self.children[parent].append({"id": id, "name": name, "cTag": "1", "file" if "." in name else "folder": {}})
        self.children[id] = []
        if grants or unique:
            self.own[id] = list(grants)

    def publish(self, name, group):
        self.add(f"{name}.txt", self.grant(self.group(group)))

    def share(self, name, person):
        self.own[name] = [self.grant(self.user(person))]

    def token_for(self, form, url):
        if "client_secret" in form:
            return self.accepts(form) and "secret"
        assert form["client_assertion_type"] == "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
        assertion = form["client_assertion"]
        jwt.decode(assertion, jwt.Key.load(self.key.public_key(), "PS256"), audience=url, issuer="c", subject="c")
        thumbprint = base64.urlsafe_b64decode(jwt.get_unverified_header(assertion)["x5t#S256"])
        return thumbprint == self.certificate.fingerprint(hashes.SHA256()) and "certificate"

    def page(self, found, path, query, link="@odata.nextLink"):
        start = int(query.get("$skiptoken", 0))
        more = {link: f"{self.url}{path}?{urlencode({**query, '$skiptoken': start + 2})}"} if found[start + 2 :] else {}
        wanted = query["$select"].split(",") if "$select" in query else None
        found = [{key: one[key] for key in one if not wanted or key in wanted} for one in found[start : start + 2]]
        return {"value": found, **more}

    def members(self, group):
        return [
            one
            for member in self.groups[group]
            for one in (member, *(self.members(member) if member in self.groups else ()))
        ]

    def delta(self):
        """Without the header, every item seems shared. Without full control, only the root does."""
        yield {"id": "01ROOT", "root": {}, "shared": {}, "parentReference": {}}
        for id, parent in self.parents.items():
            is_shared = id in self.own or self.headers.get("Prefer") != "hierarchicalsharing"
            facet = {"shared": {}} if is_shared and "Sites.FullControl.All" in self.scopes else {}
            yield {"id": id, "parentReference": {"id": "01ROOT" if parent == "root" else parent}, **facet}

    def answer(self, path, query):
        def listed(found, scope=None):
            return self.page(list(found), path, query) if not scope or scope in self.scopes else status(403)

        if found := re.fullmatch(r"/sites/hr/_api/web/sitegroups/getbyid\((\d+)\)/users", path):
            is_allowed = self.headers["Authorization"] == "Bearer certificate"
            return self.page(self.site_groups[found[1]], path, query, "odata.nextLink") if is_allowed else status(401)
        if path == "/v1.0/users":
            return listed(self.users.values(), "User.Read.All")
        if found := re.fullmatch(r"/v1.0/groups/(\w+)/(transitiveMembers|owners)", path):
            if found[1] not in self.groups:
                return status(404)
            ids = self.owners[found[1]] if found[2] == "owners" else self.members(found[1])
            return listed(({"id": id} for id in ids), "GroupMember.Read.All")
        if re.fullmatch(r"/v1.0/sites/[^/]+/permissions", path):
            return listed([], "Sites.FullControl.All")
        if path == "/v1.0/drives/d/root/delta":
            return listed(self.delta())
        if found := re.fullmatch(r"/v1.0/drives/d/items/(\w+)/permissions", path):
            id = found[1]
            while id not in self.own:
                id = self.parents[id]
            return listed(self.own[id])
        return super().answer(path.replace("127.0.0.1", "bank.sharepoint.com"), query)


class SharedWiki(Sharing, Wiki):
    """The space HR. `viewers` and `roles` hold pairs of a kind and a name."""

    def __init__(self, host, cloud=True):
        super().__init__(host, cloud)
        self.viewers, self.roles, self.hidden, self.inactive = [("group", "staff")], None, set(), set()
        self.groups["staff"] = ["an", "binh", "chi", "dung"]

    def restriction(self, users=(), groups=()):
        users = [{"accountId" if self.cloud else "userKey": person} for person in users]
        return super().restriction(users, [{"id": one, "name": "?"} if self.cloud else {"name": one} for one in groups])

    def publish(self, name, group):
        self.add(str(len(self.pages) + 1), name, "Bonus.", groups=[group])

    def share(self, name, person):
        [page] = [page for page in self.pages.values() if page["title"] == name]
        page["restrictions"]["read"] = self.restriction([person])

    def by_offset(self, found, query):
        """A full page has no link, and the service's own limit overrides the one asked for."""
        start = int(query.get("start", 0))
        return {"results": found[start : start + 2], "start": start, "limit": 2, "size": len(found[start : start + 2])}

    def by_cursor(self, found, path, query):
        assert int(query["limit"]) <= 250
        start = int(query.get("cursor", 0))
        more = {"next": f"{path}?{urlencode({**query, 'cursor': start + 2})}"} if found[start + 2 :] else {}
        return {"results": found[start : start + 2], "_links": more}

    def cut(self, restriction, query):
        lists = restriction["restrictions"]
        return {"restrictions": {kind: self.by_offset(lists[kind]["results"], query) for kind in lists}}

    def answer(self, path, query):
        if not self.admits(self.headers.get("Authorization")):
            return status(401)
        if found := re.search(r"/content/(\w+)/restriction/byOperation/read$", path):
            known = (
                self.pages[found[1]]["restrictions"]["read"] if found[1] in self.pages else self.others.get(found[1])
            )
            return self.cut(known, query) if known else status(403)
        if (found := (self.as_cloud if self.cloud else self.as_data_center)(path, query)) is not None:
            return found
        found = super().answer(path, query)
        if path.endswith("/search"):
            assert "ancestors.restrictions" not in query["expand"]
            for page in found["results"]:
                if "restrictions" in page:
                    page["restrictions"] = {"read": self.cut(page["restrictions"]["read"], {})}
        return found

    def as_cloud(self, path, query):
        match path.removeprefix("/wiki/").split("/"):
            case ["api", "v2", "spaces"]:
                return self.by_cursor([{"id": "7", "key": "HR"}] * (query["keys"] == "HR"), path, query)
            case ["api", "v2", "spaces", "7", "permissions"]:
                grants = [(*one, "read") for one in self.viewers] + [("user", "em", "export")]
                found = [
                    {"principal": {"type": kind, "id": id}, "operation": {"key": key, "targetType": "space"}}
                    for kind, id, key in grants
                ]
                return self.by_cursor(found, path, query)
            case ["api", "v2", "spaces", "7", "role-assignments"]:
                found = [
                    {"principal": {"principalType": kind, "principalId": id}, "roleId": role}
                    for kind, id, role in self.roles or ()
                ]
                return status(404) if self.roles is None else self.by_cursor(found, path, query)
            case ["api", "v2", "space-roles"]:
                found = [{"id": "viewer", "spacePermissions": ["read/space"]}, {"id": "none", "spacePermissions": []}]
                return self.by_cursor(found, path, query)
            case ["api", "v2", "users-bulk"]:
                assert 0 < len(self.body["accountIds"]) <= 250
                return {"results": [self.account(person) for person in self.body["accountIds"]]}
            case ["rest", "api", "group"]:
                return self.by_offset([{"id": "staff"}] * (query["accessType"] == "user"), query)
            case ["rest", "api", "group", group, "membersByGroupId"]:
                found = [{"accountId": person} for person in self.groups.get(group, ())]
                return self.by_offset(found, query) if group in self.groups else status(404)

    def account(self, person):
        state = "inactive" if person in self.inactive else "active"
        return {"accountId": person, "accountStatus": state, "email": "" if person in self.hidden else address(person)}

    def as_data_center(self, path, query):
        def user(person):
            state = {"status": "deactivated" if person in self.inactive else "current"}
            return {"userKey": person, "username": person.title()} | (state if query.get("expand") == "status" else {})

        match path.removeprefix("/confluence/rest/").split("/"):
            case ["api", "space", "HR", "permissions"]:
                keys = {"user": "userKey", "group": "name"}
                return [
                    {
                        "operation": {"operationKey": key, "targetType": "space"},
                        "subject": {"type": kind} | ({keys[kind]: id} if kind in keys else {}),
                    }
                    for kind, id, key in [(*one, "read") for one in self.viewers] + [("user", "em", "export")]
                ]
            case ["api", "group", group, "member"]:
                return (
                    self.by_offset(list(map(user, self.groups[group])), query) if group in self.groups else status(404)
                )
            case ["api", "user"]:
                return user(query["key"])
            case ["mobile", "1.0", "profile", name]:
                return {} if name.lower() in self.hidden else {"email": address(name.lower())}
