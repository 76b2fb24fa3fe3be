"""Confluence, Microsoft Graph and Google Drive on loopback. They page, limit rates and let tokens expire."""

import base64
import json
import re
import time
from urllib.parse import urlencode

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from starlette.responses import JSONResponse, RedirectResponse, Response

from tests.conftest import write

SECRET = "s3cret-0123456789"


class Service:
    """Every fifth request meets a rate limit, and a token is good for seven. Paths in `down` answer 503."""

    def __init__(self, host):
        self.url, self.storage = host(self.reply), host(self.download)
        self.count, self.uses, self.tokens, self.down, self.downloads, self.contents = 0, 0, 0, set(), [], {}

    async def reply(self, request):
        if request.method == "POST":
            if not self.accepts(await request.form()):
                return JSONResponse({"error": "invalid_client", "error_description": "Wrong secret."}, 401)
            self.tokens, self.uses = self.tokens + 1, 0
            return JSONResponse({"access_token": f"t{self.tokens}", "expires_in": 3599})
        self.count, self.uses = self.count + 1, self.uses + 1
        if not self.admits(request.headers.get("Authorization")):
            return JSONResponse({"error": {"message": "Not signed in."}}, 401)
        if not self.count % 5:
            return self.limited()
        if any(part in str(request.url) for part in self.down):
            return Response(status_code=503)
        found = self.answer(request.url.path, request.query_params)
        return found if isinstance(found, Response) else JSONResponse(found)

    def admits(self, authorization):
        return authorization == f"Bearer t{self.tokens}" and self.uses <= 7

    def limited(self):
        return Response(status_code=429, headers={"Retry-After": "0"})

    def elsewhere(self, id):
        return RedirectResponse(f"{self.storage}/{id}?signature={SECRET}", 302)

    async def download(self, request):
        self.downloads.append(id := request.url.path[1:])
        refused = "Authorization" in request.headers or self.contents[id] is None
        return Response(status_code=403) if refused else Response(self.contents[id])


class Wiki(Service):
    def __init__(self, host, cloud):
        super().__init__(host)
        self.cloud, self.pages, self.files, self.others = cloud, {}, [], {}
        self.base = self.url + ("/wiki" if cloud else "/confluence")
        self.entry = {
            "confluence": self.base,
            "spaces": "HR",
            "groups": "everyone",
            "token": SECRET,
            "user": "a@example.com" if cloud else None,
        }

    def add(self, id, title, body="Text.", above=(), users=(), groups=(), version=1):
        self.contents[id] = body
        self.pages[id] = {
            "id": id,
            "type": "page",
            "title": title,
            "version": {"number": version, "when": "2024-03-05T09:30:00.000+07:00"},
            "ancestors": [{"id": each} for each in above],
            "restrictions": {"read": self.restriction(users, groups)},
            "_links": {"webui": f"/spaces/HR/pages/{id}"},
        }

    def attach(self, id, page, title, content):
        links = {"webui": f"/pages/{page}", "download": f"/download/attachments/{page}/{id}?version=1"}
        self.files.append(
            {"id": id, "title": title, "container": {"id": page}, "version": {"number": 1}, "_links": links}
        )
        self.contents[id] = content

    def restriction(self, users=(), groups=()):
        return {"restrictions": {"user": {"results": list(users)}, "group": {"results": list(groups)}}}

    def admits(self, authorization):
        basic = base64.b64encode(f"a@example.com:{SECRET}".encode()).decode()
        return authorization == (f"Basic {basic}" if self.cloud else f"Bearer {SECRET}")

    def answer(self, path, query):
        if path.endswith("/content/search"):
            found = self.files if "type=attachment" in query["cql"] else list(self.pages.values())
            found = found if 'space="HR"' in query["cql"] else []
            place = "cursor" if self.cloud else "start"
            start = int(query.get(place, 0))
            more = {"next": f"/rest/api/content/search?{urlencode({**query, place: start + 2})}"}
            expanded = {name.partition(".")[0] for name in query["expand"].split(",")} | {
                "id",
                "type",
                "title",
                "_links",
            }
            results = [{key: item[key] for key in item if key in expanded} for item in found[start : start + 2]]
            return {"results": results, "_links": more if found[start + 2 :] else {}}
        if found := re.search(r"/content/(\w+)/restriction/byOperation/read$", path):
            return self.others.get(found[1]) or Response(status_code=403)
        if found := re.search(
            r"/child/attachment/(\w+)/download$" if self.cloud else r"/download/attachments/\w+/(\w+)", path
        ):
            return self.elsewhere(found[1])
        if self.cloud and re.search(r"/content/\d+$", path):
            return Response(status_code=410)
        if found := re.search(r"/api/v2/(?:page|blogpost)s/(\d+)$" if self.cloud else r"/content/(\d+)$", path):
            if self.cloud and (query["body-format"] != "storage" or self.pages[found[1]]["type"] not in path):
                return Response(status_code=404)
            self.downloads.append(found[1])
            return {"title": self.pages[found[1]]["title"], "body": {"storage": {"value": self.contents[found[1]]}}}
        return Response(status_code=401)


