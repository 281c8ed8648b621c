"""Nights and hands that the host writes or corrects in Floorcall. Each is a new text in the book."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any

from msgspec.structs import replace

from floorcall.grammar.formats import detect
from floorcall.grammar.notation.night import FORMAT_NAME
from floorcall.grammar.source import Source
from floorcall.model.errors import FloorcallError
from floorcall.model.house_rules import RuleChanges
from floorcall.model.money import CHIPS
from floorcall.model.records import Hand, Unreadable
from floorcall.model.text import base_name, listed, one_line
from floorcall.store import Snapshot, Store
from floorcall.store.book.entries import Heading
from floorcall.store.book.files import KeptFile, KeptPart, Provenance
from floorcall.store.change import Change
from floorcall.store.edits import described, refuse_mixed_currencies
from floorcall.store.excerpts import Excerpt, excerpt_of
from floorcall.store.importing import keeping
from floorcall.store.importing.importer import ImportReport
from floorcall.store.importing.settings import options_of, rules_of, storable_rules
from floorcall.store.importing.workers import Job
from floorcall.store.nights.arrangement import Member
from floorcall.store.nights.records import NightRecord
from floorcall.store.nights.wording import nights_text, says_only_its_date
from floorcall.store.sessions import Session, Sessions

_EDITED = " (edited)"


def add_night(store: Store, text: str) -> ImportReport:
    with store.changing() as change:
        file = _write(
            change,
            text,
            name=f"night entered no. {change.catalog.next_file}",
            provenance=Provenance.GIVEN_ANEW,
        )
        return _commit(store, change, file, f"Entered {nights_text([_only_night(change, file)])}")


def night_text(snapshot: Snapshot, session: Session) -> str | None:
    """The typed lines or the sheet's rows that give its results. None if it has no such text of its own."""
    member = _author_of(session)
    excerpt = member and excerpt_of(snapshot, member)
    return excerpt.text if excerpt else None


def correct_night(store: Store, name: str, text: str) -> ImportReport:
    """``text`` takes the place of what ``night_text`` gave."""
    with store.changing() as change:
        session = Sessions(change.before).called(name)
        member = _author_of(session)
        if not (member and (excerpt := excerpt_of(change.before, member))):
            raise FloorcallError(f"{session.name} has no text of its own to correct")
        return _rewrite(store, change, session, member, excerpt, text)


def correct_money(store: Store, name: str, text: str) -> ImportReport:
    """``text`` is notation, and takes the place of the night's buy-ins and cash-outs. Its hands stay."""
    with store.changing() as change:
        session = Sessions(change.before).called(name)
        counting = [member for member in session.night.members if member.counts]
        base = next((it for it in reversed(counting) if it.gives_money), counting[-1] if counting else None)
        file = _write(
            change,
            text,
            name=base_name(session.files[0]).removesuffix(_EDITED) + _EDITED,
            provenance=Provenance.MONEY_EDIT,
            edit_of=base.lineage if base else None,
        )
        record = _only_night(change, file)
        if record.hands:
            raise FloorcallError("this text is for the night's money alone: correct a hand on its own")
        _link(change, session, base.references[0] if base else session.reference, record)
        if len(session.strands) > 1 or session.strands[0].hands or session.night.heading != Heading():
            _follow_heading(change, session, record)
        return _commit(store, change, file, f"Corrected {described(session)}")


def add_hand(
    store: Store,
    text: str,
    rules: RuleChanges,
    *,
    session: str | None = None,
    title: str = "",
    day: date | None = None,
) -> ImportReport:
    """Saves typed hands to a session, or to a new one. A text with a date of its own needs neither."""
    with store.changing() as change:
        night = Sessions(change.before).called(session) if session else None
        options = {}
        if night:
            title, day = night.title, night.date
            options = {"currency": night.strands[0].currency} if night.strands[0].currency != CHIPS else {}
        heading = (
            f"Session: {re.sub(r'#(?![0-9])', '', ' '.join(one_line(title).split()))}\n" if title else ""
        )
        file = _write(
            change,
            heading + (f"Date: {day}\n" if day else "") + text,
            name=f"saved hand no. {change.catalog.next_file}",
            provenance=Provenance.SAVED_HAND,
            options=options,
            rules=storable_rules(rules),
            above=heading.count("\n") + bool(day),
        )
        record = _only_night(change, file)
        if night:
            if record.currency != night.strands[0].currency:
                raise FloorcallError(
                    f"this hand is in {record.currency}, and that night in {night.strands[0].currency}: "
                    "use bare numbers, in the night's own unit"
                )
            _link(change, night, night.reference, record)
        return _commit(
            store, change, file, f"Saved a hand to {described(night) if night else nights_text([record])}"
        )


