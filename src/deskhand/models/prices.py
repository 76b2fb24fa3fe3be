"""What a model's reply cost: by the team file's `prices`, or else by the price list that is installed."""

import logging
from collections.abc import Collection

from pydantic_ai.messages import ModelResponse

from deskhand.models import replies
from deskhand.models.chat import ChatModel
from deskhand.team import Budget, TeamConfig

log = logging.getLogger(__name__)


class Prices:
    def __init__(self, team: TeamConfig) -> None:
        self._given, self._budgeted = team.prices, team.budget != Budget()
        self._unpriced: set[str] = set()

    def cost(self, model: ChatModel, reply: ModelResponse) -> float | None:
        """In US dollars. None where no price is known."""
        if price := self._given.get(model.name) or self._given.get(model.bare_name):
            return (reply.usage.input_tokens * price.input + reply.usage.output_tokens * price.output) / 1e6
        cost = replies.cost(reply)
        if cost is None and self._budgeted and model.name not in self._unpriced:
            self._unpriced.add(model.name)
            log.warning("The `budget` does not count %s, whose price is unknown. Give it in `prices`.", model.bare_name)
        return cost

    def unused(self, models: Collection[ChatModel]) -> str:
        """A warning, since a misspelt name would leave a budget without effect."""
        used = [*models, *(model.fallback for model in models if model.fallback)]
        if not (others := set(self._given) - {name for model in used for name in (model.name, model.bare_name)}):
            return ""
        names = ", ".join(sorted({model.bare_name for model in used}))
        return f"`prices` names {min(others)}, which this team does not use. It uses {names}."
