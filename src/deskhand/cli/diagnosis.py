"""The checks of `deskhand doctor`. A check that fails prevents as few of the others as possible.

The database is only read. A check that has to write gets a temporary home folder, with an empty database.
"""

from collections.abc import Iterator
from contextlib import aclosing, closing, contextmanager, nullcontext, suppress
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from pydantic_ai.messages import ModelRequest, ToolReturnPart
from pydantic_ai.tools import ToolDefinition
from rich.console import Console
from rich.text import Text

from deskhand import channels
from deskhand.admin import waiting_tools
from deskhand.admin.health import Probe, dependencies, fault_of
from deskhand.admin.rename import stranded
from deskhand.admin.waiting_tools import WaitingTool
from deskhand.agents.profiles import profile_of
from deskhand.agents.profiles.base import Grade
from deskhand.agents.profiles.standard.grading import GRADE, VALIDATING
from deskhand.config.settings import Settings, environment
from deskhand.config.team import TeamConfig
from deskhand.config.team_file import find_team, team_file_for
from deskhand.core.errors import DeskhandError, ServiceError
from deskhand.core.scratch import scratch_folder
from deskhand.core.text import redact
from deskhand.knowledge.index import pgvector
from deskhand.knowledge.ownership import unsearched
from deskhand.knowledge.sources.base import Document, DocumentSource, Remark, SyncContext, Unreachable
from deskhand.knowledge.sync.notes import NoNotes
from deskhand.knowledge.sync.one_pass import listing
from deskhand.models import embedded
from deskhand.models.chat import ChatModel, Models
from deskhand.models.embeddings import load_embedder
from deskhand.models.replies import structured
from deskhand.runs.runtime import Runtime
from deskhand.server.auth.access import Access
from deskhand.server.serve import bind
from deskhand.store import looking, safety_copy
from deskhand.store.database import Database
from deskhand.store.migrate import Stage, open_database

OUR_PREFIXES = ("DESKHAND_", "LLM_", "DB_POSTGRES_", "RAG_CLIENT_", "WEB_SEARCH_", "EMBEDDING_")
LOOK_UP = ToolDefinition(
    name="look_up",
    description="Look up a topic.",
    parameters_json_schema={"type": "object", "properties": {"topic": {"type": "string"}}, "required": ["topic"]},
)


