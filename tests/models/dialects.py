"""How each provider's API words a reply. Each reply is validated against the types of that provider's own SDK."""

import json
import re
import struct
import zlib
from dataclasses import dataclass, field

import botocore.session
from anthropic.types.beta import BetaMessage, BetaRawMessageStreamEvent
from botocore.validate import validate_parameters
from google.genai.types import GenerateContentResponse
from openai.types.chat import ChatCompletion, ChatCompletionChunk
from openai.types.responses import Response, ResponseStreamEvent
from pydantic import TypeAdapter

READ, WRITTEN = 11, 7
OPAQUE = "b3BhcXVlLXNpZ25hdHVyZQ=="

_ANTHROPIC_EVENT, _RESPONSES_EVENT = TypeAdapter(BetaRawMessageStreamEvent), TypeAdapter(ResponseStreamEvent)
_BEDROCK = botocore.session.Session().get_service_model("bedrock-runtime")


@dataclass
class Reply:
    text: str = ""
    calls: list[tuple[str, str, str]] = field(default_factory=list)
    """Each is an id, a tool and its arguments as JSON."""
    thinking: str = ""
    """It comes with OPAQUE, where the API has a place for that."""
    finish: str | None = None
    """For Chat Completions."""
    breaks_off: bool = False

    @property
    def words(self):
        return re.findall(r"\s*\S+|\s+", self.text)


def _stop_reason(reply):
    return "max_tokens" if reply.finish == "length" else "tool_use" if reply.calls else "end_turn"


def _sse(event, name=None):
    return (f"event: {name}\n" * bool(name) + f"data: {json.dumps(event)}\n\n").encode()


def chat(reply, model, stream):
    head = {"id": "chat-1", "created": 1, "model": model}
    usage = {"prompt_tokens": READ, "completion_tokens": WRITTEN, "total_tokens": READ + WRITTEN}
    calls = [
        {"index": index, "id": id, "type": "function", "function": {"name": name, "arguments": arguments}}
        for index, (id, name, arguments) in enumerate(reply.calls)
    ]
    if calls and reply.thinking:  # As Gemini's compatible API sends it.
        calls[0]["extra_content"] = {"google": {"thought_signature": OPAQUE}}
    finish = reply.finish or ("tool_calls" if calls else "stop")
    if not stream:
        message = {"role": "assistant", "content": reply.text, "reasoning": reply.thinking, "tool_calls": calls or None}
        choice = {"index": 0, "message": message, "finish_reason": finish}
        whole = {**head, "object": "chat.completion", "choices": [choice], "usage": usage}
        ChatCompletion.model_validate(whole)
        return whole
    deltas = [{"role": "assistant", "reasoning": reply.thinking or None}, *({"content": word} for word in reply.words)]
    deltas += [{"tool_calls": [call]} for call in calls]
    chunks = [{"choices": [{"index": 0, "delta": delta}]} for delta in deltas]
    last = {"index": 0, "delta": {}, "finish_reason": finish}
    chunks.append({"choices": [last], "usage": usage, "x_groq": {"usage": usage}})
    chunks = [{**head, "object": "chat.completion.chunk", **chunk} for chunk in chunks]
    return [_sse(chunk) for chunk in chunks if ChatCompletionChunk.model_validate(chunk)]


