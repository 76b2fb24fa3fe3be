"""Work out what a model's reply cost, from the team file's `prices` or else from the installed price list."""

from collections.abc import Collection
from dataclasses import replace

from pydantic_ai.messages import ModelResponse
from pydantic_ai.usage import RequestUsage

from deskhand.config.team import Price, TeamConfig
from deskhand.core.errors import ConfigError
from deskhand.models import replies
from deskhand.models.chat import ChatModel


class Prices:
    def __init__(self, team: TeamConfig) -> None:
        self._given, self._limit = team.prices, _limit_in_dollars(team)

    def cost(self, model: ChatModel, reply: ModelResponse) -> float | None:
        """Return the reply's cost in US dollars, or None if no price is known."""
        if price := self._given_for(model):
            return (reply.usage.input_tokens * price.input + reply.usage.output_tokens * price.output) / 1e6
        cost = replies.cost(reply)  # A reply may name a version of the model that is newer than the list.
        return _listed(model, reply.usage) if cost is None else cost

    def of_reading(self, model: ChatModel, tokens: int) -> float | None:
        """Return what it costs to have the model read so many tokens, or None if no price is known."""
        if price := self._given_for(model):
            return tokens * price.input / 1e6
        each = _listed(model, RequestUsage(input_tokens=1000))  # One long prompt may have a higher price.
        return each and each * tokens / 1000

    async def check(self, models: Collection[ChatModel]) -> None:
        """Raise `ConfigError` if a limit in dollars is set and the price of one of these models is unknown.

        The embedded model needs no price, since it is free.
        """
        if not self._limit:
            return
        if unused := self.unused(models):
            raise ConfigError(
                f"{unused} Correct the name or remove it, so that `{self._limit}` counts the right price."
            )
        for model in _with_fallbacks(models):
            if not (model.is_embedded or self._given_for(model)):
                await model.prepare()
                if _listed(model, RequestUsage(input_tokens=1)) is None:
                    raise ConfigError(
                        f"`{self._limit}` is in dollars, but the price of {model.name} is not known, so it would limit "
                        f"nothing. Add `prices: {{{model.bare_name}: {{input: 0.5, output: 1.5}}}}` to the team file, "
                        "with its US dollars for a million tokens, or with 0 if it is free."
                    )

    def unused(self, models: Collection[ChatModel]) -> str:
        """Return a sentence about the first key of `prices` that names none of these models, or "" if there is none."""
        used = _with_fallbacks(models)
        if not (others := set(self._given) - {name for model in used for name in (model.name, model.bare_name)}):
            return ""
        names = ", ".join(sorted({model.bare_name for model in used}))
        return f"`prices` names {min(others)}, which this team does not use. It uses {names}."

    def _given_for(self, model: ChatModel) -> Price | None:
        return self._given.get(model.name) or self._given.get(model.bare_name)


def _limit_in_dollars(team: TeamConfig) -> str | None:
    """Return the key of a limit in dollars that the team file sets, if any. A limit of 0 needs no prices."""
    if team.budget.per_day or team.budget.per_user_per_day:
        return "budget"
    if widget := team.channels.widget:
        for name, allowance in ("per_address", widget.per_address), ("overall", widget.overall):
            if allowance.dollars and "dollars" in allowance.model_fields_set:
                return f"channels.widget.{name}.dollars"
    return None


def _with_fallbacks(models: Collection[ChatModel]) -> list[ChatModel]:
    return list(dict.fromkeys([*models, *(model.fallback for model in models if model.fallback)]))


def _listed(model: ChatModel, usage: RequestUsage) -> float | None:
    """Return what this usage costs by the installed list, under the name by which the model was requested."""
    return replies.cost(replace(model.blank_reply, usage=usage)) if model.blank_reply else None