class Diagnosis:
    def __init__(self) -> None:
        self.failed = False
        self._console = Console(highlight=False, soft_wrap=True)

    async def run(self, file: Path | None, docs: str | None) -> None:
        settings, team = None, None
        with self._checking("settings"):
            settings = Settings.load()
            self._settings()
        if not settings:
            return
        with self._checking("team"):
            team = find_team(TeamConfig, settings, file, docs)
            self._say("team", f"{team.name}: {', '.join(team.specialists)}")
        with self._checking("database"), looking.as_it_is(settings) as (database, stage):
            await self._database(database, stage, settings)
            with self._checking("access"), _stand_in(settings) if stage == "empty" else nullcontext(database) as keys:
                await self._access(Access(keys, settings, team))
            if team and stage == "current":
                await self._stored(database, settings, team)
        usable = not self.failed
        with self._checking("embeddings"):
            await self._embeddings(settings)
        with self._checking("model"):
            await self._models(settings, team)
            if team and usable:
                with self._checking("tools"), _elsewhere(settings) as temporary:
                    await self._tools(team, temporary, not team_file_for(settings, file, docs))
        if team:
            await self._channels(team)
        try:
            bind(settings).close()
            self._say("server", f"{settings.server_host}:{settings.server_port} is free")
        except DeskhandError as error:
            self._say("server", f"{error} (That is as it should be if Deskhand is serving there now.)", "!")

    def _settings(self) -> None:
        known = [name.upper() for name in Settings.model_fields]
        self._say("settings", "valid")
        for name in environment():
            if name.startswith(OUR_PREFIXES) and name not in known:
                hint = "".join(f" Did you mean {near}?" for near in get_close_matches(name, known, n=1))
                self._say("settings", f"{name} is not a setting.{hint}", "!")

    async def _database(self, database: Database, stage: Stage, settings: Settings) -> None:
        looking.check_writable(database, stage)
        if stage != "empty":
            await database.check()
        self._say("database", f"{database.url}{', to be made at the first start' if stage == 'empty' else ''}")
        if stage == "behind":
            first = "Back it up first" if database.postgres else "It keeps a copy first, which needs as much room again"
            self._say("database", f"A migration is pending, and the next start makes it. {first}.", "!")
        for copy in safety_copy.copies_in(settings.deskhand_home):
            fate = f"It holds what was deleted since, and is kept for {safety_copy.DAYS} days."
            self._say("database", f"{copy} is a copy from before an upgrade. {fate}", "!")
        if database.postgres and settings.embedding_model.lower() != "none" and not settings.rag_client_service_url:
            with self._checking("retrieval"):
                if warning := await database.read(pgvector.check):
                    self._say("retrieval", warning, "!")

    async def _stored(self, database: Database, settings: Settings, team: TeamConfig) -> None:
        for warning in await unsearched(database, team):
            self._say("documents", warning, "!")
        for warning in await database.read(partial(stranded, settings, team.name)):
            self._say("team", warning, "!")

    async def _access(self, access: Access) -> None:
        await access.check()
        if access.issuer:
            await access.issuer.discover()
        self._say("access", "a key or token is needed" if await access.is_on() else "open; there are no keys")

    async def _embeddings(self, settings: Settings) -> None:
        embedder = load_embedder(settings)
        if embedder and settings.embedding_model != "local":
            await self._try("embeddings", partial(embedder.embed, ["test"]), embedder.name)
        else:
            self._say("embeddings", f"{embedder.name}, embedded" if embedder else "none: keyword search alone")

    async def _models(self, settings: Settings, team: TeamConfig | None) -> None:
        models = Models(settings)
        choices = (
            [team.validator.model, *(specialist.model for specialist in team.specialists.values())] if team else []
        )
        chosen = [models.get(choice or (team.model if team else None)) for choice in (None, *choices)]
        try:
            for model in dict.fromkeys([*chosen, *(model.fallback for model in chosen if model.fallback)]):
                await self._model(model)
            if models.warning:
                self._say("model", models.warning, "!")
        finally:
            await models.close()

    async def _model(self, model: ChatModel) -> None:
        provider, _, name = model.name.partition(":")
        if provider == "local":
            self._say("model", f"{model.name}: {embedded.status(name)}")
        else:
            model.fallback = None  # A fallback would hide this model's failure.
            ping = partial(model.request, [ModelRequest.user_text_prompt("Reply with the word OK.")])
            if await self._try("model", ping, f"{model.name} replies"):
                if profile_of(model).calls_tools:
                    await self._tool_call(model)
                await self._try("model", partial(_grade, model), f"{model.name} grades an answer")
                sight = "is sent pictures" if model.sees else "is sent no pictures; if it can see, set LLM_VISION"
                self._say("model", f"{model.name} {sight}")
            if model.warning:
                self._say("model", model.warning, "!")

    async def _tool_call(self, model: ChatModel) -> None:
        """Try a whole tool call, streamed as in a turn. Some servers fail only when the call is sent back to them."""
        asked = ModelRequest.user_text_prompt("Call look_up with the topic `fees`, then tell me what it says.")
        with self._checking("model"):
            reply = await model.request([asked], tools=[LOOK_UP], on_text=lambda _: None)
            if not reply.tool_calls:
                fix = "Turn on the server's tool calling, or set LLM_PROFILE=small."
                self._say("model", f"{model.name} did not call the tool that it was asked to. {fix}", "!")
                return
            results = [ToolReturnPart(call.tool_name, "No fees.", call.tool_call_id) for call in reply.tool_calls]
            await model.request([asked, reply, ModelRequest(results)], tools=[LOOK_UP], may_call=False)
            self._say("model", f"{model.name} calls tools")

    async def _tools(self, team: TeamConfig, settings: Settings, is_default_team: bool) -> None:
        for name, sources in team.sources.items():
            for source in sources:
                try:
                    source.check()
                    await self._try("documents", partial(_try_source, source), f"{name}: {source.id}")
                except DeskhandError as error:
                    self._say("documents", f"{error} Correct specialists.{name}.documents.", "✗")
        async with Runtime.open(team, settings) as runtime:
            with self._checking("prices"):
                await runtime.agents.prices.check(runtime.agents.models.values())
            for name, check in dependencies(runtime).items():
                if name != "database":
                    await self._try(name, check, "ready")
            for name, specialist in runtime.agents.specialists.items():
                for problem in await specialist.name_problems():
                    self._say(f"tools of {name}", problem, "!")
                for toolset in specialist.toolsets:
                    with suppress(DeskhandError):  # The toolset's health check has already reported this.
                        for problem in await toolset.problems():
                            self._say(f"tools of {name}", problem, "!")
            for waiting in await waiting_tools.of_team(runtime.agents):
                self._say(f"tools of {waiting.specialist}", _when_it_waits(waiting, is_default_team))

    async def _channels(self, team: TeamConfig) -> None:
        if widget := team.channels.widget:
            nobody = "`origins` is empty, so no site can use it."
            self._say("widget", ", ".join(widget.origins) or nobody, "✓" if widget.origins else "!")
        for name in team.channels.chats:
            with self._checking(name):
                async with channels.opened(team, name) as platform:
                    async for finding in platform.check():
                        self._say(name, finding)

    async def _try(self, name: str, check: Probe, good: str) -> bool:
        fault = await fault_of(check, 60)
        self._say(name, fault or good, "✗" if fault else "✓")
        return not fault

    @contextmanager
    def _checking(self, name: str) -> Iterator[None]:
        try:
            yield
        except DeskhandError as error:
            self._say(name, str(error), "✗")

    def _say(self, name: str, text: str, mark: str = "✓") -> None:
        self.failed |= mark == "✗"
        colour = {"✓": "green", "!": "yellow", "✗": "red"}[mark]
        self._console.print(Text.assemble((f"{mark} {name:<11} ", colour), redact(text)))