class Graph(Service):
    def __init__(self, host):
        super().__init__(host)
        self.children, self.next_host, self.not_before = {}, self.url, 0
        self.entry = {"sharepoint": "https://bank.sharepoint.com/sites/hr", "groups": "hr", "api_url": self.url}
        self.entry |= {"login_url": self.url, "tenant_id": "t", "client_id": "c", "client_secret": SECRET}

    def accepts(self, form):
        wanted = {"grant_type": "client_credentials", "client_id": "c", "client_secret": SECRET}
        return dict(form) == wanted | {"scope": f"{self.url}/.default"}

    def limited(self):
        """The first time, it must really be waited for."""
        self.not_before = self.not_before or time.monotonic() + 1
        return Response(status_code=429, headers={"Retry-After": str(int(self.not_before > time.monotonic()))})

    def file(self, name, content, tag=1):
        self.contents[name] = content
        return {
            "id": name,
            "name": name,
            "file": {},
            "cTag": f"c:{tag}",
            "lastModifiedDateTime": "2024-03-05T09:30:00Z",
            "webUrl": f"https://bank.sharepoint.com/{name}",
        }

    def answer(self, path, query):
        if time.monotonic() < self.not_before:
            return Response(status_code=400)
        if path == "/v1.0/sites/bank.sharepoint.com:/sites/hr":
            return {"id": "bank.sharepoint.com,1,2"}
        if path == "/v1.0/sites/bank.sharepoint.com,1,2/drives":
            return {"value": [{"id": "d", "name": "Documents"}]}
        id, _, what = path.removeprefix("/v1.0/drives/d/items/").partition("/")
        if what == "content":
            return self.elsewhere(id)
        start, found = int(query.get("$skiptoken", 0)), self.children[id]
        if isinstance(found, int):
            return Response(status_code=found)
        more = {"@odata.nextLink": f"{self.next_host}{path}?$skiptoken={start + 200}"} if found[start + 200 :] else {}
        return {"value": found[start : start + 200], **more}


class Google(Service):
    def __init__(self, host):
        super().__init__(host)
        self.key, self.children, self.incomplete = rsa.generate_private_key(65537, 2048), {}, False
        pem = self.key.private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        account = {"client_email": "desk@example.com", "private_key": pem.decode(), "token_uri": f"{self.url}/token"}
        self.entry = {"drive": "https://drive.google.com/drive/folders/top?usp=sharing", "groups": "everyone"}
        self.entry |= {"credentials": write("account.json", json.dumps(account)), "api_url": self.url}

    def accepts(self, form):
        key = jwt.Key.load(self.key.public_key(), "RS256")
        claims = jwt.decode(form["assertion"], key, audience=f"{self.url}/token")
        return form["grant_type"].endswith("jwt-bearer") and claims["scope"].endswith("/drive.readonly")

    def limited(self):
        return JSONResponse({"error": {"errors": [{"reason": "userRateLimitExceeded"}]}}, 403)

    def file(self, id, name, kind=None, content=b""):
        self.contents[id] = content
        return {
            "id": id,
            "name": name,
            "mimeType": f"application/vnd.google-apps.{kind}" if kind else "text/plain",
            "modifiedTime": "2024-03-05T09:30:00.000Z",
        }

    def answer(self, path, query):
        id, _, export = path.removeprefix("/drive/v3/files").strip("/").partition("/")
        if not id:
            assert "orderBy" not in query
            assert query["supportsAllDrives"] == query["includeItemsFromAllDrives"] == "true"
            found = self.children.get(re.fullmatch(r"'(\w+)' in parents and trashed = false", query["q"])[1], [])
            start = int(query.get("pageToken", 0))
            more = {"nextPageToken": str(start + 2)} if found[start + 2 :] else {}
            return {"files": found[start : start + 2], "incompleteSearch": self.incomplete, **more}
        if not (export or query.get("alt") == "media"):
            return {"id": id} if id in self.children else JSONResponse({"error": {"message": "File not found"}}, 404)
        self.downloads.append(id)
        if self.contents[id] is None:
            return JSONResponse({"error": {"message": "This file is too large to be exported."}}, 403)
        return (
            Response(self.contents[id])
            if bool(export) == self.contents[id].startswith(b"PK")
            else Response(status_code=403)
        )
