"""The parts that one turn is made of.

Only the modules that direct the work take the whole `Turn`: `turn`, `supervisor`, `specialist`, `speculation` and
`loop`. They give every other function and class just the parts that it uses.
"""

from functools import partial

from deskhand.agents.agent import Agents
from deskhand.agents.briefing import Briefing
from deskhand.agents.budget import TurnBudget
from deskhand.agents.check import Checker
from deskhand.agents.clock import Clock
from deskhand.agents.earlier import Adopter
from deskhand.agents.gates import Gates
from deskhand.agents.journal import Checkpointer, Journal
from deskhand.agents.kept_tables import KeptTables
from deskhand.agents.long_reading import TurnReader
from deskhand.agents.metered_model import MeteredModel
from deskhand.agents.profiles.base import PromptContext
from deskhand.agents.result_tools import ResultTools
from deskhand.agents.sight import Sight
from deskhand.agents.sourced import SourcedAddresses
from deskhand.agents.state import VALIDATOR, Call, State, Work
from deskhand.agents.streaming import AnswerStream


class Turn:
    """One turn's state and the objects that work on it. With `drafts`, the user sees drafts before they are checked."""

    def __init__(self, agents: Agents, state: State, checkpointer: Checkpointer, *, drafts: bool) -> None:
        clock = Clock(state.seconds - state.reading_seconds, state.reading_seconds)
        self.agents, self.state = agents, state
        self.budget = TurnBudget(agents.team, state, clock)
        self.addresses = SourcedAddresses(state, agents.team)
        self.journal = Journal(state, checkpointer, clock, agents.suspects_lock, self.addresses)
        drafts = drafts and not agents.may_withhold
        self.stream = AnswerStream(checkpointer.emit, self.addresses.cutter, partial(Adopter, state), drafts=drafts)
        self.tables = KeptTables(state, agents.database)
        self.result_tools = ResultTools(state, self.tables)
        self.sight = Sight(state, agents.team, agents.library)
        self.gates = Gates(state, agents.restores)
        self.briefing = Briefing(state, agents.team, self.budget, agents.answers, agents.library, agents.realms)
        validator = partial(agents.profiles[VALIDATOR].grade, self.prompt_context(VALIDATOR))
        external = [name for name, agent in agents.specialists.items() if agent.external]
        self.checker = Checker(state, agents.team, self.journal, self.sight, validator, agents.checks, external)

    def prompt_context(self, agent: str, work: Work | None = None) -> PromptContext:
        """Return this agent's model, together with the facts that its prompts are written from."""
        agents, state, journal = self.agents, self.state, self.journal
        model = MeteredModel(agent, agents.models[agent], agents.prices, state, self.budget, journal, self.sight, work)
        return PromptContext(model, state, agents.team, journal)

    def reader(self, agent: str, call: Call) -> TurnReader:
        """Return what one of this agent's calls needs in order to have its model read documents."""
        model, limits = self.prompt_context(agent).model, self.budget.limits_of(agent)
        return TurnReader(model, self.state, self.journal, self.tables, self.agents.database, call, limits)