def _when_it_waits(waiting: WaitingTool, is_default_team: bool) -> str:
    tool, place = waiting.tool, f"specialists.{waiting.specialist}"
    if waiting.why == "listed":
        return f"{tool} always waits for {f'the group {waiting.by}' if waiting.by else 'the asker'}, as `approve` says."
    read_only, unattended = (f"give {place} `{line}`" for line in (waiting.read_only, waiting.unattended))
    if is_default_team:
        read_only, unattended = "add it to MCP_READ_ONLY", "add it to MCP_UNATTENDED"
        if tool in ("web_search", "fetch_page"):
            unattended = f"write a team file with `{waiting.unattended}`"
    if_harmless = f" If it changes nothing, {read_only}." if waiting.read_only else ""
    text = waiting.why.replace("_", " ")
    return f"{tool} waits for the asker once {text} has been read.{if_harmless} To never ask, {unattended}."


@contextmanager
def _elsewhere(settings: Settings) -> Iterator[Settings]:
    """Yield the same settings, but with a temporary home folder and a SQLite database in it."""
    with scratch_folder() as home:
        no_postgres = dict.fromkeys(("db_postgres_url", "db_postgres_host", "db_postgres_database"))
        yield settings.model_copy(update={"deskhand_home": home, **no_postgres})


@contextmanager
def _stand_in(settings: Settings) -> Iterator[Database]:
    """Yield a temporary database, as the first start would make it."""
    with _elsewhere(settings) as temporary, closing(open_database(temporary)) as database:
        yield database


async def _try_source(source: DocumentSource) -> None:
    """List the source as far as the first document that somebody may read, storing nothing."""
    with scratch_folder() as cache:
        async with aclosing(listing(source, SyncContext([source], NoNotes(), cache))) as items:
            async for item in items:
                if isinstance(item, Unreachable):
                    raise ServiceError(f"{item.label}: {item.cause}")
                if isinstance(item, Remark) and source.mirrors:  # Its grants have opened no document so far.
                    raise ServiceError(item.text)
                if isinstance(item, Document) and not (source.mirrors and () in item.readers):
                    return


async def _grade(model: ChatModel) -> None:
    case = "# Evidence\n[1] The gate is green.\n\n# Question\nWhat colour is the gate?\n\n# Draft\nIt is green [1]."
    reply = await model.request([ModelRequest.user_text_prompt(f"{VALIDATING}\n\n{case}")], schema=GRADE)
    Grade.model_validate(structured(reply))