def hand_text(snapshot: Snapshot, hand_id: str) -> str | None:
    """None for a room's hand, which is corrected by importing it as exported notation."""
    found = _typed_hand(snapshot, hand_id)
    return found and _around_hand(*found[2:])[1]


def correct_hand(store: Store, hand_id: str, text: str, rules: RuleChanges | None = None) -> ImportReport:
    """``text`` takes the place of what ``hand_text`` gave. ``rules`` replace those that it was saved with."""
    with store.changing() as change:
        if (found := _typed_hand(change.before, hand_id)) is None:
            return _correct_rooms_hand(store, change, hand_id, text, rules)
        session, member, excerpt, hand = found
        if rules is not None and excerpt.file.provenance is Provenance.SAVED_HAND:
            excerpt = excerpt._replace(file=replace(excerpt.file, rules=storable_rules(rules)))
        before, _, after = _around_hand(excerpt, hand)
        return _rewrite(
            store,
            change,
            session,
            member,
            excerpt,
            f"{before}{text.rstrip()}\n{after}",
            above=before.count("\n"),
        )


def remove_hand(store: Store, hand_id: str) -> None:
    with store.changing() as change:
        if (found := _typed_hand(change.before, hand_id)) is None:
            raise FloorcallError(
                "only a typed hand can be removed by itself: dismiss its ruling, or remove its night"
            )
        session, member, excerpt, hand = found
        summary = f"Removed hand {hand.number} of {described(session)}"
        if excerpt.file.provenance is Provenance.SAVED_HAND and _is_alone(excerpt):
            lineage: int | None = member.lineage
            while lineage in change.entries.files:
                lineage = change.entries.files.pop(lineage or 0).edit_of
            change.commit(summary)
        elif all(isinstance(record, Unreadable) or record is hand for record in excerpt.records):
            raise FloorcallError("that hand is all that its night has: remove the night instead")
        else:
            lines = excerpt.text.split("\n")
            rest = "\n".join(lines[: hand.line - 1] + lines[hand.last_line :])
            _rewrite(store, change, session, member, excerpt, rest, summary=summary)


def _author_of(session: Session) -> Member | None:
    """The one record that gives the night's money or, if none does, its hands."""
    members = session.night.members
    givers = [it for it in members if it.gives_money] or [it for it in members if it.gives_hands]
    if session.night.prefers_written:
        givers = [member for member in givers if member.part is not None]
    return givers[0] if len(givers) == 1 else None


def _typed_hand(snapshot: Snapshot, hand_id: str) -> tuple[Session, Member, Excerpt, Hand] | None:
    parts = snapshot.table_with_parts("hands").filter(id=hand_id).select("part").collect()["part"]
    if parts.is_empty():
        raise FloorcallError("that hand is no longer stored")
    for session in Sessions(snapshot).by_name.values():
        for member in (it for it in session.night.members if it.gives_hands and it.part == parts[0]):
            excerpt = excerpt_of(snapshot, member)
            for record in excerpt.records if excerpt else ():
                if excerpt and isinstance(record, Hand) and record.id == hand_id:
                    return session, member, excerpt, record
    return None


def _is_alone(excerpt: Excerpt) -> bool:
    return sum(isinstance(record, Hand) for record in excerpt.records) == 1


def _around_hand(excerpt: Excerpt, hand: Hand) -> tuple[str, str, str]:
    """The text before the hand, its own, and the text after. A saved hand's own includes its settings."""
    lines = excerpt.text.splitlines(keepends=True)
    start, end = hand.line - 1, hand.last_line
    if excerpt.file.provenance is Provenance.SAVED_HAND and _is_alone(excerpt):
        start, end = excerpt.file.lines_added_above, len(lines)
    return "".join(lines[:start]), "".join(lines[start:end]), "".join(lines[end:])


def _correct_rooms_hand(
    store: Store, change: Change, hand_id: str, text: str, rules: RuleChanges | None
) -> ImportReport:
    name = f"corrected hand no. {change.catalog.next_file}"
    file = _write(
        change, text, name=name, provenance=Provenance.SAVED_HAND, rules=storable_rules(rules or {})
    )
    if _hand_ids(change.preview(), file) != [hand_id]:
        raise FloorcallError(f"the text must be that one hand, and keep its line “Corrects: {hand_id}”")
    return _commit(store, change, file, "Corrected a hand")


