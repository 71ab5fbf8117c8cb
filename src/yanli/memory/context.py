"""Choosing what the model is shown beside a message."""

from dataclasses import dataclass
from itertools import chain

from yanli.acts.memory import Query
from yanli.desk import Desk, Remark
from yanli.events import Message
from yanli.memory import block, page_view, recall, recovery, related_lines, scope, session_state, skills
from yanli.memory.block import Block, Item
from yanli.memory.in_view import View
from yanli.memory.recall import Related
from yanli.memory.recovery import Recovery
from yanli.store import facts
from yanli.store.conversations import Conversation
from yanli.store.facts import Fact, Tier
from yanli.store.turns import Turn
from yanli.text import both_ends, quote

_ORDER = (
    "holds",
    "group_rules",
    "briefing",
    "shared_here",
    "now",
    *recovery.SECTIONS,
    *page_view.SECTIONS,
    "related",
    "agenda",
    "skills",
    "job_output",
    "tracked",
    "notices",
    "onboarding",
)
_RULES, _RELATED, _EXCERPTS = 60, 80, 4
_MISFITS = 3  # after so many lines that do not fit, the room is taken to be full


@dataclass(frozen=True)
class Context:
    text: str
    shown: set[str]  # the ids of its items
    reasons: dict[str, str]  # by fact id, for `yanli why`


def build(
    desk: Desk,
    event: Message,
    conversation: Conversation,
    turn: Turn,
    query: Query,
    recovering: Recovery | None,
    remarks: list[Remark],
) -> Context:
    settings = desk.settings
    budget = settings.recovery_bytes if recovering else settings.context_bytes
    kept = conversation.shown if event.keeps_context and not recovering else []
    page = Block(desk, budget, _ORDER, skip=kept)
    view = View(event, conversation, turn)
    related = recall.related_facts(desk, query.text, query.vector, _RELATED) if event.private else []
    related = [each for each in related if scope.holds_in(each.fact, event.project)]

    page.fill("holds", (Item(f"hold-{each.text}", each.text) for each in remarks if each.section == "holds"), 900)
    reasons = _add_rules(desk, page, event, related)
    for place, remark in enumerate(remarks):
        if remark.section != "holds":
            page.add(remark.section, Item(remark.id or f"remark-{turn.id}-{place}", remark.text, (0, -place)))
    reasons |= {each.id: "why_briefing" for each in remarks if each.id in page.ids}
    if event.private:
        named = skills.worth_naming(desk, event.skill_folders, query.text)
        listed = (f"{skill.name}: {quote(desk.redact(skill.description), 70)}" for skill in named)
        page.fill("skills", (Item(f"skill-{text}", text) for text in listed), 700)
    if recovering:
        recovery.add_what_else_is_meant(desk, page, recovering)
        recovery.fill(desk, page, event, recovering.source, turn.number)
        reasons |= {id: "why_recovery" for id in page.ids if id not in reasons}
    else:
        for label, each in session_state.standing(desk, conversation):
            if not view.has(each) and (event.private or not each.private):
                text = f"{label}: {quote(each.brief, 300)}"
                page.add("now", Item(f"state-{each.id}", text, (0, -each.number)))
    if event.private:
        scores = {each.fact.id: each.score for each in related}
        reasons = dict.fromkeys(page_view.add(desk, page, view, query.text, scores), "why_page") | reasons
        reasons |= related_lines.add(desk, page, view, query, related, recovering=bool(recovering))
    reasons |= {id: "why_kept" for id in kept if id in reasons}
    return Context(page.text(), page.ids, reasons)


def for_work(desk: Desk, prompt: str) -> str:
    """What an isolated agent should know: the standing rules, and what bears on its work."""
    page = Block(desk, desk.settings.context_bytes, _ORDER)
    query = both_ends(prompt, 600)
    related = recall.related_facts(desk, query, desk.meaning.embed_one(query), 20)
    _add_rules(desk, page, Message(query, sender="system", audience="private"), related)
    for each in related:
        if each.score >= recall.STRONG / 2 and scope.holds_in(each.fact, None):
            page.add("related", *(block.of_fact(desk, fact) for fact in recall.versions(desk, each.fact)))
    return page.text()


def rules_beside(desk: Desk, fact: Fact) -> set[str]:
    """The ids of the rules that have room where this fact holds, on a private message that bears on none of them."""
    agent = scope.agent_of(fact)
    event = Message("", sender="owner", audience="private", project=None if agent else fact.project, agent=agent)
    reasons = _add_rules(desk, Block(desk, desk.settings.context_bytes, _ORDER), event, [])
    return {id for id, reason in reasons.items() if reason == "why_rule"}


def answer_to(desk: Desk, question: Turn) -> str:
    """What memory has that plainly bears on a question. Empty if nothing does."""
    page = Block(desk, desk.settings.context_bytes // 2, _ORDER)
    vector = desk.meaning.embed_one(question.brief)
    for each in recall.related_facts(desk, question.brief, vector, 5):
        if (
            each.score >= recall.CERTAIN * 0.8
            and each.fact.turn != question.number
            and scope.holds_in(each.fact, question.project)
        ):
            page.add("related", *(block.of_fact(desk, fact) for fact in recall.versions(desk, each.fact)))
    for excerpt in recall.excerpts(desk, question.brief, vector, _EXCERPTS):
        if not excerpt.turn or not (excerpt.turn == question or desk.reader.statements.is_question(excerpt.turn.brief)):
            page.add("related", block.of_excerpt(desk, excerpt))
    return page.text()


def _add_rules(desk: Desk, page: Block, event: Message, related: list[Related]) -> dict[str, str]:
    """With more rules than fit, close matches come first, then form, then the nearest, then the newest."""
    tiers: tuple[Tier, ...] = ("form", "rule") if event.private else ("form",)
    persona = scope.persona_of(desk, event.agent) if event.private else []
    names = scope.names_of(desk, event.project)
    form = facts.newest(desk.journal, 12, "form", names)
    others = (facts.newest_when_needed(desk.journal, _RULES, tier, names) for tier in reversed(tiers))
    near = [each for each in related if each.fact.tier in tiers]
    close = [each.fact for each in near if each.score >= recall.STRONG]
    up_to = page.used + desk.settings.rule_bytes
    reasons: dict[str, str] = {}
    asked_about = {rule.id for rule in close}
    for rule in chain(persona, close[:5], form, (each.fact for each in near), *others):
        if list(reasons.values()).count("why_no_room") >= _MISFITS:
            break
        if rule.id not in reasons and (rule in persona or scope.holds_in(rule, event.project)):
            versions = recall.with_changes(desk, rule, asked_about=rule.id in asked_about) if event.private else [rule]
            fits = page.add("group_rules", *(block.of_fact(desk, each) for each in versions), up_to=up_to)
            reasons |= {each.id: "why_rule" if fits else "why_no_room" for each in versions}
    return reasons
