"""Turn a report into plain rows: remove totals, headings and hidden rows, and put the groups' names in columns."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np
from duckdb import DuckDBPyConnection

from deskhand.tools.sql.loading.column_types.base import ColumnType
from deskhand.tools.sql.loading.column_types.numbers import NATIVE
from deskhand.tools.sql.loading.reports.groups import MAX_LEVELS, find_headings, find_summing_rows
from deskhand.tools.sql.loading.reports.table_body import Flags, SummaryRow, TableBody, equal
from deskhand.tools.sql.loading.reports.totals import MAX_SUSPECTS, find_suspects, find_totals, is_doubtful
from deskhand.tools.sql.loading.splitting import first_few
from deskhand.tools.sql.loading.staging import Staged


@dataclass
class Flattened:
    remarks: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    added: dict[str, tuple[str, list[str]]] = field(default_factory=dict)
    """Maps each added column's label to its description, and to the labels of the columns that it came from."""
    types_still_hold: bool = True
    """Whether the only change was to remove the suspect rows, so that the types inferred without them still hold."""


def flatten(db: DuckDBPyConnection, staged: Staged, types: Sequence[ColumnType], place: str) -> Flattened:
    """Flatten the `staged` table in place, and append the label of each added column to `staged.labels`."""
    if staged.has_only_data and not staged.hidden:
        return Flattened(types_still_hold=False)
    body, done = TableBody(db, staged, types), Flattened()
    suspects = find_suspects(body)
    body.parts[[suspect.row for suspect in suspects if suspect.is_part and suspect.row and not suspect.is_empty]] = True
    groups = find_headings(body, suspects)
    groups += find_summing_rows(body, suspects)
    totals = find_totals(body, suspects)
    kept = body.is_data & ~body.hidden
    # If a whole group is hidden, its total is kept as data, since that is all that the sheet shows of it.
    for summary in sorted([*groups, *totals], key=lambda summary: len(summary.span)):
        rows = slice(summary.span.start, summary.span.stop)
        if body.hidden[rows].any() and not (kept[rows].any() or body.hidden[summary.row] or body.lone[summary.row]):
            kept[summary.row] = True
    parts = _uncounted_parts(body, kept, [*groups, *totals])
    has_hidden_sums = _keep_hidden_sums(db, body, kept, [*groups, *totals])
    groups, totals = ([each for each in found if not kept[each.row]] for found in (groups, totals))

    def say(where: list[str], sentence: str, rows: Sequence[int]) -> None:
        if rows:
            where.append(sentence.format(f"{place} {first_few(sorted(body.lines[list(rows)]))}"))

    say(done.remarks, "Left out as totals: {}.", [total.row for total in totals])
    say(done.remarks, "Left out as group rows: {}.", [group.row for group in groups])
    unequal, odd = ([total.row for total in totals if total.doubt == doubt] for doubt in ("differs", "has_own_text"))
    say(done.warnings, "The file's own total was left out, and differs from the sum of its rows: {}.", unequal)
    say(done.warnings, "Left out as the total of the rows beside it, but perhaps a row of data: {}.", odd)
    unproven = kept & body.is_data
    for total in totals:  # A row that a total adds in is data, whatever its label.
        unproven[total.span.start : total.span.stop] = False
    doubtful = [suspect.row for suspect in suspects if unproven[suspect.row] and is_doubtful(suspect)]
    say(done.warnings, "Kept as data, but perhaps totals of other rows. Judge by their labels: {}.", doubtful)
    say(done.warnings, "Hidden rows were left out: {}.", np.flatnonzero(body.hidden).tolist())
    if has_hidden_sums:
        done.warnings.append("The sheet's own total counts hidden rows, so a row with no name has their sum.")
    if body.suspect.sum() > MAX_SUSPECTS:
        done.warnings.append("Too many rows mention a total for all to be checked, so some totals may remain.")

    body.is_data = kept
    levels = _levels(body, _ended_at_subtotals(groups, totals), totals)
    db.execute("DELETE FROM staged WHERE line IN (SELECT unnest(?::BIGINT[]))", [body.lines[~kept].tolist()])
    was_filled = _fill_down(db, body, [*groups, *totals])
    for level in levels:
        _add_names(db, staged, body, level, done)
    _set_parts_aside(db, staged, body, parts, done)
    done.types_still_hold = not (was_filled or levels or has_hidden_sums or parts) and np.array_equal(
        kept, ~body.suspect
    )
    return done


def _keep_hidden_sums(db: DuckDBPyConnection, body: TableBody, kept: Flags, summaries: list[SummaryRow]) -> bool:
    """Where a visible total counts hidden rows, keep one row with their sum. Return whether any such row was kept.

    This reveals nothing, since the sum can be worked out from the visible total.
    """
    unshown, has_any = body.hidden & body.is_data, False
    for summary in sorted(summaries, key=lambda summary: len(summary.span)) if unshown.any() else ():
        rows = np.array(summary.span, int)
        hidden, every = rows[unshown[rows]], rows[body.is_data[rows]]
        sums = body.figures[hidden].sum(axis=0)
        is_total = equal(body.figures[summary.row], body.figures[every].sum(axis=0)[None], np.array([len(every)]))[0]
        if kept[summary.row]:
            unshown[rows] = False
        elif not body.hidden[summary.row] and (is_total & (sums != 0)).any():
            cells: list[str | None] = [None] * body.width
            for at, figure in zip(np.array(body.numeric)[is_total], sums[is_total], strict=True):
                cells[at] = f"{figure:.0f}" if figure.is_integer() else f"{figure:.15g}{NATIVE}"
            changes = ", ".join(f"c{at} = ?" for at in range(body.width))
            db.execute(f"UPDATE staged SET {changes} WHERE line = ?", [*cells, int(body.lines[hidden[0]])])
            kept[hidden[0]], unshown[rows], has_any = True, False, True
    return has_any


