"""Downloading and converting, against a hub on loopback that holds a tiny model."""

import hashlib
import json
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import gguf
import numpy as np
import pytest

from deskhand.core.errors import ConfigError, ServiceError
from deskhand.models import embedded
from deskhand.models.embedded import launch
from deskhand.models.embedded.source import locate

pytestmark = pytest.mark.slow

REPO = "acme/tiny"
COMMIT = "c" * 40
CONFIG = {
    "model_type": "llama",
    "num_hidden_layers": 1,
    "max_position_embeddings": 64,
    "hidden_size": 32,
    "intermediate_size": 32,
    "num_attention_heads": 4,
    "rms_norm_eps": 1e-5,
    "vocab_size": 300,
}
TOKENIZER = {
    "pre_tokenizer": {"pretokenizers": [{"type": "Digits"}, {"type": "ByteLevel"}]},
    "model": {"vocab": {"a": 0, "b": 1, "ab": 2}, "merges": [["a", "b"]]},
    "added_tokens": [{"id": 3, "content": "<end>", "special": True}],
}
WEIGHTS = {
    "model.embed_tokens.weight": np.random.default_rng(0).normal(size=(300, 32)),
    "model.layers.0.self_attn.q_proj.weight": np.arange(32).repeat(32).reshape(32, 32),
    "model.norm.weight": np.arange(32),
}


def safetensors(weights):
    header, data = {}, b""
    for name, values in weights.items():
        raw = values.astype("<f4").tobytes()
        header[name] = {"dtype": "F32", "shape": values.shape, "data_offsets": [len(data), len(data) + len(raw)]}
        data += raw
    encoded = json.dumps(header).encode()
    return len(encoded).to_bytes(8, "little") + encoded + data


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, path = self.server, self.path.partition("?")[0]
        if path == f"/api/models/{REPO}":
            self.send(json.dumps({"id": REPO, "sha": COMMIT}).encode())
        elif path.startswith(f"/api/models/{REPO}/tree/"):
            tree = [
                {"type": "file", "path": name, "size": hub.claimed_size or len(content), "oid": COMMIT}
                for name, content in hub.files.items()
            ]
            self.send(json.dumps(tree).encode())
        elif (name := path.removeprefix(f"/{REPO}/resolve/{COMMIT}/")) in hub.files:
            if self.command == "GET":
                hub.downloads.append(name)
                if name == "model.safetensors":
                    hub.sending_weights.set()
                    hub.may_send.wait()
            self.send(hub.files[name])
        else:
            self.send(b"{}", 404)

    do_HEAD = do_GET

    def send(self, body, status=200):
        self.send_response(status)
        self.send_header("Content-Length", len(body))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", COMMIT)
        if status == 404:
            self.send_header("X-Error-Code", "RepoNotFound")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files = {
            "config.json": json.dumps(CONFIG).encode(),
            "tokenizer.json": json.dumps(TOKENIZER).encode(),
            "tokenizer_config.json": b'{"eos_token": "<end>", "chat_template": "{{ messages }}"}',
            "model.safetensors": safetensors(WEIGHTS),
            "quantised/tiny.gguf": b"GGUF as published",
        }
        self.downloads, self.claimed_size = [], None
        self.sending_weights, self.may_send = threading.Event(), threading.Event()
        self.may_send.set()

    def handle_error(self, *_):
        """Some tests kill the client in mid-request."""


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    with Hub() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        for name in ("HF_HUB_CACHE", "HF_HUB_OFFLINE", "HF_TOKEN"):
            monkeypatch.delenv(name, raising=False)
        yield server
        server.may_send.set()
        server.shutdown()


def fetch(name=REPO):
    launch.ensure(locate(name))
    return locate(name).path


def kept():
    return sorted(path.name for path in locate(REPO).path.parent.iterdir() if path.suffix != ".lock")


