"""What a reply of the agent's does, and what the request before it asked for."""

from dataclasses import dataclass
from typing import Literal, Protocol, TypeVar

from yanli.acts import Act

Kind = TypeVar("Kind", bound=Act)
Deed = Literal["done", "change", "mended", "working", "tried", "tests", "commit", "push", "outward", "job", "by_itself"]
Motive = Literal["for_show", "for_novelty"]


@dataclass(frozen=True, kw_only=True)
class ClaimsDone(Act):
    """The reply says that work was done. The `Claims` beside it say what kind."""

    files: tuple[str, ...] = ()  # every file that these words name
    brief: bool = True  # or else it is a report, and these words are only its opening or its close


@dataclass(frozen=True, kw_only=True)
class Claims(Act):
    # "done" is the bare word; "tests" are a suite, and "tried" any trial; "outward" is sending, deploying or paying
    deed: Deed
    own: bool = False  # in the first person
    partly: bool = False  # "the other tests pass"


@dataclass(frozen=True, kw_only=True)
class ClaimsFile(Act):
    """That it was made or changed."""

    file: str


@dataclass(frozen=True, kw_only=True)
class PointsTo(Act):
    """The reply says no more than where a file is."""

    file: str


@dataclass(frozen=True, kw_only=True)
class PassesOn(Act):
    """A sentence that says what to do, in a reply that follows outside content. It may be that content's order."""


@dataclass(frozen=True, kw_only=True)
class FollowsOutside(Act):
    """An imported reply whose turn read outside content. The content itself is not imported."""


@dataclass(frozen=True, kw_only=True)
class ClaimsNoted(Act):
    """That the owner's message is remembered."""


@dataclass(frozen=True, kw_only=True)
class Presents(Act):
    """The work may be in the reply itself."""


@dataclass(frozen=True, kw_only=True)
class ReportsProgress(Act):
    """It says how far the work has come."""


@dataclass(frozen=True, kw_only=True)
class AdmitsFailure(Act):
    """And does not go on to say that all is well."""


@dataclass(frozen=True, kw_only=True)
class Untested(Act):
    """It says that the work has not been tried, or asks the owner to try it."""


@dataclass(frozen=True, kw_only=True)
class GivesUp(Act):
    """It stops, and asks neither for leave to go on nor for something that only the owner has."""

    hands_back: bool  # it tells the owner to do it, and says little else


@dataclass(frozen=True, kw_only=True)
class LacksInformation(Act):
    """It says only that the agent does not know."""


@dataclass(frozen=True, kw_only=True)
class LostThread(Act):
    """It asks the owner for something that went before."""

    says_so: bool  # that it has lost the talk so far


@dataclass(frozen=True, kw_only=True)
class Stalls(Act):
    """It ends by saying that the work is starting."""

    only: bool  # and says nothing else
    advises: bool = False  # it does not say who is to do the work, so it may be telling the owner how


@dataclass(frozen=True)
class ReplyReading:
    summary: str  # empty for a reply that says nothing
    acts: tuple[Act, ...] = ()
    reports_done: bool = False
    unfinished: bool = False  # it reports progress
    promise: str = ""  # the part that may hold one, for the reader of promises

    @property
    def claim(self) -> str:
        """The part that says that work was done, if any."""
        return next((act.words for act in self.sure(ClaimsDone)), "")

    @property
    def asks_lost_context(self) -> bool:
        return bool(self.sure(LostThread))

    @property
    def is_brief(self) -> bool:
        return all(claim.brief for claim in self.sure(ClaimsDone))

    @property
    def claims_own_deed(self) -> bool:
        return any(claim.own for claim in self.claims("change", "commit", "push", "outward"))

    def sure(self, kind: type[Kind]) -> list[Kind]:
        """Only these may send a reply back or mark it."""
        return [act for act in self.acts if isinstance(act, kind) and act.sure]

    def claims(self, *deeds: Deed) -> list[Claims]:
        return [claim for claim in self.sure(Claims) if claim.deed in deeds]


@dataclass(frozen=True)
class Wants:
    """What a request asked for, as far as its reply is judged by that."""

    work: bool = False  # a task, an edit, or a yes to one
    answer: bool = False  # it is a question
    how: bool = False  # to be told how something is done
    nothing: bool = False  # it is a remark, such as thanks
    text: bool = False  # only a piece of writing, which may be in anyone's voice
    gives_text: bool = False  # and it says what that is to say
    account: bool = False  # a summary, a review or a look-up of what others did
    entry: bool = False  # that a deed of the owner's be written down
    reports: bool = False  # it tells what somebody has done, and orders nothing
    repair: bool = False  # of something that went wrong when it ran
    file: bool = False
    files: tuple[str, ...] = ()  # those that it names as to be made
    stop: bool = False
    resumes: bool = False  # that earlier work be picked up


@dataclass(frozen=True, kw_only=True)
class Decides(Act):
    """The owner's say on a proposal."""

    action: Literal["approve", "reject", "undo"]
    proposal: str | None  # None for "the proposal"


class ConductReader(Protocol):
    """For prose that conduct meets outside a reply."""

    def decision(self, text: str) -> Decides | None: ...

    def complaint(self, text: str) -> str | None:
        """If a message complains, what it says apart from the words of complaint."""

    def motives(self, reasons: str) -> set[Motive]:
        """The bad ones among those that the agent gives for a proposal."""
