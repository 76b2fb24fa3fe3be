"""Build the manifests from which Slack and Teams create an app, from the templates in this folder."""

import io
import json
import zipfile
from pathlib import Path
from typing import Any

import yaml
from PIL import Image, ImageDraw

FOLDER = Path(__file__).parent


def slack_manifest(name: str, url: str | None) -> dict[str, Any]:
    """Return the manifest of a Slack app. With no public `url`, the app uses Socket Mode."""
    manifest: dict[str, Any] = yaml.safe_load((FOLDER / "slack.yaml").read_bytes())
    manifest["display_information"]["name"] = manifest["features"]["bot_user"]["display_name"] = name
    if url:
        manifest["settings"]["socket_mode_enabled"] = False
        for part in "event_subscriptions", "interactivity":
            manifest["settings"][part]["request_url"] = f"{url}/channels/slack"
    return manifest


def teams_package(name: str, url: str, client_id: str) -> bytes:
    """Return the ZIP file that Teams installs an app from. It holds the manifest and two icons."""
    manifest = json.loads((FOLDER / "teams.json").read_bytes())
    manifest["id"] = manifest["bots"][0]["botId"] = client_id
    manifest["name"]["short"] = name
    manifest["developer"] = {key: name if key == "name" else url for key in manifest["developer"]}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as package:
        package.writestr("manifest.json", json.dumps(manifest, indent=2))
        package.writestr("color.png", _icon(192, manifest["accentColor"]))
        package.writestr("outline.png", _icon(32, "#0000"))
    return file.getvalue()


def _icon(size: int, background: str) -> bytes:
    """Return a PNG of a white tick."""
    image, file = Image.new("RGBA", (size, size), background), io.BytesIO()
    points = [(x * size, y * size) for x, y in ((0.27, 0.52), (0.44, 0.68), (0.73, 0.35))]
    ImageDraw.Draw(image).line(points, "white", size // 10, joint="curve")
    image.save(file, "PNG")
    return file.getvalue()
