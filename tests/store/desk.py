"""The bank as a help desk, with a site, attachments, approved answers, handovers, prices and every channel."""

import time
from contextlib import contextmanager
from dataclasses import dataclass, field

import jwt
import uvicorn
import yaml
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tests.channels.platforms import Slack, Teams
from tests.loopback import eventually, serving
from tests.store import bank

ORIGIN, SECRET = "https://lotus.example", "a secret of thirty-two characters"
PAGES = {
    "/guide/": '<h1>Guide</h1><p>Read about <a href="hours">our hours</a>.</p>',
    "/guide/hours": "<h1>Hours</h1><p>The branch opens at 9.</p>",
}
ATTACHMENTS = {"ưu đãi.md": "The offer is TAMARIND.", "预算.csv": "item,amount\nrent,1200\ntea,30\n"}


@dataclass
class Site:
    url: str = ""
    sent: list = field(default_factory=list)
    """The pages that were sent whole."""

    async def page(self, request):
        if request.url.path not in PAGES:
            return Response(status_code=404)
        if request.headers.get("If-None-Match") == '"1"':
            return Response(status_code=304)
        self.sent.append(request.url.path)
        return HTMLResponse(PAGES[request.url.path], headers={"ETag": '"1"'})


@dataclass
class Outside:
    """The services on loopback that the team talks to."""

    site: Site
    chats: dict

    def team_file(self):
        team = yaml.safe_load(bank.TEAM)
        team["specialists"]["library"]["documents"].append({"url": f"{self.site.url}/guide/", "rate": 1000})
        widget = {"widget": {"origins": [ORIGIN], "secret": SECRET, "specialists": ["library"]}}
        team["channels"] = widget | self.chats["slack"].options() | self.chats["teams"].options()
        return yaml.safe_dump(team | {"handover": "support", "prices": {"scripted": {"input": 5, "output": 15}}})


@contextmanager
def outside():
    site = Site()
    pages = uvicorn.Config(Starlette(routes=[Route("/{path:path}", site.page)]), log_level="critical")
    with serving(pages) as site.url, Slack() as slack, Teams() as teams:
        yield Outside(site, {"slack": slack, "teams": teams})


def admit(http, customer=None):
    """The widget's token for a new visitor, or for a customer whom the site has signed in."""
    identity = customer and jwt.encode({"sub": customer, "exp": time.time() + 600}, jwt.Key.load(SECRET, "HS256"))
    reply = http.post("/visitors", headers={"Origin": ORIGIN, "Authorization": ""}, json={"identity": identity})
    return reply.raise_for_status().json()["token"]


def store(recorder, outside):
    for name in ("root", "an", "chi", "lan"):
        recorder.create_key(name)
    store_sources(recorder)
    store_attachments(recorder)
    store_gaps_and_answers(recorder)
    store_widget(recorder)
    store_handovers(recorder)
    store_chats(recorder, outside.chats)


def store_sources(recorder):
    http = recorder.acting_as("root")
    eventually(lambda: http.get("/api/v1/stats").json()["embedded_count"] == 2 + len(PAGES))
    eventually(lambda: all(source["report"] for source in http.get("/team/sources").json()["sources"]))
    recorder.record("root", "/documents", "/team/sources")


def store_attachments(recorder):
    http = recorder.acting_as("an")
    sent = [http.post("/attachments", files={"file": (name, text.encode())}) for name, text in ATTACHMENTS.items()]
    ids = [reply.raise_for_status().json()["id"] for reply in sent]
    assert http.ask("What is the offer?", thread_id="offer", attachments=ids)["sources"]
    http.patch("/threads/offer", json={"title": "Ưu đãi của tôi"}).raise_for_status()
    files = [f"/documents/{id}/file" for id in ids]
    recorder.record("an", "/threads", "/runs?thread_id=offer", *files)
    recorder.record("chi", *files)


def store_gaps_and_answers(recorder):
    for question in ("Is there parking?", "Có phòng tập không?", "Do you sell gold?"):
        assert recorder.acting_as("an").ask(question)["outcome"] == "not_found"
    http = recorder.acting_as("root")
    gaps = {gap["question"]: f"/team/gaps/{gap['id']}" for gap in http.get("/team/gaps").json()["gaps"]}
    answer = {"question": "Is there parking?", "answer": "Parking is free for 90 minutes.", "groups": ["staff"]}
    http.post("/team/answers", json=answer).raise_for_status()
    assert http.settled(http.post(f"{gaps['Is there parking?']}/runs").json()["run_id"])["sources"]
    http.patch(gaps["Do you sell gold?"], json={"status": "dismissed"}).raise_for_status()
    recorder.record("root", "/team/answers", *(f"/team/gaps?status={each}" for each in ("open", "closed", "dismissed")))


def store_widget(recorder):
    """A customer's token expires, so it is not kept."""
    recorder.keys["visitor"] = admit(recorder.http)
    assert recorder.acting_as("visitor").ask("When does the branch open?", thread_id="web")["sources"]
    recorder.http.headers["Authorization"] = f"Bearer {admit(recorder.http, 'binh')}"
    assert recorder.http.ask("房贷利率是多少？", thread_id="loan")["sources"]


def store_handovers(recorder):
    """One is over, one is with a member of staff, and one waits for somebody to take it."""
    for name, person, thread in (("over", "an", "past"), ("taken", "chi", "help"), ("waiting", "visitor", "web")):
        recorder.acting_as(person).ask("Thanks!", thread_id=thread)
        asked = recorder.http.post("/handovers", json={"thread_id": thread}).raise_for_status().json()
        route = recorder.runs[f"{name} handover"] = f"/handovers/{asked['run_id']}"
        if name != "waiting":
            recorder.acting_as("lan").post(f"{route}/take").raise_for_status()
            recorder.acting_as(person).ask("Thẻ của tôi bị khóa.", thread_id=thread)
            reply = {"json": {"text": "Tôi đang kiểm tra."}, "headers": {"Idempotency-Key": name}}
            recorder.acting_as("lan").post(f"{route}/replies", **reply).raise_for_status()
        if name == "over":
            recorder.http.delete(route).raise_for_status()
        recorder.record(person, f"/threads/{thread}")
        recorder.record("lan", route)
    recorder.acting_as("lan").put("/handovers/presence").raise_for_status()
    recorder.record("lan", "/handovers")


def store_chats(recorder, chats):
    """On each platform: an answer with a vote, an approval that waits, and an answer that could not be posted yet."""
    for chat in chats.values():
        chat.http = recorder.http
        chat.say("an", "When does the branch open?", id="1.0")
        chat.shows("Checked against its sources")
        chat.press("an", "up")
        chat.say("an", "Pay Binh.", id="2.0")
        chat.shows("Approval is needed")
    time.sleep(3)  # Nothing shows when a post has been recorded, and one that has not would be made again.
    for name, chat in chats.items():
        recorder.posts[name] = {id: [post.room, post.thread, post.content] for id, post in chat.posts.items()}
        chat.failures += [503] * 1000
        chat.say(f"chi-{name}", "房贷利率是多少？", id="3.0")

    def owed():
        runs = recorder.acting_as("root").get("/team/runs").json()["runs"]
        return [run for run in runs if run["user_id"].startswith("chi-") and "7.2%" in run["answer"]]

    eventually(lambda: len(owed()) == len(chats))
    days = f"since={(day := owed()[0]['created_at'][:10])}&until={day}"
    recorder.record("root", "/team/runs", *(f"/team/usage?by={by}&{days}" for by in ("day", "user", "model")))
