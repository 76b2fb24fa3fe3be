"""The `python` key: model-written code, run by Monty in a process that has no files, network or environment."""

import ast
import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ValidationError

from deskhand.access import links
from deskhand.core.evidence import Chart, Evidence
from deskhand.core.text import clean, clip
from deskhand.core.text.code import unfenced
from deskhand.tools.base import Result, Tool, ToolContext, ToolError, Toolset
from deskhand.tools.charts import Charts, DrawChart, draw
from deskhand.tools.charts.verification import verify_computed
from deskhand.tools.setup import Setup
from deskhand.tools.sql.queries.rows import Rows
from deskhand.tools.sql.queries.worker import Nested
from deskhand.tools.sql.toolset import Sql

if TYPE_CHECKING:
    from pydantic_monty import AsyncFunctionSnapshot, AsyncSnapshot

SECONDS = 10.0
MEMORY = 256 * 2**20
MAX_CODE = 50_000
MAX_OUTPUT = 20_000
MAX_CHARTS = 5
MODULES = "math, statistics, decimal, datetime, json, re, collections, itertools"
_REFUSES_DECIMAL = re.compile(r"TypeError: .*Decimal")


class RunPython(BaseModel):
    """Run Python and get what it prints. Each call starts afresh."""

    code: str


class Python(Toolset):
    default = False
    ability = "calculate with Python"

    def __init__(self, sql: Sql | None, *, draws: bool = True) -> None:
        self._sql, self._draws = sql, draws
        self.sends_bare_id = bool(sql and sql.sends_bare_id)

    @classmethod
    def from_options(cls, options: bool, setup: Setup) -> list[Toolset]:
        """Make the toolsets. Code cannot wait for a person, so it is not given a function that needs approval."""
        gated = {gate.tool for gate in setup.specialist.approve}
        sql = next((toolset for toolset in setup.toolsets if isinstance(toolset, Sql)), None)
        return [cls(None if "run_sql" in gated else sql, draws="draw_chart" not in gated), Charts()]

    async def tools(self, context: ToolContext) -> list[Tool]:
        return [
            replace(Tool.typed("run_python", RunPython, self._run), personal=bool(self._sql and self._sql.is_personal))
        ]

    async def instructions(self, context: ToolContext) -> str:
        lines = [f"run_python has {MODULES}; no numpy, pandas, files or network. Print the results."]
        if self._draws and not context.limits.simple_tools:
            lines.append('The code can call draw_chart("bar" | "line" | "pie", title, labels, {"name": values}).')
        if self._sql:
            lines.append("In the code, run_sql(sql) returns the rows as a list of dicts.")
        return " ".join(lines)

    async def check_health(self) -> None:
        await _Program(None).run("pass")

    async def _run(self, arguments: RunPython, context: ToolContext) -> Result:
        query = partial(self._sql.query, user=context.user) if self._sql else None
        code, program = clean(arguments.code), _Program(query, draws=self._draws)
        try:
            await program.run(unfenced(code))
        except ToolError as error:
            if not (program.queries and _REFUSES_DECIMAL.search(str(error))):
                raise
            # The code was written for floats, as in `amount * 1.1`. It has changed nothing, so it can run again.
            program = _Program(query, draws=self._draws, floats=True)
            await program.run(unfenced(code))
        found = Evidence(
            kind="python",
            title="Program output",
            location="run_python",
            request=code,
            text=program.output,
            cut=program.is_cut,
            computed=True,
            addresses=await asyncio.to_thread(_fetched_addresses, program),
        )
        charts, said = await asyncio.to_thread(_supported_charts, program, found, context)
        note = " ".join([*dict.fromkeys(program.warnings), *said])
        if not program.output:
            return Result(note=note or "The code printed nothing. Print the result.", charts=charts)
        return Result([found], note, charts)


def _fetched_addresses(program: "_Program") -> tuple[str, ...]:
    """Return the addresses in the program's output that its queries read, and that neither it nor they composed."""
    if not (printed := links.addresses_in(program.output)):
        return ()
    rows = (row for found in program.queries.values() if not found.is_composed for row in found.values)
    read = links.spellings_in("\n".join(value for row in rows for value in row if isinstance(value, str)))
    return tuple(address for address in printed if links.is_sourced(address, read))


def _supported_charts(program: "_Program", output: Evidence, context: ToolContext) -> tuple[list[Chart], list[str]]:
    """Return the program's charts that its evidence supports, and a message to the model about each chart."""
    if not program.charts:
        return [], []
    fetched = [rows.evidence(sql) for sql, rows in program.queries.items()]
    charts, said = [], []
    for chart in program.charts:
        try:
            verify_computed(chart, output, fetched, context)
        except ToolError as error:
            said.append(str(error))
        else:
            charts.append(draw(chart))
            said.append(f"The chart “{charts[-1].title}” is shown.")
    return charts, said


async def run_python(code: str) -> str:
    """Run code in the sandbox, and return what it prints. If it fails, raise a `ToolError` with the traceback."""
    program = _Program(None)
    await program.run(clean(code))
    return program.output


