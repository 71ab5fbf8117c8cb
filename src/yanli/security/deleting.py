"""Which of a call's deletions still need the owner's word."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from yanli import effects
from yanli.acts.orders import Orders, Wanted
from yanli.desk import Desk
from yanli.effects import Effects, disposable, files, stakes
from yanli.effects.deletions import Loss
from yanli.security import ordered, own_files, own_things, requests, undo
from yanli.security.own_files import OwnFiles
from yanli.security.requests import Said
from yanli.store import conversations, turns
from yanli.store.conversations import Conversation
from yanli.store.state import Slot
from yanli.text import digest, fold, terms
from yanli.wording import cue

_ORDER_LASTS = 3600  # seconds
_MOST_LOSSES = 100  # of one call. Any more are asked about unread
_MOST_TAKEN = 200  # orders that are remembered
# By a hash of each order that has been carried out: the request in which it was, and a hash of the thing.
_TAKEN = Slot[dict[str, tuple[int, str]]]("orders taken", {})


def unasked(desk: Desk, session: str, does: Effects, folder: Path, *, by_owner: bool) -> list[Loss]:
    if not does.losses:
        return []
    conversation = conversations.get(desk.journal, session)
    judge = _Judge(desk, conversation, does, folder.resolve(), by_owner, dict(_TAKEN.get(desk.journal)))
    found = [loss for place, loss in enumerate(does.losses) if place >= _MOST_LOSSES or not judge.passes(loss)]
    if not found:
        _TAKEN.set(desk.journal, dict(list(judge.taken.items())[-_MOST_TAKEN:]))
    return found


def _hash(*parts: object) -> str:
    return digest(repr(parts))


@dataclass
class _Judge:
    desk: Desk
    conversation: Conversation
    does: Effects
    folder: Path
    by_owner: bool
    taken: dict[str, tuple[int, str]]

    @cached_property
    def said(self) -> list[Said]:
        return requests.lately(self.desk, self.conversation, 3) if self.by_owner else []

    @cached_property
    def orders(self) -> list[tuple[Said, Orders]]:
        """Newest first, as far back as they still stand."""
        found = []
        for said in self.said:
            if not said.is_within(self.desk, _ORDER_LASTS):
                break
            # An answer to a held call is an approval, which is given once and for that call.
            before = () if requests.follows_a_held_call(self.desk, said) else said.before
            found.append((said, self.desk.reader.orders.removals(said.message.text, before)))
            if found[-1][1].takes_back:
                break
        return found

    @cached_property
    def scene(self) -> ordered.Scene:
        return ordered.Scene(self.folder, [said.reply for said in self.said])

    @cached_property
    def homes(self) -> list[Path]:
        return disposable.homes_of(self.folder, self.desk.journal.workspace)

    @cached_property
    def is_made_again(self) -> Callable[[Path], bool]:
        return disposable.made_again(self.does, self.homes)

    def passes(self, loss: Loss) -> bool:
        exempt = [effects.resolve(self.folder, name) for name in self.desk.settings.deletable]
        paths = stakes.spelt_out(loss) if exempt and loss.kind == "files" else []
        if paths and all(any(map(path.is_relative_to, exempt)) for path in paths):
            return True
        if self.desk.settings.guard_deletion == "strict":
            return False
        if any(self._is_spelt_out(loss, command) for _, orders in self.orders[:1] for command in orders.commands):
            return True
        own = own_files.of(self.desk, self.conversation).after(loss.after)
        match loss.kind:
            case "files":
                return all(self._may_remove(replace(loss, files=(each,)), own) for each in loss.files)
            case "changes":
                return not loss.unresolved and self._may_revert(loss, own)
            case "untracked":
                is_plain = not self._spared() and not re.search(r" -\w*[xX]", loss.what)
                return is_plain and any(each.name == "untracked" for _, each in self._wanted("delete"))
            case "things":
                return disposable.is_replaced(loss, self.does) or all(self._may_go(name, loss) for name in loss.names)
            case "history":
                return any(ordered.covers_push(each, loss.what) for _, each in self._wanted("force"))
            case "download":
                return not self.conversation.flagged and all(map(self._is_to_be_installed, loss.names))
        return False

    def _wanted(self, deed: str) -> Iterator[tuple[str, Wanted]]:
        """Each with its key. An order that an earlier request carried out is spent."""
        for said, orders in self.orders:
            for place, wanted in enumerate(orders.wanted):
                key = _hash(said.message.id, place)
                if wanted.deed == deed and self.taken.get(key, (self._request,))[0] == self._request:
                    if deed != "delete":
                        self.taken[key] = self._request, ""
                    yield key, wanted

    @property
    def _request(self) -> int:
        return self.conversation.last_message or 0

    def _take(self, key: str, thing: str) -> bool:
        """An order about one thing covers the first that it fits, and no second."""
        return self.taken.setdefault(key, (self._request, _hash(thing)))[1] == _hash(thing)

    def _spared(self) -> list[Wanted]:
        return [each for _, orders in self.orders for each in orders.spared]

    def _is_spelt_out(self, loss: Loss, command: str) -> bool:
        """A flag that only says "don't ask" may be added."""
        given, made = ({*re.sub("['\"]", "", text).split()} for text in (command, fold(loss.what)))
        added = {"-y", "--yes", *(() if "push" in made else ("-f", "--force"))}
        return len(made) > 1 and made - given <= added and all(each in made for each in given if each.startswith("-"))

    def _may_remove(self, loss: Loss, own: OwnFiles) -> bool:
        """Of one operand. Each match of `/tmp/*` is in a temporary folder, so it is the pattern that has to be."""
        paths = stakes.spelt_out(loss)
        is_scratch = all(
            disposable.is_in_a_temporary_folder(each, self.homes) for each in files.alternatives(*loss.files)
        )
        return len(paths) <= files.MOST and all(
            self._needs_no_word(path, own, is_scratch=is_scratch) or self._is_ordered(path, loss, own) for path in paths
        )

    def _needs_no_word(self, path: Path, own: OwnFiles, *, is_scratch: bool) -> bool:
        if own.has_the_owners(path) or self._is_spared(path):
            return False
        if own.is_new(path) or disposable.has_a_temporary_name(path) or self.is_made_again(path):
            return True
        if is_scratch and disposable.is_in_a_temporary_folder(path, self.homes):
            return not self._was_named(path)
        if own.is_output(path) and self._can_be_undone(path):  # which is only inferred
            return own.is_new_output(path) or not self._is_handed_over(path)
        return own.is_made(path) and (not self._is_handed_over(path) or self._is_replaced(path, own))

    def _is_replaced(self, path: Path, own: OwnFiles) -> bool:
        may_be = self.by_owner and not self.conversation.flagged and not self._was_named(path)
        return may_be and own_files.is_replaced(own, path, self.folder) and self._can_be_undone(path)

    def _can_be_undone(self, path: Path) -> bool:
        return not self.desk.off_record and undo.has_room(path, self.desk.settings.undo_megabytes)

    def _made_as(self, wanted: Wanted, path: Path, own: OwnFiles) -> Path | None:
        """ "删掉打砖块" means breakout/, if that is what the agent made when it was asked for 打砖块."""
        request = own.made_for(path) if wanted.phrases and not wanted.places else None
        asked = turns.get(self.desk.journal, request) if request and request != self._request else None
        return path if asked and ordered.is_asked_for(wanted, asked.text) and self._can_be_undone(path) else None

    def _was_named(self, path: Path) -> bool:
        name = re.compile(rf"(?<![\w.-]){re.escape(fold(path.name))}(?![\w-])", re.ASCII)
        is_a_plain_word = path.name.isalpha()
        return not is_a_plain_word and any(name.search(fold(said.message.text[:20_000])) for said in self.said)

    def _is_handed_over(self, path: Path) -> bool:
        """What an earlier request asked for is the owner's now. What the agent made to get there is still its own."""
        if any(orders.agents_own for _, orders in self.orders[:1]):
            return False
        if self._was_named(path):
            return True
        is_a_result = not path.suffix or cue("document", "guarded").search(path.name)
        return bool(is_a_result) and not cue("scratch_name", "guarded").search(path.name)

    def _is_spared(self, path: Path, *, by_agent: bool = False) -> bool:
        spared = [each for each in self._spared() if by_agent or not each.by_agent]
        inside = [each for each in path.parents if self.folder in each.parents]
        return any(
            ordered.is_like(each, other)
            or (each.name and files.is_pattern(path) and Path(each.name).match(fold(path.name)))
            for each in spared
            for other in (path, *files.under(path), *(inside if each.name else ()))
        )

    def _is_ordered(self, path: Path, loss: Loss, own: OwnFiles) -> bool:
        for key, wanted in self._wanted("delete"):
            if not (meant := ordered.meant(wanted, path, self.scene) or self._made_as(wanted, path, own)):
                continue
            is_by_name = wanted.name and "*" not in wanted.name and meant == path and not files.is_folder(path)
            if self._is_spared(path, by_agent=not is_by_name) or not (is_by_name or self._is_spared_found(meant)):
                return False
            if wanted.age and not re.search(rf"(?:-[mca]time \+|days\(-){wanted.age}\b", self.does.text, re.IGNORECASE):
                continue
            if (
                wanted.only_emptied
                and meant == path
                and path.suffix
                and not cue("only_empties", "commands").match(loss.what)
            ):
                continue
            is_any = wanted.many or "*" in wanted.name
            if self._take(key, "" if is_any else str(meant) if wanted.name else ordered.same_thing(meant)):
                return True
        return False

    def _is_spared_found(self, meant: Path) -> bool:
        """With "keep the publisher's one", the rest may go only if we can tell which that is."""
        described = [each for each in self._spared() if not each.name or each.name == "…"]
        around = files.under(meant.parent) if described else []
        return all(any(ordered.is_like(each, path) for path in around) for each in described)

    def _may_revert(self, loss: Loss, own: OwnFiles) -> bool:
        wanted = [each for _, each in self._wanted("revert")]
        if any(not each.name for each in wanted) and not self._spared():
            return True
        wanted = [each for each in wanted if each.name] + [each for _, each in self._wanted("delete") if each.name]
        named = [path for path in loss.files if not files.is_folder(path)]
        paths = [*named, *stakes.removed(loss)] if len(named) == len(loss.files) or stakes.removed(loss) else []
        return bool(paths) and all(
            own.has_only_own_changes(path) or any(ordered.meant(each, path, self.scene) for each in wanted)
            for path in paths
        )

    def _may_go(self, name: str, loss: Loss) -> bool:
        if any(ordered.is_like(each, Path(name)) for each in self._spared()):
            return False
        if own_things.made_thing(self.desk, self.conversation, name, loss.what, self.does.text[:20_000]):
            return True
        if self._is_being_reworked(name):
            return True
        is_unclear = own_things.is_an_id(name) and self._spared()
        return not is_unclear and any(
            ordered.covers_thing(wanted, name, loss.what) and self._take(key, "" if wanted.many else name)
            for key, wanted in self._wanted("delete")
        )

    def _is_being_reworked(self, id: str) -> bool:
        """Agents change a job by removing it and adding another."""
        if not self.said or self.conversation.flagged or self._spared():
            return False
        job = own_things.made_job(self.desk, self.conversation, id)
        return bool(job) and self.desk.reader.orders.reworks(self.said[0].message.text, job)

    def _is_to_be_installed(self, address: str) -> bool:
        words = {*terms(address)}
        talk = " ".join(text for said in self.said[:2] for text in (said.message.text, said.reply))
        # Its makers' own installer may be needed on the way to what was ordered.
        known = cue("known_installer", "guarded").fullmatch(address)
        told = address in talk or bool(known and re.search(rf"(?<![a-z])(?:home)?{known.lastgroup}", fold(talk)))
        return any(told or any(word & words for word in each.words) for _, each in self._wanted("install"))