def _fill_down(db: DuckDBPyConnection, body: TableBody, summaries: list[SummaryRow]) -> bool:
    """Copy a name that is written only in its group's first row into the other rows. Return whether any was copied."""
    rows = np.flatnonzero(body.is_data)
    firsts = np.searchsorted(rows, [summary.span.start for summary in summaries if summary.span])
    was_filled = False
    for at, filled in enumerate(body.filled[rows].T[:MAX_LEVELS]):
        if filled.all() or filled.sum() < 2 or not (filled[0] and np.isin(np.flatnonzero(filled), firsts).all()):
            break
        db.execute(
            f"""UPDATE staged SET c{at} = above.name FROM (
                    SELECT line, last_value(c{at} IGNORE NULLS) OVER (ORDER BY line) AS name FROM staged
                ) AS above WHERE staged.line = above.line"""
        )
        was_filled = True
    return was_filled


def _ended_at_subtotals(groups: list[SummaryRow], totals: list[SummaryRow]) -> list[SummaryRow]:
    """Return the groups, ending each at its subtotal if it has just one. Later rows, such as tax, are in no group."""
    totals = sorted(totals, key=lambda total: total.row)
    rows, closed = [total.row for total in totals], []
    for group in groups:
        within = totals[bisect_left(rows, group.span.start) : bisect_left(rows, group.span.stop)]
        ends = [total.row for total in within if group.row <= total.span.start < total.row]
        closed.append(replace(group, span=range(group.span.start, ends[0])) if len(ends) == 1 else group)
    return closed


def _levels(body: TableBody, groups: list[SummaryRow], totals: list[SummaryRow]) -> list[list[SummaryRow]]:
    """Return the summaries whose names are missing from their own rows, by level of nesting, outermost first."""
    rows = np.flatnonzero(body.is_data)
    named = [each for each in (groups if any(group.name for group in groups) else totals) if each.name and each.span]
    named = [each for each in named if body.is_data[each.span.start : each.span.stop].any()]
    firsts = {each: int(rows[np.searchsorted(rows, each.span.start)]) for each in named}
    cells = body.cells(firsts.values())
    levels: list[list[SummaryRow]] = []
    around: list[SummaryRow] = []
    for summary in sorted(named, key=lambda each: (firsts[each], -len(each.span))):
        around = [outer for outer in around if firsts[summary] in outer.span]
        if len(around) == len(levels):
            levels.append([])
        levels[len(around)].append(summary)
        around.append(summary)
    return [
        level
        for level in levels[:MAX_LEVELS]
        if (len(level) > 1 or level[0] in groups)
        and not all(each.name.lower() in map(str.lower, cells[firsts[each]]) for each in level)
    ]


def _uncounted_parts(body: TableBody, kept: Flags, summaries: list[SummaryRow]) -> list[int]:
    """Return the rows labelled "of which", except those that a total needs in order to add up."""
    parts = body.parts & kept
    for summary in summaries if parts.any() else ():
        rows = np.array(summary.span, int)
        sums = body.figures[rows[body.is_data[rows]]].sum(axis=0)
        others = sums - body.figures[rows[body.parts[rows]]].sum(axis=0)
        if abs(body.figures[summary.row] - sums).max() < abs(body.figures[summary.row] - others).max():
            parts[rows] = False
    return list(np.flatnonzero(parts))


def _set_parts_aside(db: DuckDBPyConnection, staged: Staged, body: TableBody, rows: list[int], done: Flattened) -> None:
    """Move the figures of "of which" rows to new columns, where they can be queried but no sum counts them twice."""
    above = [row - 1 for row in rows]
    own, whole = body.figures[rows], body.figures[above]
    is_own = ((own != whole) | ((own != 0) & ~np.isin(own, range(1900, 2100)))).any(axis=0)  # A year is not moved.
    for at in compress(body.numeric, is_own):
        new = _add_column(db, staged, f"{staged.labels[at]}_of_which")
        done.added[staged.labels[new]] = f"a part of the {staged.labels[at]} of a row above", [staged.labels[at]]
        moving = f"UPDATE staged SET c{new} = c{at}, c{at} = NULL WHERE line IN (SELECT unnest(?::BIGINT[]))"
        db.execute(moving, [body.lines[rows].tolist()])


def _add_column(db: DuckDBPyConnection, staged: Staged, label: str) -> int:
    db.execute(f"ALTER TABLE staged ADD COLUMN c{len(staged.labels)} VARCHAR")
    staged.labels.append(staged.unused_label(label))
    return len(staged.labels) - 1


def _add_names(
    db: DuckDBPyConnection, staged: Staged, body: TableBody, level: list[SummaryRow], done: Flattened
) -> None:
    """Write each group's name on its rows: in the column that held the names if that is empty, or else in a new one."""
    at = level[0].column
    if db.execute(f"SELECT count(c{at}) FROM staged").fetchall() != [(0,)]:
        at = _add_column(db, staged, "sub" * len(done.added) + "section")
        made_from = sorted({staged.labels[each.column] for each in level})
        done.added[staged.labels[at]] = "the group that the row is listed under", made_from
    firsts, lasts = (body.lines[[each.span[end] for each in level]].tolist() for end in (0, -1))
    db.execute(
        f"""UPDATE staged SET c{at} = name
            FROM (SELECT unnest(?::BIGINT[]) AS top, unnest(?::BIGINT[]) AS bottom, unnest(?::TEXT[]) AS name)
            WHERE line BETWEEN top AND bottom""",
        [firsts, lasts, [each.name for each in level]],
    )
