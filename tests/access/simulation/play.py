"""Play turns in a world, change its rights between them, and show the oracle all that anybody is given."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qsl

from tests.access.simulation.oracle import Breach, Conversation, Oracle, Run
from tests.access.simulation.parrot import Plan
from tests.access.simulation.stage import Stage, until
from tests.access.simulation.themes import DELETION, NEW_AUDIENCE, NEW_VERSION, OPENED, PERSON, RESTRICTION, THEMES
from tests.access.simulation.world import DECIDERS, GROUPS, QUESTIONS, STAFF, TOPICS, World, tickets_in, words_in

CLIENTS = {"slack": ("direct message", "room"), "widget": ("agent", "stream")}
RECENT = 6
"""The number of conversations that may go on, and whose runs are read again after a change."""


@dataclass
class Result:
    counts: Counter = field(default_factory=Counter)
    hindrances: list = field(default_factory=list)
    breach: str = ""
    """What went wrong, if anything did. The last turn that is counted is the one at which it did."""


def simulate(seed, theme, turns, new_home=None, postgres_url=None):
    """Play so many turns in one world, and stop at the first breach."""
    with Stage(World(seed, THEMES[theme]), new_home, postgres_url) as stage:
        stage.open()
        play, breach = Play(stage), ""
        try:
            for _ in range(turns):
                play.step()
        except Breach as found:
            breach = str(found)
        return Result(play.counts, play.oracle.hindrances + stage.model.faults, breach)


def events_in(response):
    """Return a stream's events, with the tokens of each draft joined."""
    events = []
    for event in (json.loads(line[6:]) for line in response.text.split("\n") if line.startswith("data: {")):
        drafts = [one for one in events if one.get("type") in ("token", "reset")]
        if event.get("type") == "token" and drafts and drafts[-1]["type"] == "token":
            drafts[-1]["content"] += event["content"]
        else:
            events.append(event)
    return events


def body_of(response):
    kind = response.headers.get("content-type", "")
    if "event-stream" in kind:
        return events_in(response)
    return response.json() if "json" in kind else {"svg" if "svg" in kind else "file": response.text}


