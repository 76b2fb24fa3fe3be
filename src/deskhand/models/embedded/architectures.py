"""Write the GGUF metadata that llama.cpp needs, from a chat model's published configuration and tokenizer."""

import json
from collections.abc import Callable
from typing import Any

from gguf import MODEL_ARCH, GGUFWriter, TokenType

Config = dict[str, Any]

_ARCHITECTURES = {"llama": MODEL_ARCH.LLAMA, "smollm3": MODEL_ARCH.SMOLLM3}
_LLAMA_3_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
# llama.cpp knows pre-tokenizers by name. `smaug-bpe` has Llama 3's pattern too, but splits Vietnamese words wrongly.
_PRE_TOKENIZERS = {("Digits", "ByteLevel"): "smollm", (_LLAMA_3_WORDS, "ByteLevel"): "llama-bpe"}


class Unsupported(Exception):
    """A model cannot be converted. The message gives the reason."""


def architecture_of(config: Config) -> MODEL_ARCH:
    if (kind := config.get("model_type")) not in _ARCHITECTURES:
        raise Unsupported(f"its architecture is {kind}")
    return _ARCHITECTURES[kind]


def head_size(config: Config) -> int:
    return int(config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"])


def describe(writer: GGUFWriter, config: Config, read: Callable[[str], str]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    tokenizer = json.loads(read("tokenizer.json"))
    _decoder(writer, config)
    _byte_pair_vocabulary(writer, config, tokenizer)
    _chat_format(writer, tokenizer, read)


def _decoder(writer: GGUFWriter, config: Config) -> None:
    rope = config.get("rope_parameters") or config
    if config.get("rope_scaling") or rope.get("rope_type", "default") != "default":
        raise Unsupported("it uses RoPE scaling, so only a GGUF of it will do")
    writer.add_head_count_kv(config.get("num_key_value_heads") or config["num_attention_heads"])
    writer.add_key_length(head_size(config))
    writer.add_value_length(head_size(config))
    writer.add_rope_dimension_count(head_size(config))
    writer.add_rope_freq_base(rope.get("rope_theta", 10_000))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _byte_pair_vocabulary(writer: GGUFWriter, config: Config, tokenizer: Config) -> None:
    steps = (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])
    pre_tokenizer = _PRE_TOKENIZERS.get(tuple(step.get("pattern", {}).get("Regex", step["type"]) for step in steps))
    if pre_tokenizer is None:
        raise Unsupported("its tokenizer is neither Llama 3's nor SmolLM's, so only a GGUF of it will do")
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(pre_tokenizer)
    _add_tokens(writer, config, tokenizer)
    writer.add_token_merges(
        [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    )


def _chat_format(writer: GGUFWriter, tokenizer: Config, read: Callable[[str], str]) -> None:
    settings = json.loads(read("tokenizer_config.json"))
    writer.add_chat_template(settings.get("chat_template") or read("chat_template.jinja"))
    writer.add_add_bos_token(False)  # A template that wants one writes it.
    numbers = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    for role, add in (("bos_token", writer.add_bos_token_id), ("eos_token", writer.add_eos_token_id)):
        if token := settings.get(role):
            add(numbers[token if isinstance(token, str) else token["content"]])


def _add_tokens(writer: GGUFWriter, config: Config, tokenizer: Config) -> None:
    entries = {number: (token, TokenType.NORMAL) for token, number in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        entries[added["id"]] = added["content"], TokenType.CONTROL if added["special"] else TokenType.USER_DEFINED
    # The embedding table may have more rows than there are tokens.
    table = [entries.get(number, (f"[PAD{number}]", TokenType.UNUSED)) for number in range(config["vocab_size"])]
    writer.add_token_list([token for token, _ in table])
    writer.add_token_types([kind for _, kind in table])
