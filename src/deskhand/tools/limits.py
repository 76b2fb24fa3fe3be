"""How much the built-in tools show to a model. The profile of the specialist's model supplies the values."""

from dataclasses import dataclass, replace

USUAL_CONTEXT, MOST_TIMES = 16_000, 3
"""The default limits suit a context of the first size. With a larger one, reads grow up to so many times."""


@dataclass(frozen=True)
class ToolLimits:
    """The sizes of the built-in tools' results, and how simple the tools are. The defaults suit a capable model."""

    result_characters: int = 20_000
    """The most text that the turn keeps of any one call's result."""
    document_characters: int = 16_000
    """The most text that one call reads from documents or attachments."""
    listing_characters: int = 16_000
    """The most text in one page of a list of documents."""
    search_tokens: int | None = None
    """If set, a search of the documents gives more than three passages only if they fit in this many tokens."""
    schema_tokens: int = 6000
    """The most tokens for the descriptions of SQL tables. Terms and examples may take a third as much again."""
    found_tables_tokens: int = 3000
    """The most tokens that the descriptions of the tables found by one `find_tables` call may take."""
    web_hits: int | None = None
    """If set, the most hits of a web search that are shown."""
    web_hit_characters: int | None = None
    """If set, each hit of a web search is cut to this length."""
    terse: bool = False
    """Whether optional details, such as the titles in a list of documents, are left out."""
    simple_tools: bool = False
    """Whether the model is offered fewer tools with fewer arguments, and code makes the remaining choices."""

    def for_context(self, tokens: int) -> "ToolLimits":
        """Return the limits for a model with this context. Longer reads take fewer calls, each of which repeats all."""
        if self.simple_tools or (times := min(tokens // USUAL_CONTEXT, MOST_TIMES)) <= 1:
            return self
        result, document = self.result_characters * times, self.document_characters * times
        return replace(self, result_characters=result, document_characters=document)
