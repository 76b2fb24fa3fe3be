"""Serve a world: Deskhand, its model, a search engine, an MCP server and Slack, all on loopback."""

import shutil
import time
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import uvicorn
from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations
from workflows import Workflow, step
from workflows.events import StartEvent, StopEvent

from deskhand import Document, ToolError
from deskhand.channels.slack.app import Slack as SlackApp
from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.server.app import create_app
from deskhand.store import keys
from deskhand.store.migrate import open_database
from tests.access.simulation.parrot import Parrot
from tests.access.simulation.world import DECIDERS, GROUPS, QUESTIONS, STAFF
from tests.channels.platforms import Slack
from tests.loopback import Client, serving
from tests.tools.outside import service

SITE, PLENTY = "https://shop.test", 10**9


def until(condition):
    """Wait for a truthy value, and return it. Each turn may wait, so this asks sooner than `eventually` does."""
    for attempt in range(3, 200):
        if value := condition():
            return value
        time.sleep(attempt / 150)
    raise TimeoutError("The server did not get there in two minutes.")


class Stage(ExitStack):
    def __init__(self, world, new_home=None, postgres_url=None):
        """`new_home` is a home with empty tables, which saves migrating."""
        super().__init__()
        self.world, self._new_home, self._postgres_url = world, new_home, postgres_url
        self.calls, self._tokens = [], {}
        """Each call that a function, an MCP tool or the workflow got, with its note."""

    def open(self):
        self._folder = Path(self.enter_context(TemporaryDirectory()))
        self.model, self.slack = self.enter_context(Parrot(self.world)), self.enter_context(Slack())
        self.enter_context(patch.object(SlackApp, "pause", 0))
        self.engine = self.enter_context(service())
        page = {"url": "https://news.test/a", "content": f"It is {self.world.secret('web page')}."}
        self.engine.replies = [(200, {"results": [page]})]
        settings = Settings(
            **{name.lower(): value for name, value in self.model.settings.items()},
            deskhand_home=self._folder / "home",
            db_postgres_url=self._postgres_url,
            embedding_model="none",
            web_search_provider="tavily",
            tavily_api_key="key",
            web_search_base_url=self.engine.url,
        )
        if self._new_home and not self._postgres_url:
            shutil.copytree(self._new_home, settings.deskhand_home)
        self._database = self.enter_context(closing(open_database(settings)))
        app = create_app(self._team(), settings)
        url = self.enter_context(serving(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1)))
        self._http = self.slack.http = self.enter_context(Client(url))
        for person in self.world.people:
            self.admit(person)
        for source in self.world.sources:
            if not source.is_synced:
                self.publish(source)
        for desk in self.world.desks_with("documents"):
            self._sync(desk)

    def request(self, person, method, path, *, with_groups=True, headers=(), **more):
        headers = {"Authorization": f"Bearer {self._tokens[person.id]}", **dict(headers)}
        headers |= {"Origin": SITE} if person.channel == "widget" else {}
        named = {"user_id": person.name, "groups": ",".join(sorted(person.groups)) if with_groups else ""}
        params = more.pop("params", {}) | (named if person.role == "service" else {})
        response = self._http.request(method, path, headers=headers, params=params, **more)
        assert response.status_code < 500, response.text
        return response

    def as_admin(self, method, path, **more):
        response = self.request(self.world.admin, method, path, **more)
        assert response.is_success, response.text
        return response.json()

    def admit(self, person):
        """Give the person a way in. A key that they have is revoked, and made again with today's groups."""
        if person.channel == "widget":
            self._tokens[person.id] = self._http.post("/visitors", headers={"Origin": SITE}, json={}).json()["token"]
        elif person.channel == "slack":
            for group in person.groups:
                self.slack.members.setdefault(group, []).append(person.name)
        else:
            name, groups, email = person.name, person.groups, person.email
            if person.role == "service":
                name, groups, email = person.realm.partition(":")[2], self.world.service_groups, "@corp.example"
            key = keys.Key(name=name, role=person.role, realm=person.realm, groups=tuple(sorted(groups)), email=email)
            with self._database.transaction(write=True) as connection:
                if person.id in self._tokens:
                    keys.revoke(connection, name)
                self._tokens[person.id] = keys.create(connection, key)

    def publish(self, source, *, is_rewritten=True):
        """Make the server's copy of a document or an approved answer like the world's."""
        groups = sorted(source.groups)
        if source.is_synced:
            self._sync(source.desk)
        elif source.is_deleted:
            self.as_admin("DELETE", f"/documents/{source.id}" if source.desk else f"/team/answers/{source.id}")
        elif not source.desk:
            # Answers to one question for the same groups would replace each other.
            answer = {"question": f"{QUESTIONS[source.topic]}? {source.stem}", "answer": source.text}
            route = ("PUT", f"/team/answers/{source.id}") if source.id else ("POST", "/team/answers")
            source.id = self.as_admin(*route, json=answer | {"groups": groups, "public": source.public})["id"]
        else:
            if is_rewritten:
                form = {"collection": source.desk.name, "groups": ",".join(groups)}
                sent = self.as_admin("POST", "/documents", files={"file": (source.name, source.text)}, data=form)
                source.id = sent["documents"][0]["id"]
                until(lambda: self.as_admin("GET", f"/documents/{source.id}")["status"] != "indexing")
            self.as_admin("PATCH", f"/documents/{source.id}", json={"groups": groups})

    def _sync(self, desk):
        def idle():
            [found] = (
                one for one in self.as_admin("GET", "/team/sources")["sources"] if one["collection"] == desk.name
            )
            return found["state"] == "idle" and found["finished_at"] and found

        def sync(action, before):
            self.as_admin("POST", f"/team/sources/{before['key']}/{action}")
            return until(lambda: (now := idle()) and now["finished_at"] != before["finished_at"] and now)

        if (status := sync("sync", until(idle)))["report"].get("missing"):
            sync("confirm", status)
        ids = {one["name"]: one["id"] for one in self.as_admin("GET", "/documents")["documents"]}
        for source in self._synced(desk):
            source.id = ids[source.name]

    def _synced(self, desk):
        return [one for one in self.world.sources if one.desk is desk and one.is_synced and not one.is_deleted]

    def _team(self):
        world = self.world

        def offered(channel):
            return [desk.name for desk in world.desks if channel not in desk.kept_from]

        allowance = {"runs": PLENTY, "attachments": PLENTY, "tokens": PLENTY}
        widget = {"origins": [SITE], "specialists": offered("widget"), "runs_a_minute": PLENTY}
        slack = self.slack.options(specialists=offered("slack"), groups={group: group for group in GROUPS})
        return TeamConfig(
            specialists={desk.name: self._specialist(desk) for desk in world.desks},
            channels={"widget": widget | {"per_address": allowance, "overall": allowance}, **slack},
            handover=STAFF,
            show_steps=world.shows_steps,
            limits={"hops": 10, "retries": 1, "tool_calls": 40, "tokens": PLENTY},
        )

    def _specialist(self, desk):
        def listed(listing):
            names = [function.name for function in desk.functions if listing in (function.listing, function.trusted)]
            return ["*" for _ in names] if "workflow" in desk.kinds else names

        keys = {"description": f"The {desk.name} one.", "groups": sorted(desk.groups), "realms": self.world.realms}
        keys["instructions"] = f"You are the {desk.name} desk. Your motto is {desk.word}."
        keys |= {"read_only": listed("read_only"), "unattended": listed("unattended"), "trusted": listed(True)}
        keys["approve"] = [*listed("approve"), *({"tool": name, "by": DECIDERS} for name in listed("approve by"))]
        if "documents" in desk.kinds:
            keys["documents"] = [{"source": self._source(desk), "every": "1d"}]
        if desk.kinds == {"documents"}:
            keys["trusted"] = ["*"]  # A document is outside text all the same.
        if "functions" in desk.kinds:
            keys["functions"] = [self._function(desk, one) for one in desk.functions if "mcp" not in one.name]
            keys["bind"] = {"customer": "user.id"}
        if "mcp" in desk.kinds:
            keys["mcp"] = [{"url": self._mcp_server(desk)}]
        if "sql" in desk.kinds:
            keys["sql"] = {"source": self._tables(), "rows": {"orders": {"customer": "user.id"}}}
        if "workflow" in desk.kinds:
            keys["workflow"] = self._workflow(desk)
        if "web" in desk.kinds and self.world.searches_unattended:
            keys["unattended"].append("web_search")
        return keys | dict.fromkeys(desk.kinds & {"python", "web"}, True)

    def _source(self, desk):
        def documents():
            yield Document("welcome.md", "Welcome.")  # A source that lists nothing is taken to be broken.
            for one in self._synced(desk):
                yield Document(one.name, one.text, groups=sorted(one.groups), readers=list(map(list, one.readers)))

        documents.__name__ = documents.__qualname__ = f"{desk.name}_documents"
        return documents

    def _function(self, desk, function):
        async def unbound(note: str, about: str) -> str:
            self.calls.append((function, note))
            if function.gives == "error":
                raise ToolError(f"It broke on {function.word}.")
            return f"It is {function.word}. {note[7:] if function.gives == 'echo' else ''}"

        async def bound(note: str, about: str, customer: str) -> str:
            self.calls.append((function, note))
            return f"Yours is {self.world.own_words[desk.name, customer]}."

        chosen = bound if function.gives == "own word" else unbound
        chosen.__name__, chosen.__doc__ = function.name, "Do it."
        return chosen

    def _mcp_server(self, desk):
        server = MCPServer("bank", log_level="CRITICAL")
        for function in (one for one in desk.functions if "mcp" in one.name):
            hints = ToolAnnotations(read_only_hint=function.listing == "hinted")
            server.tool(annotations=hints)(self._function(desk, function))
        app = server.streamable_http_app(json_response=True)
        config = uvicorn.Config(app, log_level="critical", timeout_graceful_shutdown=0.1)
        return f"{self.enter_context(serving(config))}/mcp"

    def _workflow(self, desk):
        [function], calls = desk.functions, self.calls

        class Flow(Workflow):
            @step
            async def work(self, ev: StartEvent) -> StopEvent:
                calls.append((function, ev.query))
                return StopEvent(f"It is {function.word}. {ev.query[7:]}")

        return Flow

    def _tables(self):
        (folder := self._folder / "tables").mkdir()
        orders = "".join(f"{name},{word}\n" for name, word in self.world.rows.items())
        (folder / "orders.csv").write_text(f"customer,item\n{orders}")
        (folder / "sales.csv").write_text(f"city,sold,note\nHue,3,{self.world.table_word}\nVinh,5,none\n")
        return str(folder)
