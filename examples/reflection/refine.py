"""A loop: write tests, write code, run it, and rewrite it until the tests pass or the attempts run out."""

import re

from workflows import Context, Workflow, step
from workflows.events import Event, StartEvent, StopEvent

from deskhand import Evidence, ToolError, current_assignment, run_python

ATTEMPTS = 3


class Needed(Event):
    attempt: int = 1
    feedback: str = ""


class Written(Event):
    attempt: int
    code: str


class Refine(Workflow):
    @step
    async def write_tests(self, ctx: Context, ev: StartEvent) -> Needed:
        tests = await ask_for_code("Do not write the function yet. Write up to four `assert` lines that test it.")
        # Only these lines: a function that came with them would be tested in place of the real one.
        asserts = re.findall(r"^assert .+", tests, re.MULTILINE)
        if not asserts:
            raise ToolError("The model wrote no tests.")
        await ctx.store.set("tests", "\n".join(asserts))
        return Needed()

    @step
    async def write_code(self, ctx: Context, ev: Needed) -> Written:
        tests = await ctx.store.get("tests")
        code = await ask_for_code(f"Write only the function. It must pass:\n{tests}\n{ev.feedback}")
        return Written(attempt=ev.attempt, code=code)

    @step
    async def run_tests(self, ctx: Context, ev: Written) -> Needed | StopEvent:
        program = f"{ev.code}\n\n{await ctx.store.get('tests')}"
        try:
            await run_python(program)
            report = f"The tests passed on attempt {ev.attempt}."
        except ToolError as error:
            if ev.attempt < ATTEMPTS:
                return Needed(attempt=ev.attempt + 1, feedback=f"Correct this attempt:\n{ev.code}\n{error}")
            report = f"The tests still fail after {ATTEMPTS} attempts: {str(error).splitlines()[-1]}"
        marker = current_assignment().cite(Evidence(kind="python", title="Test run", request=program, text=report))
        return StopEvent(result=f"```python\n{program}\n```\n\n{report} {marker}")


async def ask_for_code(request: str) -> str:
    assignment = current_assignment()
    reply = await assignment.complete(f"Task: {assignment.task}\n\n{request}\nReply only with a ```python block.")
    block = re.search(r"```\w*\n(.*?)```", reply, re.DOTALL)
    return (block[1] if block else reply).strip()
