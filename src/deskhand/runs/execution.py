"""Execute a run's turn, and convert the way in which it ends into the run's result."""

import logging
from functools import partial

from deskhand.agents.context import Turn
from deskhand.agents.gates import Paused
from deskhand.agents.turn import take_turn
from deskhand.core.errors import DeskhandError, ModelError
from deskhand.core.events import Run
from deskhand.core.text import clean, redact
from deskhand.runs import results

log = logging.getLogger(__name__)


async def execute(turn: Turn, run: Run) -> Run:
    """Continue the turn until it ends, waits or fails, and return the updated run."""
    try:
        result = partial(results.completed, draft=await take_turn(turn))
    except Paused:
        result = partial(results.waiting)
    except DeskhandError as error:
        result = partial(
            results.failed,
            detail=clean(redact(str(error))),
            cause=error.cause if isinstance(error, ModelError) else "internal",
        )
    except Exception as error:
        log.exception("The run failed")
        detail = f"Internal error ({type(error).__name__}). The log has the cause."
        result = partial(results.failed, detail=detail, cause="internal")
    turn.journal.record_time()
    return result(run, turn.state)