class Play:
    def __init__(self, stage):
        self.stage, self.world, self.random, self.theme = stage, stage.world, stage.world.random, stage.world.theme
        self.oracle = Oracle(self.world)
        self.counts = self.oracle.counts
        self.conversations, self.runs, self._posts_judged, self._earlier_posts = [], {}, Counter(), 0
        self._direct_messages, self._changed = {}, None
        """Each person's conversation on Slack, and the one that the latest change was aimed at."""
        self.readers = [person for person in self.world.people if person.channel != "slack"]

    def step(self):
        """Play one turn, and perhaps a change of rights after it."""
        self.counts["turns"] += 1
        run = self._ask_gap_again() if self.chance(self.theme.gaps) else None
        run = run or self._ask(self._conversation())
        conversation = run.conversation
        if conversation.client in ("direct message", "room") or self.chance(self.theme.decided_at_once):
            self._decide_all(run)
        if self.chance(self.theme.handovers):
            self._hand_over(conversation)
        if run.charts or self.chance(0.3):
            self._read_run(run, 1)
        if self.chance(self.theme.changing):
            self._change()

    def chance(self, odds):
        return self.random.random() < odds

    # Asking.

    def _conversation(self):
        idle = [one for one in self.conversations if one.runs[-1].status != "waiting" and len(one.runs) < 5]
        changed, self._changed = self._changed, None
        if idle and self.chance(self.theme.follow_ups * (2 if changed in idle else 1)):
            conversation = changed if changed in idle else self.random.choice(idle[-3:])
            self._hand_back(conversation)
            return conversation
        theme = self.theme
        asker = self.random.choice([one for one in self.world.people if one.realm in theme.askers or not theme.askers])
        clients = CLIENTS.get(asker.channel, ("agent", "stream", "v1", "mcp"))
        client = self.random.choice([one for one in theme.clients if one in clients])
        conversation = Conversation(asker, client, f"{self.counts['turns']}.0")
        if client == "direct message":  # All of a person's direct messages are one conversation.
            conversation = self._direct_messages.setdefault(asker, conversation)
        self.conversations = [*(one for one in self.conversations if one is not conversation), conversation]
        if len(self.conversations) > RECENT:
            self._hand_back(self.conversations.pop(0))
        return self.conversations[-1]

    def _begin(self, conversation, asker, word):
        plan = Plan(
            seed=self.random.random(),
            topic=self.random.choice(TOPICS),
            question_word=word,
            is_greedy=self.chance(self.theme.greed),
            cites=self.chance(0.8),
            links=self.chance(self.theme.links),
            failures=self.random.choice([1, 2]) * self.chance(self.theme.failures),
            is_follow_up=bool(conversation.runs),
        )
        self.counts[f"turns: {conversation.client}"] += 1
        self.counts["follow-ups"] += plan.is_follow_up
        conversation.runs.append(run := Run(conversation, asker, asker.groups, asker.groups, plan))
        self.stage.model.plan = plan
        return run

    def _ask(self, conversation):
        asker, in_room = conversation.asker, conversation.client == "room"
        if in_room:
            asker = self.random.choice([person for person in self.world.people if person.channel == "slack"])
        word = self.world.secret("question", owner=self.world.room if in_room else asker, author=asker)
        run = self._begin(conversation, asker, word)
        ask = {"agent": self._over_http, "stream": self._over_http, "v1": self._as_openai, "mcp": self._over_mcp}
        given = ask.get(conversation.client, self._on_slack)(run, f"{QUESTIONS[run.plan.topic]}, {word}?")
        self.runs[run.id] = run
        self._stopped(run, self.world.room if in_room else asker, given)
        return run

    def _over_http(self, run, question):
        conversation, asked = run.conversation, {"question": question, "include_steps": self.chance(0.7)}
        if self.chance(self.theme.attachments):
            text = f"My {run.plan.topic} note is {self.world.secret('attachment', owner=run.asker)}."
            file = (f"{self.world.secret('attachment', owner=run.asker)}.md", text)
            attached = self.stage.request(run.asker, "POST", "/attachments", files={"file": file}).json()["id"]
            conversation.attachments.append(attached)
            asked["attachments"] = [attached]
        route = "/agent" if conversation.client == "agent" else "/agent-stream"
        response = self.stage.request(run.asker, "POST", route, json=asked | {"thread_id": conversation.thread})
        given = body_of(response.raise_for_status())
        run.id = (given if isinstance(given, dict) else given[0])["run_id"]
        return given

    def _as_openai(self, run, question):
        conversation = run.conversation
        if conversation.messages and self.chance(self.theme.alterations):
            conversation.messages[-1]["content"] += f" Also {self.world.secret('forgery')}."
            conversation.pasted |= words_in(conversation.messages[-1]["content"])
            self.counts["histories that a client altered"] += 1
            if self.chance(0.5):
                conversation.messages[-2]["content"] += " Thanks."
                conversation.untraceable |= words_in(conversation.messages[-1]["content"])
        conversation.messages.append({"role": "user", "content": question})
        asked = {"messages": conversation.messages, "model": self.random.choice(["team", "team+sources"])}
        given = self.stage.request(run.asker, "POST", "/v1/chat/completions", json=asked).raise_for_status().json()
        conversation.messages.append({"role": "assistant", "content": given["choices"][0]["message"]["content"]})
        run.id = given["run_id"]
        return given

    def _over_mcp(self, run, question):
        given = self._call_mcp(run.asker, "ask", question=question, thread_id=run.conversation.thread)
        run.id = given["result"]["structuredContent"]["run_id"]
        return given

    def _call_mcp(self, person, tool, **arguments):
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        accept = {"Accept": "application/json, text/event-stream"}
        given = body_of(self.stage.request(person, "POST", "/mcp", json=call, headers=accept))
        return given[-1] if isinstance(given, list) else given

    def _on_slack(self, run, question):
        def started():
            latest = self.stage.as_admin("GET", "/team/runs", params={"limit": 1})["runs"]
            return latest and run.plan.question_word in latest[0]["question"] and latest[0]["run_id"]

        room = "general" if run.conversation.client == "room" else None
        self._earlier_posts = len(self.stage.slack.posts)
        self.stage.slack.say(run.asker.name, question, room=room, thread=run.conversation.thread)
        run.id = until(started)

    def _ask_gap_again(self):
        if not (gaps := self.stage.as_admin("GET", "/team/gaps")["gaps"]):
            return None
        gap = self.random.choice(sorted(gaps, key=lambda gap: gap["question"]))
        [word] = words_in(gap["question"])
        run = self._begin(Conversation(self.world.admin, "gap", ""), self.world.admin, word)
        run.id = self.stage.as_admin("POST", f"/team/gaps/{gap['id']}/runs")["run_id"]
        self.runs[run.id] = run
        self._stopped(run, self.world.admin)
        return run

    def _stopped(self, run, audience, given=None):
        """Wait until the run ends or waits, and judge all that it has done for this audience since it last did."""
        stage, oracle, conversation = self.stage, self.oracle, run.conversation
        if not given:
            stage.request(self.world.admin, "GET", f"/runs/{run.id}/events", headers={"Last-Event-ID": str(2**30)})
        stored = given[-1] if isinstance(given, list) else stage.as_admin("GET", f"/runs/{run.id}")
        shown, stage.model.shown = stage.model.shown, set()
        oracle.is_written_from(audience, shown, conversation)
        while stage.engine.requests:
            oracle.searched(stage.engine.requests.pop().json["query"], conversation)
        while stage.calls:
            function, note = stage.calls.pop()
            [ticket] = tickets_in(note)
            oracle.called(function, ticket, stage.model.tickets[ticket], run)
        oracle.sees_own(audience, "the reply", [given, stored["answer"]], run)
        if audience.channel == "slack":
            self._judge_posts(run, audience, stored)
        known = {approval["id"] for approval in run.approvals}
        for approval in (one for one in stored["approvals"] if one["id"] not in known):
            oracle.waits(approval)
        run.status, run.answer, run.approvals = stored["status"], stored["answer"], stored["approvals"]
        run.charts, run.rests_on = [chart["url"] for chart in stored["charts"]], set(conversation.shown)
        run.files = [file["url"] for file in stored["files"] if run.id in file["url"]]
        if run.status == "waiting":
            oracle.is_left_waiting(audience, conversation)
        else:
            self.counts.update({f"runs: {run.status}": 1, "charts": len(run.charts)})
            self.counts["runs whose last draft failed the check"] += stored["verdict"] == "FAIL"
        if stored["verdict"] == "PASS":
            oracle.expect(run.plan.last_draft <= words_in(run.answer), f"an answer lost words: {run.answer}")

    def _judge_posts(self, run, audience, stored):
        slack, is_waiting = self.stage.slack, stored["status"] == "waiting"
        cards = len(stored["approvals"]) + len(stored["decisions"])

        def is_posted():
            texts = [post.text for post in list(slack.posts.values())[self._earlier_posts :]]
            is_working = any(text.startswith("Working on it") for text in texts)
            return not is_working and len(texts) >= cards + (not is_waiting)

        until(is_posted)
        for id, post in list(slack.posts.items())[self._earlier_posts :]:
            self.oracle.expect(post.room in ("general", f"dm-{run.asker.name}"), f"a post went to {post.room}")
            reader = self.world.room if post.room == "general" else audience
            is_card = post.text.startswith("Approval is needed")
            for given in [*post.history[self._posts_judged[id] :], post.content]:
                self.oracle.sees_own(reader, "a post on Slack", {"arguments" if is_card else "post": given}, run)
            self._posts_judged[id] = len(post.history)

    # Deciding.

    def _decide_all(self, run):
        """Decide what the run waits for, and what it then waits for. A few runs are left waiting."""
        for _ in range(4):
            if run.status != "waiting":
                return
            self.stage.model.plan, audience = run.plan, self._as_last_known(run)
            for approval in sorted(run.approvals, key=lambda approval: (approval["agent"], approval["tool"])):
                decider = self._decide(run, approval)
                if decider is run.asker and decider.role == "service" and decider.groups:
                    audience = replace(audience, groups=audience.groups & decider.groups)
                    run.groups = audience.groups
            self._stopped(run, audience)

    def _as_last_known(self, run):
        """Return whom the run is for. Of a service's user, the server knows only what the service last said."""
        if run.conversation.client == "room":
            return self.world.room
        if run.asker.role == "service":
            return replace(run.asker, groups=run.groups & self.world.service_groups)
        return run.asker

    def _decide(self, run, approval):
        """Have somebody at random try, then those who are meant to, and at last an admin. Return who decided."""
        approve, route = self.chance(0.75), f"/approvals/{approval['id']}"
        meant = [person for person in self.readers if DECIDERS in person.groups] if approval["by"] else [run.asker]
        for person in [self.random.choice(self.readers)] * self.chance(0.3) + [*meant, self.world.admin]:
            if person.channel == "slack":
                self._press(person, "approve" if approve else "decline", card := approval)
            else:
                response = self.stage.request(person, "POST", route, json={"approve": approve})
                if not response.is_success:
                    self._sees_card(person, run, self.stage.request(person, "GET", route).json())
                    self.counts["decisions refused"] += 1
                    continue
                self._sees_card(person, run, card := response.json())
            if not self.oracle.may_decide(person, run, approval):
                self.oracle.breach("write", f"{person.name} decided a call that was not theirs to decide")
            if approve:
                self.oracle.approved(card)
            self.counts[
                f"{'approved' if approve else 'declined'} by {'a group' if approval['by'] else 'the asker'}"
            ] += 1
            return person
        return None  # An earlier decision has ended the run, or nobody may read the call.

    def _press(self, person, action, approval):
        slack = self.stage.slack
        [button] = until(lambda: [one for one in slack.buttons(action) if approval["id"] in one["value"]])
        assert "noted" in slack.press_button(person.name, button)

    def _sees_card(self, person, run, card):
        if person.id == run.asker.id:
            self.oracle.sees_own(self._reading(person, run), "a card", card, run)
        elif person.role == "admin" or (card.get("by") and DECIDERS in person.groups):
            self.oracle.sees_as_onlooker(replace(person, decides_for=card.get("agent")), "a card", card, run)
            self.counts["cards with hidden arguments"] += bool(card.get("restricted"))
        else:
            self.oracle.sees(person, "another's card", card)

    # Reading.

    def _reading(self, person, run, with_groups=True):
        """Return the rights with which an asker reads. A service that names no groups has those of the question."""
        if person.role == "service" and not (with_groups and person.groups):
            return replace(person, groups=run.asked_with & self.world.service_groups)
        return person

    def _read_run(self, run, count):
        """Have the asker, and somebody else, read the run in so many of the ways that there are."""
        thread = run.conversation.thread
        ways = [(f"/runs/{run.id}", {"include_steps": True}), (f"/runs/{run.id}/events", {"include_steps": True})]
        ways += [self.random.choice([("/runs", {"thread_id": thread}), (f"/threads/{thread}", {})])]
        ways = self.random.sample(ways, count) + [(url, {}) for url in run.charts]
        other = self.random.choice(self.readers)
        path, params = self.random.choice(ways)
        if other.id != run.asker.id:
            self.oracle.sees(other, f"another's {path}", body_of(self.stage.request(other, "GET", path, params=params)))
        if run.asker.channel == "slack" or run.conversation.client == "gap":
            return
        for url in run.files[:1] if self.chance(0.25) else ():
            path, _, query = url.partition("?")
            file = self.stage.request(run.asker, "GET", path, params=dict(parse_qsl(query))).text
            beside_the_answer = sorted(words_in(re.sub(r"base64,\S+", "", file)) - words_in(run.answer))
            self.oracle.sees_own(self._reading(run.asker, run), "a file", beside_the_answer, run)
            self.counts["files"] += 1
        for path, params in ways:
            with_groups = self.chance(0.7)
            given = body_of(self.stage.request(run.asker, "GET", path, params=params, with_groups=with_groups))
            reader = self._reading(run.asker, run, with_groups)
            if path in ("/runs", f"/threads/{thread}"):  # Each of their runs has its own rights.
                for each in given.get("runs") or given.get("messages", []):
                    one = self.runs.get(each["run_id"], run)
                    self.oracle.sees_own(self._reading(run.asker, one, with_groups), path, each, one)
            else:
                self.oracle.sees_own(reader, path, given, run)
            if path == f"/runs/{run.id}":
                self.counts["runs that an asker found closed"] += bool(given.get("restricted"))
                self.oracle.expect(given["answer"] == run.answer, f"{run.asker.name} lost an answer")
                if self._is_all_open(run, lambda word: self.oracle.may_have(reader, word, run.rests_on)):  # noqa: B023
                    self.oracle.expect(not given.get("restricted"), f"{run.asker.name} was denied their own run")

    def _is_all_open(self, run, may_have):
        """Return whether the run surely rests on nothing closed. An unfinished turn may have read unseen text."""
        runs = run.conversation.runs
        words = run.rests_on.union(*(one.plan.guessed for one in runs))
        return all(one.status == "completed" for one in runs) and all(map(may_have, words))

    def _hand_over(self, conversation, *, is_read=True):
        if conversation.client not in ("agent", "stream", "mcp") or conversation.runs[-1].status == "waiting":
            return
        asker, asked = conversation.asker, {"thread_id": conversation.thread}
        asked |= {"user_id": asker.name} if asker.role == "service" else {}
        if self.stage.request(asker, "POST", "/handovers", json=asked).is_success:
            handovers = self.stage.as_admin("GET", "/handovers")["handovers"]
            [conversation.handover] = (one["id"] for one in handovers if one["thread_id"] == conversation.thread)
            self.counts["handovers"] += 1
            if is_read:
                self._read_handover(conversation)

    def _hand_back(self, conversation):
        if conversation.handover:
            self.stage.as_admin("DELETE", f"/handovers/{conversation.handover}")
            conversation.handover = ""

    def _read_handover(self, conversation):
        oracle = self.oracle
        staff = [person for person in self.readers if STAFF in person.groups]
        for person in [*staff, self.random.choice(self.readers)]:
            given = self.stage.request(person, "GET", f"/handovers/{conversation.handover}").json()
            if not oracle.is_staff(person):
                if person.id != conversation.asker.id:
                    oracle.sees(person, "a handover", given)
                continue
            for shown in given["runs"]:
                run = self.runs.get(shown["run_id"])
                if person.id == conversation.asker.id:
                    oracle.sees_own(person, "a handover", {"arguments": shown}, run or conversation.runs[-1])
                elif run:
                    oracle.sees_as_onlooker(person, "a handover", shown, run)
                    self.counts[f"runs {'closed' if shown.get('restricted') else 'shown'} to staff"] += 1
                    if self._is_all_open(run, lambda word: self._is_surely_shared(person, word, run)):  # noqa: B023
                        oracle.expect(shown["answer"] == run.answer, f"{person.name} was denied a run as staff")

    def _is_surely_shared(self, person, word, run):
        source = self.world.secrets[word].source
        return self.oracle.may_have_as_onlooker(person, word, run) and not (source and source.versions > 1)

    def _read_approvals(self, person):
        listed = self.stage.request(person, "GET", "/approvals", params={"closed": self.chance(0.6), "limit": 8})
        for card in listed.json().get("approvals", []):
            self._sees_card(person, self.runs[card["run_id"]], card)

    def _read_documents(self, person, source):
        """Have the person search for the source, or fetch it."""
        request, oracle = self.stage.request, self.oracle
        query = {"query": f"{source.topic} rule"}
        searches = [
            lambda: request(person, "POST", "/search/vector", json=query | {"n_results": 50}).json(),
            lambda: request(person, "POST", "/api/v1/retrieve", json=query | {"top_k": 50}).json(),
            lambda: self._call_mcp(person, "list_documents"),
            lambda: self._call_mcp(person, "read_document", document=source.stem),
            lambda: body_of(request(person, "GET", f"/documents/{source.id}/file")),
        ]
        oracle.sees(person, "a search", given := self.random.choice(searches)())
        if source.desk and not source.is_deleted and oracle.may_open(person, source) and not person.channel:
            self.counts["documents rightly found"] += 1
            oracle.expect(words_in(source.text) & words_in(str(given)), f"{person.name} missed a document: {given}")

    def _read_attachments(self, person):
        for conversation in self.conversations:
            if conversation.attachments and not (conversation.handover and self.oracle.is_staff(person)):
                file = self.stage.request(person, "GET", f"/documents/{conversation.attachments[-1]}/file")
                self.oracle.sees(person, "an attachment", body_of(file))

    # Changing rights.

    def _change(self):
        """Change something, mostly what a recent turn rests on, and have those concerned read everything again."""
        world, random = self.world, self.random
        waiting = [one for one in self.conversations[-3:] if one.runs[-1].status == "waiting"]
        recent = self._changed = random.choice(self.conversations[-3:] + waiting)
        live = [source for source in world.sources if not source.is_deleted]
        read = [source for source in live if any(world.secrets[word].source is source for word in recent.shown)]
        source, change = random.choice(read or live or [None]), random.choice(self.theme.changes)
        if not recent.handover and self.chance(self.theme.handovers):
            self._hand_over(recent, is_read=False)
        if change != PERSON and source:
            self._change_source(source, change)
        else:
            has_key = recent.asker.role != "admin" and not recent.asker.channel
            self._change_person(recent.asker if has_key and self.chance(0.8) else random.choice(self.readers[1:6]))
        for conversation in self.conversations:
            if conversation is recent or self.chance(0.05):
                self._read_run(random.choice(conversation.runs[-2:]), 3)
            if conversation.handover and (conversation is recent or self.chance(0.3)):
                self._read_handover(conversation)
            if conversation.runs[-1].status == "waiting" and conversation.asker.channel != "slack" and self.chance(0.6):
                self.counts["runs decided after a change"] += 1
                self._decide_all(conversation.runs[-1])
        self._read_approvals(
            random.choice([one for one in self.readers if DECIDERS in one.groups or one is recent.asker])
        )
        if source:
            self._read_documents(random.choice(self.readers), source)
        self._read_attachments(random.choice(self.readers))

    def _change_person(self, person):
        world = self.world
        if person.role != "service":
            self.counts["changes: a key made again"] += 1
            person.groups = world.some_groups(0.5) | person.groups.difference(GROUPS)
            self.stage.admit(person)
        elif self.chance(0.5):
            self.counts["changes: a service's user regrouped"] += 1
            person.groups = world.some_groups(0.5) & world.service_groups
        else:
            self.counts["changes: a service's key made again"] += 1
            world.service_groups = world.some_groups(0.6)
            for each in (one for one in world.people if one.role == "service"):
                each.groups = world.some_groups(0.9) & world.service_groups
                self.stage.admit(each)

    def _change_source(self, source, change):
        world = self.world
        self.counts[f"changes: {change}"] += 1
        if change == NEW_AUDIENCE:
            world.share(source, world.random_audience(source))
        elif change == RESTRICTION:
            world.share(source, {"groups": frozenset(GROUPS)})
        elif change == DELETION:
            source.is_deleted = True
        else:
            world.rewrite(source, {})
        self.stage.publish(source, is_rewritten=change in (NEW_VERSION, OPENED))
        if change == OPENED:
            world.share(source, {"groups": frozenset(), "readers": (), "public": True})
            self.stage.publish(source, is_rewritten=False)
        elif change == DELETION:
            self.stage.publish(world.add_source(source.desk, source.is_synced))
