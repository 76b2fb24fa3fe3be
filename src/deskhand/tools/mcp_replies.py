"""Repair the replies of MCP servers for the SDK and for models, so that one odd tool or block spoils nothing else."""

import base64
import json
from contextlib import suppress
from hashlib import sha256
from typing import Any

from mcp import types
from pydantic import TypeAdapter, ValidationError

from deskhand.access.labelling import version_of
from deskhand.core.evidence import Evidence, Picture
from deskhand.tools.base import PICTURE_TEXT, as_text

Json = dict[str, Any]

DEEPEST_SCHEMA = 40
MOST_PICTURES = 5
"""The most pictures that are kept of one result. The model is told of the rest."""
_BLOCK: TypeAdapter[types.ContentBlock] = TypeAdapter(types.ContentBlock)
_COMBINED = ("allOf", "anyOf", "oneOf")
_SUBSCHEMAS = ("properties", "patternProperties", "$defs", "definitions")


def mended_listing(listing: Json, left_out: dict[str, str]) -> Json:
    """Return the listing with each tool repaired. A tool that cannot be is put in `left_out`, with the reason."""
    tools = []
    for tool in listing.get("tools") or []:
        name = tool.get("name") if isinstance(tool, dict) else None
        try:
            if not (name and isinstance(name, str)):
                raise ValueError("it has no name")
            schema = _arguments(tool.get("inputSchema") or {})
            description, hints = str(tool.get("description") or ""), _hints(tool.get("annotations"))
            tools.append({"name": name, "description": description, "inputSchema": schema, "annotations": hints})
        except ValueError as error:
            left_out[str(name)] = str(error)
    return listing | {"tools": tools}


def mended_result(result: Json) -> Json:
    if result.get("resultType", "complete") != "complete":
        return result
    content = result.get("content") or []
    blocks = [_known_block(block) for block in (content if isinstance(content, list) else [content])]
    structured = result.get("structuredContent")
    if structured is not None and not any(_says(block.get("text"), structured) for block in blocks):
        blocks.append({"type": "text", "text": as_text(structured)})
    kept = {key: value for key, value in result.items() if key not in ("structuredContent", "isError")}
    return kept | {"content": blocks, "isError": bool(result.get("isError"))}


def text_of(result: types.CallToolResult) -> str:
    return "\n".join(filter(None, map(_part, result.content))) or "The call finished and returned nothing."


def evidence_in(result: types.CallToolResult) -> list[Evidence]:
    """Return the result's text as one piece of evidence, and each of its pictures as another."""
    pictures, others = list[Picture](), list[types.ContentBlock]()
    for block in result.content:
        if len(pictures) < MOST_PICTURES and (content := _picture(block)):
            pictures.append(Picture(version_of(sha256(content).hexdigest()), content=content))
        else:
            others.append(block)
    texts = [text_of(result.model_copy(update={"content": others}))] if others or not pictures else []
    seen = (Evidence(text=PICTURE_TEXT, kind="mcp", picture=picture) for picture in pictures)
    return [*(Evidence(text=text, kind="mcp") for text in texts), *seen]


def _picture(block: types.ContentBlock) -> bytes:
    """Return the file of a block that is a picture, or else no bytes."""
    with suppress(ValueError):
        match block:
            case types.ImageContent(data=data):
                return base64.b64decode(data)
            case types.EmbeddedResource(resource=types.BlobResourceContents() as file):
                return base64.b64decode(file.blob) if (file.mime_type or "").startswith("image/") else b""
    return b""


def _hints(annotations: Any) -> Json:
    """Return the hints that Deskhand uses. Only a literal `true` counts, since a hint may relax a safeguard."""
    given = annotations if isinstance(annotations, dict) else {}
    return {hint: given.get(hint) is True for hint in ("readOnlyHint", "idempotentHint", "openWorldHint")}


def _arguments(schema: Any) -> Json:
    """Flatten a tool's schema into a plain object, as providers require. The server still enforces the original."""
    if not isinstance(schema, dict) or schema.get("type", "object") != "object":
        raise ValueError("its input schema is not that of an object")
    top: Json = _mended(schema, schema, 0)
    if reference := top.pop("$ref", None):
        top = top | _mended(_target(reference, schema), schema, 0)
    properties = top.get("properties", {})
    for branch in (branch for key in _COMBINED for branch in top.pop(key, ())):
        branch = _mended(_target(branch["$ref"], schema), schema, 0) if "$ref" in branch else branch
        properties = branch.get("properties", {}) | properties
    return top | {"type": "object", "properties": properties}


def _mended(node: Any, root: Json, depth: int) -> Json:
    if depth > DEEPEST_SCHEMA:
        raise ValueError("its input schema is nested too deeply")
    if not isinstance(node, dict):
        return {"type": node} if isinstance(node, str) else {}
    schema = {key: value for key, value in node.items() if value is not None or key in ("default", "const")}
    if "$ref" in schema:
        _target(schema["$ref"], root)
    if not isinstance(schema.get("required", []), list):  # The oldest drafts put `required: true` on a property.
        del schema["required"]
    for key in schema.keys() & _SUBSCHEMAS:
        named = schema[key] if isinstance(schema[key], dict) else {}
        schema[key] = {name: _mended(each, root, depth + 1) for name, each in named.items()}
    for key in schema.keys() & _COMBINED:
        listed = schema[key] if isinstance(schema[key], list) else [schema[key]]
        schema[key] = [_mended(each, root, depth + 1) for each in listed]
    if "array" in str(schema.get("type")):  # OpenAI refuses an array that does not describe its items.
        schema["items"] = _mended(schema.get("items"), root, depth + 1)
    if isinstance(schema.get("additionalProperties"), dict):
        schema["additionalProperties"] = _mended(schema["additionalProperties"], root, depth + 1)
    return schema


def _target(reference: Any, root: Json) -> Any:
    found: Any = root
    try:
        start, *steps = reference.split("/")
        for step in steps:
            found = found[int(step) if isinstance(found, list) else step.replace("~1", "/").replace("~0", "~")]
    except (AttributeError, LookupError, TypeError, ValueError):
        start = ""
    if start != "#":
        raise ValueError(f"its input schema refers to {reference}, which it does not hold")
    return found


def _known_block(block: Any) -> Json:
    if isinstance(block, dict) and "type" in block:
        bare = {key: value for key, value in block.items() if key != "annotations"}
        with suppress(ValidationError):
            _BLOCK.validate_python(bare)
            return bare
    return {"type": "text", "text": as_text(block)}


def _says(text: str | None, structured: Any) -> bool:
    """Return whether a text repeats the structured result, as MCP advises. SDKs wrap a plain value in `result`."""
    with suppress(TypeError, ValueError, RecursionError):
        if structured in (text, {"result": text}) or structured in (
            (value := json.loads(text or "")),
            {"result": value},
        ):
            return True
    return False


def _part(block: types.ContentBlock) -> str:
    match block:
        case types.TextContent(text=text) | types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
            return text
        case types.EmbeddedResource(resource=types.BlobResourceContents() as file):
            if (file.mime_type or "").startswith(("text/", "application/json")):
                with suppress(ValueError):
                    return base64.b64decode(file.blob).decode(errors="replace")
            return f"(the file {file.uri}, which cannot be shown)"
        case types.ResourceLink():
            return " ".join(filter(None, [f"{block.name}: {block.uri}", block.description]))
        case _:
            return f"({block.type} content, which cannot be shown)"
