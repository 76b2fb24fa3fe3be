"""Put the pieces of streamed tool calls together. Gateways number, repeat and split them in many ways."""

import json
from dataclasses import dataclass, field

from openai.types.chat.chat_completion_chunk import ChoiceDeltaToolCall as Piece
from openai.types.chat.chat_completion_chunk import ChoiceDeltaToolCallFunction as Function


@dataclass
class _Call:
    first: Piece
    name: str = ""
    pieces: list[str] = field(default_factory=list)

    @property
    def arguments(self) -> str:
        """The call's arguments, as JSON text.

        Pieces are normally concatenated. But some gateways begin with a placeholder `{}`, and some repeat all the text
        so far in each piece.
        """
        joined = "".join(self.pieces)
        return next(filter(_is_object, [joined, joined.removeprefix("{}"), *self.pieces[-1:]]), joined)


class StreamedCalls:
    def __init__(self) -> None:
        self._calls: list[_Call] = []

    def add(self, piece: Piece) -> None:
        name, arguments = (piece.function.name, piece.function.arguments) if piece.function else (None, None)
        if arguments and not isinstance(arguments, str):
            arguments = json.dumps(arguments)
        if not (call := self._continued_by(piece, name or "", arguments or "")):
            self._calls.append(call := _Call(piece))
        elif piece.model_extra:  # Such as Gemini's thought signature.
            call.first = call.first.model_copy(update=piece.model_extra)
        if name:
            call.name = name if name.startswith(call.name) else call.name + name
        if arguments:
            call.pieces.append(arguments)

    def whole(self) -> list[Piece]:
        return [
            call.first.model_copy(
                update={"index": index, "function": Function(name=call.name, arguments=call.arguments)}
            )
            for index, call in enumerate(self._calls)
        ]

    def _continued_by(self, piece: Piece, name: str, arguments: str) -> _Call | None:
        alike = [call for call in self._calls if piece.index in (call.first.index, None)]
        same_id = [call for call in alike if piece.id and call.first.id == piece.id]
        if not alike or (name and piece.id and not same_id and alike[-1].first.id):
            return None
        call = (same_id or alike)[-1]
        if not (name and _is_object(call.arguments)):
            return call
        # With nothing else to tell them apart, a name after whole arguments begins another call, unless it is a repeat.
        repeats = arguments == call.arguments or call.arguments == "{}" or (bool(same_id) and not arguments)
        return call if name == call.name and repeats else None


def _is_object(text: str) -> bool:
    try:
        return text.rstrip().endswith("}") and isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False