def test_a_model_is_announced_converted_once_and_its_sources_removed(hub, capfd, tmp_path):
    assert "not yet downloaded" in embedded.status(REPO)
    tensors = {tensor.name: tensor for tensor in gguf.GGUFReader(fetch()).tensors}
    out, err = capfd.readouterr()
    assert not out
    assert err.startswith("Downloading acme/tiny (43.4kB)")
    assert kept() == ["acme--tiny.gguf"]
    assert not list(tmp_path.rglob("*.safetensors"))

    values = {name: gguf.dequantize(tensor.data, tensor.tensor_type) for name, tensor in tensors.items()}
    assert values["token_embd.weight"] == pytest.approx(WEIGHTS["model.embed_tokens.weight"], abs=0.02)
    assert values["output_norm.weight"].tolist() == list(range(32))
    assert values["blk.0.attn_q.weight"][:10, 0].tolist() == [0, 4, 1, 5, 2, 6, 3, 7, 8, 12]

    hub.files.clear()
    assert "ready at" in embedded.status(REPO)
    assert fetch().is_file()


def test_a_gguf_on_the_hub_is_kept_as_it_is(hub):
    assert fetch(f"{REPO}/quantised/tiny.gguf").read_bytes() == b"GGUF as published"
    assert hub.downloads == ["quantised/tiny.gguf"]


def test_the_hugging_face_cache_is_used_and_left_alone(hub, tmp_path):
    cached = tmp_path / "hf/hub/models--acme--tiny/snapshots" / COMMIT / "model.safetensors"
    cached.parent.mkdir(parents=True)
    cached.write_bytes(hub.files["model.safetensors"])
    assert fetch().is_file()
    assert "model.safetensors" not in hub.downloads
    assert cached.read_bytes() == hub.files["model.safetensors"]


def start_fetching():
    program = f"""
import signal
from deskhand.models.embedded import launch, source
signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job inherits it as ignored.
try:
    launch.ensure(source.locate({REPO!r}))
except KeyboardInterrupt:
    pass
"""
    return subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE, text=True, start_new_session=True)


def test_two_processes_fetch_once(hub):
    hub.may_send.clear()
    with ThreadPoolExecutor() as pool:
        first = pool.submit(fetch)
        assert hub.sending_weights.wait(60)
        with start_fetching() as second:
            said = second.stderr.readline()
            hub.may_send.set()
    assert said.startswith("Waiting for another process")
    assert first.result().is_file()
    assert second.returncode == 0
    assert hub.downloads.count("model.safetensors") == 1


@pytest.mark.parametrize(("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)])
def test_an_interrupted_download_leaves_nothing(hub, send, number):
    hub.may_send.clear()
    with start_fetching() as owner:
        assert hub.sending_weights.wait(60)
        send(owner.pid, number)
        assert "Traceback" not in owner.stderr.read()  # It ends when the owner and its child both have.
    assert kept() == []


def test_after_every_process_is_killed_the_next_run_cleans_up(hub):
    hub.may_send.clear()
    with start_fetching() as owner:
        assert hub.sending_weights.wait(60)
        os.killpg(owner.pid, signal.SIGKILL)
    assert kept() == ["acme--tiny.partial"]
    assert "not yet downloaded" in embedded.status(REPO)
    hub.may_send.set()
    fetch()
    assert kept() == ["acme--tiny.gguf"]


def test_too_little_disk_space_is_found_before_the_download(hub):
    hub.claimed_size = 10**17
    with pytest.raises(ConfigError, match="of free disk space"):
        fetch()
    assert hub.downloads == []


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"model_type": "qwen3"}, "architecture is qwen3"), ({"rope_scaling": {"factor": 8}}, "RoPE scaling")],
)
def test_an_unusable_model_is_refused_before_its_weights_are_fetched(hub, change, reason):
    hub.files["config.json"] = json.dumps(CONFIG | change).encode()
    with pytest.raises(ConfigError, match=rf"{reason}.*owner/repo/file\.gguf"):
        fetch()
    assert "model.safetensors" not in hub.downloads
    assert kept() == []


@pytest.mark.parametrize(
    ("name", "message"), [("acme/other", "no public repository acme/other"), (f"{REPO}/b.gguf", r"has no b\.gguf")]
)
def test_a_wrong_name_is_explained(name, message):
    with pytest.raises(ConfigError, match=message):
        fetch(name)


def test_an_unreachable_hub_gives_one_message(hub, capfd):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(ServiceError, match=r"Cannot download acme/tiny from http://127.*HF_ENDPOINT"):
        embedded.chat_endpoint(REPO)
    assert capfd.readouterr() == ("", "")
