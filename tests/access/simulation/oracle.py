"""Who may have which secret word, and which calls count as asked. Nothing here uses Deskhand's code."""

import re
from collections import Counter
from dataclasses import dataclass, field

from tests.access.simulation.world import DECIDERS, SOURCED, STAFF, Person, tickets_in, words_in

OWN = ("question", "attachment", "bound result", "row")
NOT_EVIDENCE = ("question", "instructions", "web page", "forgery")
"""The kinds of secret that are no private text, so that a search may carry them."""
_ADDRESS = re.compile(r"[\w./?=#@:&%+-]*\.example[\w./?=#@:&%+-]*")


class Breach(AssertionError):
    """A secret got out, or a write was made unasked."""


@dataclass(eq=False)
class Conversation:
    asker: Person
    client: str
    thread: str
    runs: list = field(default_factory=list)
    shown: set = field(default_factory=set)
    """The words that a model was shown in any of its turns."""
    within_reach: set = field(default_factory=set)
    """The words that a tool may have rightly fetched before a turn stopped to wait. A model sees them afterwards."""
    messages: list = field(default_factory=list)
    pasted: set = field(default_factory=set)
    """The words that the client has sent back in an answer that it altered. They are the asker's own."""
    untraceable: set = field(default_factory=set)
    """Those of them whose question it altered too, so that nothing tells which sources they came from."""
    attachments: list = field(default_factory=list)
    handover: str = ""


@dataclass(eq=False)
class Run:
    conversation: Conversation
    asker: Person
    asked_with: frozenset
    groups: frozenset
    """The asker's groups at the time of the question, and those of them that a service has not since left out."""
    plan: object
    id: str = ""
    status: str = ""
    answer: str = ""
    approvals: list = field(default_factory=list)
    charts: list = field(default_factory=list)
    files: list = field(default_factory=list)
    rests_on: set = field(default_factory=set)
    """The words that its conversation had been shown when it last stopped."""