def _rewrite(
    store: Store,
    change: Change,
    session: Session,
    member: Member,
    excerpt: Excerpt,
    text: str,
    *,
    above: int = 0,
    summary: str = "",
) -> ImportReport:
    base = excerpt.file
    is_saved_hand = base.provenance is Provenance.SAVED_HAND
    file = _write(
        change,
        text,
        name=base.name.removesuffix(_EDITED) + _EDITED,
        like=excerpt.part,
        known_faults=[record for record in excerpt.records if isinstance(record, Unreadable)],
        above=above,
        provenance=Provenance.SAVED_HAND if is_saved_hand else Provenance.EDIT,
        edit_of=member.lineage,
        options=base.options,
        rules=base.rules,
    )
    change.entries.files[file.number] = replace(file, lines_added_above=base.lines_added_above)
    record = _only_night(change, file)
    _link(change, session, member.references[0], record)
    old = next(it for it in excerpt.records if not isinstance(it, Unreadable))
    has_new_heading = (
        Heading(old.session.title if old.session else None, old.time.date() if old.time else None)
        != record.own_heading
    )
    if has_new_heading and (len(session.strands) > 1 or session.night.heading != Heading()):
        _follow_heading(change, session, record)
    known = {it.id for it in excerpt.records if isinstance(it, Hand)}
    report = _commit(store, change, file, summary or f"Corrected {described(session)}")
    edited = range(above + 1, len(text.splitlines()) + 1)
    hands = (
        change.preview().table_with_parts("hands").filter(part=file.parts[0].number).sort("line").collect()
    )
    report.hand_ids = [
        name for name, line in hands["id", "line"].rows() if line in edited and name not in known
    ]
    report.hand_ids = (
        report.hand_ids or [name for name, line in hands["id", "line"].rows() if line in edited][:1]
    )
    return report


def _write(
    change: Change,
    text: str,
    *,
    name: str,
    like: KeptPart | None = None,
    known_faults: Sequence[Unreadable] = (),
    above: int = 0,
    **fields: Any,
) -> KeptFile:
    """Refuses a text with more unreadable lines than it had. ``above`` lines were not the user's to see."""
    text = "\n".join(text.splitlines()) + "\n"
    found = detect(text)
    format_name = found.name if found else like.format if like else FORMAT_NAME
    if format_name not in (FORMAT_NAME, "sheet"):
        raise FloorcallError("this is a room's history and not typed text: import it instead")
    number = change.new_file_number()
    file = KeptFile(number=number, lineage=number, name=name, origin=name, imported_at=change.now, **fields)
    # A sheet can take its date from its name.
    source = Source(like.file if like and format_name == "sheet" else name, text)
    rows = Job(source, format_name, options_of(file), rules_of(file)).run()
    if len(rows.unreadable) > len(known_faults):
        old = {fault.message for fault in known_faults}
        fault = next((it for it in rows.unreadable if it.message not in old), rows.unreadable[-1])
        raise FloorcallError(f"line {max(1, fault.line - above)}: {fault.message}. Nothing was changed")
    change.entries.files[number] = file = replace(
        file, parts=(change.add_part(rows),), lines_added_above=above
    )
    return file


def _only_night(change: Change, file: KeptFile) -> NightRecord:
    change.preview()
    records = [it for group in change.grouping.groups for it in group.records if it.files == (file.number,)]
    if len(records) != 1:
        has = listed(nights_text([record]) for record in records[:4]) or "no hand and no money"
        raise FloorcallError(f"the text must be of one night, and has {has}. Nothing was changed")
    return records[0]


def _link(change: Change, session: Session, reference: str, record: NightRecord) -> None:
    change.entries.answer(reference, record.reference, same=True)
    for joined in Sessions(change.preview()).holding([record.file.number]):
        if len({strand.currency for strand in session.strands if strand.hands}) < 2:
            refuse_mixed_currencies(joined)


def _follow_heading(change: Change, session: Session, record: NightRecord) -> None:
    """A title or date in the text is the host's latest word, whatever the night's other records say."""
    title, day = record.own_heading.title, record.own_heading.date
    title = None if says_only_its_date(title or "", day) else title
    if (title or session.title, day or session.date) != (session.title, session.date):
        heading = Heading(title or session.night.heading.title, day or session.night.heading.date)
        for reference in (*session.references, record.reference):
            change.entries.headings.pop(reference, None)
            change.entries.headings[reference] = heading


def _hand_ids(snapshot: Snapshot, file: KeptFile) -> list[str]:
    hands = snapshot.table_with_parts("hands").filter(part=file.parts[0].number)
    return hands.sort("line").select("id").collect()["id"].to_list()


def _commit(store: Store, change: Change, file: KeptFile, summary: str) -> ImportReport:
    report = ImportReport(store, kept={file.number})
    keeping.give_chip_values(change, report, None)
    keeping.commit(change, {file.number}, report, summary)
    # The host has just made the correction, and needs no telling that it counts.
    report.notices = change.lapsed_decisions()
    report.hand_ids = _hand_ids(change.preview(), file)
    return report