def responses(reply, model, stream):
    items, events = [], []

    def add(item, empty, deltas=()):
        place = {"output_index": len(items)}
        items.append(item)
        events.append({"type": "response.output_item.added", "item": {**item, **empty}, **place})
        events.extend({**delta, **place, "item_id": item["id"]} for delta in deltas)
        events.append({"type": "response.output_item.done", "item": item, **place})

    if reply.thinking:
        summary = [{"type": "summary_text", "text": reply.thinking}]
        delta = {"type": "response.reasoning_summary_text.delta", "summary_index": 0, "delta": reply.thinking}
        add(
            {"type": "reasoning", "id": "rs_1", "summary": summary, "encrypted_content": OPAQUE},
            {"summary": []},
            [delta],
        )
    if reply.text:
        content = [{"type": "output_text", "text": reply.text, "annotations": []}]
        delta = {"type": "response.output_text.delta", "content_index": 0, "logprobs": []}
        message = {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": content}
        add(message, {"content": []}, [{**delta, "delta": word} for word in reply.words])
    for id, name, arguments in reply.calls:
        call = {"type": "function_call", "id": f"fc_{id}", "call_id": id, "name": name, "arguments": arguments}
        add(call, {"arguments": ""}, [{"type": "response.function_call_arguments.delta", "delta": arguments}])
    head = {"id": "resp_1", "object": "response", "created_at": 1, "model": model}
    head |= {"parallel_tool_calls": True, "tool_choice": "auto", "tools": []}
    usage = {"input_tokens": READ, "output_tokens": WRITTEN, "total_tokens": READ + WRITTEN}
    usage["input_tokens_details"] = {"cached_tokens": 0, "cache_write_tokens": 0}
    usage["output_tokens_details"] = {"reasoning_tokens": 0}
    whole = {**head, "status": "completed", "output": items, "usage": usage}
    if reply.finish == "length":
        whole |= {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
    if not stream:
        Response.model_validate(whole)
        return whole
    events.insert(0, {"type": "response.created", "response": {**head, "status": "in_progress", "output": []}})
    events.append({"type": f"response.{whole['status']}", "response": whole})
    events = [{**event, "sequence_number": number} for number, event in enumerate(events)]
    return [_sse(event, event["type"]) for event in events if _RESPONSES_EVENT.validate_python(event)]


def anthropic(reply, model, stream):
    blocks, events = [], []

    def add(block, empty, deltas):
        place = {"index": len(blocks)}
        blocks.append(block)
        events.append({"type": "content_block_start", "content_block": {**block, **empty}, **place})
        events.extend({"type": "content_block_delta", "delta": delta, **place} for delta in deltas)
        events.append({"type": "content_block_stop", **place})

    if reply.thinking:
        deltas = [
            {"type": "thinking_delta", "thinking": reply.thinking},
            {"type": "signature_delta", "signature": OPAQUE},
        ]
        add(
            {"type": "thinking", "thinking": reply.thinking, "signature": OPAQUE},
            {"thinking": "", "signature": ""},
            deltas,
        )
    if reply.text:
        add(
            {"type": "text", "text": reply.text}, {"text": ""}, [{"type": "text_delta", "text": w} for w in reply.words]
        )
    for id, name, arguments in reply.calls:
        call = {"type": "tool_use", "id": id, "name": name, "input": json.loads(arguments)}
        add(call, {"input": {}}, [{"type": "input_json_delta", "partial_json": arguments}])
    head = {"id": "msg_1", "type": "message", "role": "assistant", "model": model}
    stop = {"stop_reason": _stop_reason(reply)}
    if not stream:
        whole = {**head, **stop, "content": blocks, "usage": {"input_tokens": READ, "output_tokens": WRITTEN}}
        BetaMessage.model_validate(whole)
        return whole
    message = {**head, "content": [], "usage": {"input_tokens": READ, "output_tokens": 1}}
    events.insert(0, {"type": "message_start", "message": message})
    events += [{"type": "message_delta", "delta": stop, "usage": {"output_tokens": WRITTEN}}, {"type": "message_stop"}]
    return [_sse(event, event["type"]) for event in events if _ANTHROPIC_EVENT.validate_python(event)]


def gemini(reply, model, stream):
    finish = "MAX_TOKENS" if reply.finish == "length" else "STOP"
    parts = [{"text": reply.thinking, "thought": True}] if reply.thinking else []
    parts += [{"text": text} for text in (reply.words if stream else [reply.text]) if text]
    calls = [{"functionCall": {"id": id, "name": name, "args": json.loads(given)}} for id, name, given in reply.calls]
    if calls and reply.thinking:
        calls[0]["thoughtSignature"] = OPAQUE

    def chunk(parts, **candidate):
        usage = {"promptTokenCount": READ, "candidatesTokenCount": WRITTEN, "totalTokenCount": READ + WRITTEN}
        candidate["content"] = {"role": "model", "parts": parts}
        value = {"candidates": [candidate], "modelVersion": model, "usageMetadata": usage}
        GenerateContentResponse.model_validate(value)
        return value

    if not stream:
        return chunk(parts + calls, finishReason=finish)
    return [*(_sse(chunk([part])) for part in parts + calls), _sse(chunk([{"text": ""}], finishReason=finish))]


def bedrock(reply, model, stream):
    blocks, events = [], [("messageStart", {"role": "assistant"})]

    def add(block, deltas, start=None):
        place = {"contentBlockIndex": len(blocks)}
        blocks.append(block)
        events.extend([("contentBlockStart", {"start": start, **place})] if start else [])
        events.extend([*(("contentBlockDelta", {"delta": d, **place}) for d in deltas), ("contentBlockStop", place)])

    if reply.thinking:
        thought = {"text": reply.thinking, "signature": OPAQUE}
        add(
            {"reasoningContent": {"reasoningText": thought}}, [{"reasoningContent": {k: v}} for k, v in thought.items()]
        )
    if reply.text:
        add({"text": reply.text}, [{"text": word} for word in reply.words])
    for id, name, arguments in reply.calls:
        call = {"toolUseId": id, "name": name}
        add(
            {"toolUse": {**call, "input": json.loads(arguments)}},
            [{"toolUse": {"input": arguments}}],
            {"toolUse": call},
        )
    stop = {"stopReason": _stop_reason(reply)}
    usage = {"inputTokens": READ, "outputTokens": WRITTEN, "totalTokens": READ + WRITTEN}
    metadata = {"usage": usage, "metrics": {"latencyMs": 1}}
    if not stream:
        whole = {"output": {"message": {"role": "assistant", "content": blocks}}, **stop, **metadata}
        validate_parameters(whole, _BEDROCK.shape_for("ConverseResponse"))
        return whole
    return [_aws_event(*event) for event in [*events, ("messageStop", stop), ("metadata", metadata)]]


def _aws_event(kind, payload):
    validate_parameters({kind: payload}, _BEDROCK.shape_for("ConverseStreamOutput"))
    headers = b"".join(
        bytes([len(name)]) + name + struct.pack(">BH", 7, len(value)) + value
        for name, value in [(b":message-type", b"event"), (b":event-type", kind.encode())]
    )
    body = json.dumps(payload).encode()
    prelude = struct.pack(">II", len(headers) + len(body) + 16, len(headers))
    message = prelude + struct.pack(">I", zlib.crc32(prelude)) + headers + body
    return message + struct.pack(">I", zlib.crc32(message))