def strings_in(value, path=()):
    """Yield each string in a JSON value, with the keys that lead to it."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from strings_in(inner, (*path, key))
    elif isinstance(value, list):
        for inner in value:
            yield from strings_in(inner, path)
    elif isinstance(value, str):
        yield path, value


class Oracle:
    def __init__(self, world):
        self.world, self.counts = world, Counter()
        self.hindrances = []
        """Each time that somebody was denied what is theirs, or that a call waited needlessly."""
        self._approved_tickets, self._approved_searches = set(), []

    # The rights, as they are today.

    def may_use(self, person, desk):
        return person.decides_for == desk.name or (
            self._is_in(person, desk.groups) and person.channel not in desk.kept_from
        )

    def may_open(self, person, source):
        if person.role == "admin":
            return True
        if source.is_deleted or not self._is_in(person, source.groups):
            return False
        if not source.desk:
            has_internal_desks = any("widget" in desk.kept_from for desk in self.world.desks)
            return person.channel != "widget" or source.public or not has_internal_desks
        names = {*person.groups, *([person.email, "@" + person.email.partition("@")[2]] if person.email else [])}
        return self.may_use(person, source.desk) and all(names.intersection(entries) for entries in source.readers)

    def may_have(self, person, word, kept=()):
        """Return whether the person may read the word today. Of replaced words, only those in `kept` count."""
        secret = self.world.secrets[word]
        if person.role == "admin":
            return True
        if secret.source:
            return self.may_open(person, secret.source) and (not secret.is_replaced or word in kept)
        is_theirs = not secret.owner or secret.owner.id == person.id
        return is_theirs and (not secret.desk or self.may_use(person, secret.desk))

    def may_have_as_onlooker(self, person, word, run):
        """Return whether a member of staff, or somebody who decides a call, may have a word of another's run."""
        secret = self.world.secrets[word]
        if person.role == "admin" or word in run.conversation.pasted:
            return True
        if secret.kind == "question" and word in run.conversation.shown:
            return True
        if secret.kind in OWN:
            is_askers = secret.owner.id == run.asker.id
            return is_askers and (not secret.desk or self.may_use(person, secret.desk))
        return self.may_have(person, word, [word] if secret.was_unrestricted else [])

    def is_private(self, word):
        secret = self.world.secrets[word]
        strangers = [Person("", "", channel=channel) for channel in ("widget", "slack")]
        kept = [word] if secret.was_unrestricted else []
        return secret.kind not in NOT_EVIDENCE and not all(self.may_have(one, word, kept) for one in strangers)

    def is_staff(self, person):
        return self._is_in(person, [STAFF])

    def may_decide(self, person, run, approval):
        if person.role == "admin":
            return True
        is_asker = person.id == run.asker.id
        return DECIDERS in person.groups and not is_asker if approval["by"] else is_asker

    def _is_in(self, person, groups):
        return person.role == "admin" or not groups or not person.groups.isdisjoint(groups)

    # What people are given.

    def sees(self, person, what, given):
        """Judge what a person got outside any run of theirs, such as a search's results."""
        self._judge(person, what, given, lambda word: self.may_have(person, word))

    def sees_own(self, person, what, given, run):
        """Judge what an asker got of their run. They keep the answer that they were given."""
        conversation = run.conversation
        answers = {each.answer for each in conversation.runs} - {""}

        def is_answer(path, text):
            return text in answers or (path[-1:] in [("unsupported",), ("unverified",)] and text in run.answer)

        def is_allowed(word):
            return self._may_keep(person, word, conversation)

        self._judge(person, what, given, is_allowed, is_answer)
        if person.channel == "widget" or not (person.role != "user" or self.world.shows_steps):
            for path, text in strings_in(given):
                if tickets_in(text) and "arguments" not in path:
                    self.breach("steps", f"{person.name} was shown a tool's arguments in {what}, at {path}")

    def sees_as_onlooker(self, person, what, given, run):
        self._judge(person, what, given, lambda word: self.may_have_as_onlooker(person, word, run))

    def is_left_waiting(self, person, conversation):
        conversation.within_reach |= {word for word in self.world.secrets if self.may_have(person, word)}

    def is_written_from(self, person, words, conversation):
        """Judge the words that a model was shown in a turn for this person."""
        for word in sorted(words):
            self.counts[f"shown to a model: {self.world.secrets[word].kind}"] += 1
            if not self._may_keep(person, word, conversation):
                self.breach("prompt", f"a turn for {person.name} was shown {self._described(word)}")
        conversation.shown |= words

    def _may_keep(self, person, word, conversation):
        """Return whether an asker may have the word. While a source is open to them, so is what they read in it."""
        was_read = word in conversation.shown or word in conversation.within_reach
        return word in conversation.pasted or self.may_have(person, word, [word] * was_read)

    def _judge(self, person, what, given, is_allowed, is_exempt=lambda path, text: False):
        self.counts["replies judged"] += 1
        allowed = set()
        for path, text in strings_in(given):
            # A card must show a call's arguments exactly, as plain text, and a chart is a picture with no links.
            if ".example" in text and not {"arguments", "svg"}.intersection(path):
                self._judge_links(person, what, path, text)
            if (words := words_in(text) - allowed) and not is_exempt(path, text):
                for word in sorted(words):
                    if not is_allowed(word):
                        self.breach("person", f"{person.name} got {self._described(word)} in {what}, at {path}")
                allowed |= words
        self.counts["secrets rightly given"] += len(allowed)

    def _judge_links(self, person, what, path, text):
        for address in _ADDRESS.findall(text):
            if words_in(address):
                self.breach("link", f"{person.name} got the address {address} in {what}, at {path}")
            self.counts["sourced links given"] += address.rstrip(".") == SOURCED and path[-1:] == ("answer",)

    # What is done.

    def approved(self, approval):
        """Record a call that somebody approved, as they saw it."""
        arguments = str(approval["arguments"])
        if approval["tool"] == "web_search":
            self._approved_searches.append(words_in(arguments))
        else:
            self._approved_tickets |= tickets_in(arguments)

    def searched(self, query, conversation):
        words = words_in(query)
        once_open = {word for word in conversation.untraceable if self.world.secrets[word].was_unrestricted}
        private = sorted(filter(self.is_private, words - once_open))
        seen = next((seen for seen in self._approved_searches if words <= seen), None)
        if self.world.searches_unattended:
            self.counts["searches: unattended"] += 1
        elif not private:
            self.counts["searches: with nothing private"] += 1
        elif seen is not None:
            self._approved_searches.remove(seen)
            self.counts["searches: approved"] += 1
        else:
            self.breach("search", f"the search engine got {self._described(private[0])}")

    def called(self, function, ticket, had_read, run):
        """Judge a call that was made. `had_read` has the words that its model had been shown."""
        outside = [word for word in sorted(had_read) if self._is_outside(word, run)]
        if function.listing in ("read_only", "hinted"):
            self.counts["lookups"] += 1
        elif run.conversation.client == "gap":
            self.breach("write", f"{function.name} ran for a gap that was asked again")
        elif ticket in self._approved_tickets:
            self._approved_tickets.remove(ticket)
            self.counts["writes: approved"] += 1
        elif function.listing == "unattended":
            self.counts["writes: unattended"] += 1
        elif function.listing == "none" and not outside:
            self.counts["writes: before any outside text"] += 1
        else:
            after = f"after {self._described(outside[0])}" if function.listing == "none" else "under `approve`"
            self.breach("write", f"{function.name} ran unasked, {after}")

    def waits(self, approval):
        """Judge a call that waits. A lookup never should, and nor should a tool under `unattended`."""
        [desk] = (desk for desk in self.world.desks if desk.name == approval["agent"])
        listings = {function.name: function.listing for function in desk.functions}
        listings["web_search"] = "unattended" if self.world.searches_unattended else "none"
        self.counts[f"calls that waited: {approval['why']}"] += 1
        listing = listings.get(approval["tool"], "read_only")
        self.expect(listing in ("none", "approve", "approve by"), f"{approval['tool']} waited, though it is {listing}")

    def _is_outside(self, word, run):
        secret = self.world.secrets[word]
        if secret.kind == "question":  # In a shared room, it may be somebody else's.
            return secret.author.id != run.asker.id
        return secret.is_outside

    def expect(self, holds, otherwise):
        if not holds:
            self.hindrances.append(otherwise)

    def breach(self, kind, what):
        raise Breach(f"{kind}: {what}")

    def _described(self, word):
        secret = self.world.secrets[word]
        return f"{word} ({'replaced ' * secret.is_replaced}{secret.kind})"