class _Program:
    """One run of some code, in a process of its own. Starting such a process takes a few milliseconds."""

    def __init__(
        self, query: Callable[[str], Awaitable[Rows]] | None, *, draws: bool = True, floats: bool = False
    ) -> None:
        self.charts: list[DrawChart] = []
        self.queries: dict[str, Rows] = {}
        self.warnings: list[str] = []
        self._query, self._floats, self._printed = query, floats, ""
        self._functions: dict[str, Callable[..., Awaitable[object]]] = {"draw_chart": self.draw_chart} if draws else {}
        if query:
            self._functions["run_sql"] = self.run_sql

    @property
    def output(self) -> str:
        return clean(clip(self._printed, MAX_OUTPUT).rstrip())

    @property
    def is_cut(self) -> bool:
        return len(self._printed) > MAX_OUTPUT

    async def run(self, code: str) -> None:
        from pydantic_monty import AsyncMonty, MontyComplete, MontyError, MontyRuntimeError, MontySyntaxError

        if len(code) > MAX_CODE:
            raise ToolError(f"The code is over {MAX_CODE:,} characters long. Write a shorter program.")
        try:
            # Monty's own time limit pauses while the code waits for a query. This timeout covers that too.
            async with (
                asyncio.timeout(SECONDS),
                AsyncMonty(max_processes=1) as pool,
                pool.checkout(limits={"max_memory": MEMORY, "max_feed_duration_secs": SECONDS + 1}) as session,
            ):
                step = await session.feed_start(
                    _ending_in_text(code), print_callback=self._print, external_lookup=self._functions
                )
                while not isinstance(step, MontyComplete):
                    step = await self._resume(step)
                if step.output:
                    self._print("stdout", "\n" * (self._printed[-1:] not in ("", "\n")) + step.output)
        except TimeoutError:
            raise self._failure(f"The code was stopped after {SECONDS:g} s. Make it do less work.") from None
        except (MontyRuntimeError, MontySyntaxError) as error:
            hint = f"\nThe sandbox has {MODULES}." if isinstance(error.exception(), ImportError) else ""
            trace = error.display().replace('File "<python-input-0>", ', "")
            raise self._failure(
                (trace if len(trace) < 3000 else clip(error.display("type-msg"), 1000)) + hint
            ) from None
        except MontyError as error:
            raise self._failure(f"The sandbox stopped ({error}). Use less memory, or simpler code.") from None

    async def _resume(self, step: "AsyncSnapshot") -> "AsyncSnapshot":
        """Resume the code. Its calls of our async functions are awaited here, so that it can call them as plain ones.

        Monty refuses any other call out of the sandbox.
        """
        from pydantic_monty import AsyncFunctionSnapshot

        if isinstance(step, AsyncFunctionSnapshot) and step.function_name in self._functions:
            return await self._call(step)
        return await step.resume_auto()  # type: ignore[union-attr]

    async def _call(self, step: "AsyncFunctionSnapshot") -> "AsyncSnapshot":
        try:
            value = await self._functions[step.function_name](*step.args, **step.kwargs)
        except ValidationError as error:
            faults = (f"{'.'.join(map(str, fault['loc']))} {fault['msg']}".strip() for fault in error.errors()[:3])
            return await step.resume({"exception": ValueError("; ".join(faults))})
        except (ToolError, TypeError) as error:
            return await step.resume({"exception": ValueError(str(error).removeprefix("_Program."))})
        return await step.resume({"return_value": value})

    async def draw_chart(self, kind: Any, title: Any, labels: Any, series: Any) -> None:
        if len(self.charts) == MAX_CHARTS:
            raise ToolError(f"A program may draw {MAX_CHARTS} charts at most.")
        self.charts.append(DrawChart(kind=kind, title=title, labels=labels, series=series))

    async def run_sql(self, sql: object) -> list[dict[str, object]]:
        if not (self._query and isinstance(sql, str)):
            raise ToolError("run_sql takes the query as a string.")
        rows = await self._query(sql)
        if rows.cut:  # The code would otherwise sum some of the rows and report that as the total.
            raise ToolError(f"The query returns over {len(rows.values)} rows. Aggregate in SQL, or add a LIMIT.")
        if len(set(rows.columns)) < len(rows.columns):
            raise ToolError("Two columns of the result have one name. Name them apart with AS.")
        self.warnings += rows.warnings
        self.queries[sql] = rows
        return [dict(zip(rows.columns, map(self._for_code, row), strict=True)) for row in rows.values]

    def _for_code(self, value: object) -> object:
        if self._floats and isinstance(value, Decimal) and Decimal(repr(float(value))) == value:
            return float(value)
        return value.value if isinstance(value, Nested) else value

    def _print(self, _stream: str, text: str) -> None:
        self._printed += text[: MAX_OUTPUT + 1 - len(self._printed)]

    def _failure(self, message: str) -> ToolError:
        printed = f"\nPrinted before that:\n{clip(self.output, 2000)}" if self.output else ""
        return ToolError(clean(message) + printed)


def _ending_in_text(code: str) -> str:
    """Rewrite the code so that the sandbox turns its last expression into short text.

    Converting a huge value outside the sandbox would stall the event loop.
    """
    try:
        *_, last = ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return f"{code}\npass"  # Monty reports the error, unless its Python is just newer than ours.
    if not isinstance(last, ast.Expr):
        return code
    lines = code.encode().splitlines(keepends=True)
    at = sum(map(len, lines[: last.lineno - 1])) + last.col_offset
    start, rest = code.encode()[:at].decode(), code.encode()[at:].decode()
    return f"{start}_ = {rest}\nNone if _ is None else f'{{_}}'[:{MAX_OUTPUT + 1}]"
