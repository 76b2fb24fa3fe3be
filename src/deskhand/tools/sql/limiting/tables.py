"""Mark the tables that `rows` limits, and withhold those through which other people's rows could be read."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from deskhand.core.errors import ConfigError
from deskhand.tools.sql.catalog import NO_ROW, Column, DataSource, Table, mentions
from deskhand.tools.sql.limiting.conditions import is_comparable
from deskhand.tools.sql.limiting.elsewhere import OtherLimits
from deskhand.tools.sql.options import EVERY_ROW, SqlOptions

_STOPPED = "No query is run until this is corrected."


@dataclass(frozen=True)
class RowPlan:
    """What `rows` does to each table of a source, by the table's name."""

    owners: Mapping[str, list[tuple[Column, str]]] = field(default_factory=dict)
    withheld: Mapping[str, str] = field(default_factory=dict)
    """The reason why each withheld table could give other people's rows away."""
    renamed: Mapping[str, str] = field(default_factory=dict)
    """New names for the tables that are named after a title in their file, which may be another person's name."""
    files: Collection[str] = ()
    """The files that have a limited or withheld table. What the loader says about them may quote anybody's rows."""
    routines: Collection[str] = ()
    """The database's own functions, which could read any row."""

    @property
    def problems(self) -> list[str]:
        fix = "Under `rows`, give it a limit, or write `{}: all` to show everybody all its rows."
        return [f"{name} is withheld, since {why}. {fix.format(name)}" for name, why in self.withheld.items()]

    def apply(self, table: Table) -> Table:
        """Return the table as every user may be told of it. If it is limited, it has no rows and no samples."""
        owners, name = self.owners.get(table.name), self.renamed.get(table.name)
        shown = replace(table, name=name, sql=f'"{name}"') if name else table
        if table.name in self.withheld:
            why = "It is withheld, since it may hold other people's rows."
            return Table(shown.name, shown.sql, problem=why, is_withheld=True)
        if table.problem:  # The reason may quote a cell.
            return Table(shown.name, shown.sql, problem="The log says why.", is_withheld=True)
        if table.file in self.files:
            doubt = f"A result from {shown.sql} may be incomplete, because of how its file is laid out."
            shown = replace(shown, comment="", remarks=[], warnings=[doubt] if table.warnings else [])
        if not owners:
            return shown
        columns = list(map(_without_quotes, table.columns))
        return replace(shown, columns=columns, owners=owners, condition=NO_ROW, is_sampled=True, coverage=None)


def plan_rows(tables: Sequence[Table], options: SqlOptions, others: OtherLimits, source: DataSource) -> RowPlan:
    """Decide what `rows` does to these tables. This blocks.

    Raise `ConfigError` if an entry names no table or column, since the table that was meant would otherwise be open.
    """
    entries = {name.casefold(): limit for name, limit in options.rows.items()}
    for name in options.rows:
        _check_entry(name, options.limits.get(name, {}), tables)
    owners, withheld, published = {}, {}, set()
    for table in tables:
        limit = entries.get(table.name.casefold()) or entries.get(table.alias.casefold())
        if limit == EVERY_ROW:
            published.add(table.name)
        elif limit and (found := _owners(table, limit)):
            owners[table.name] = found
        elif limit:
            withheld[table.name] = f"it has no readable column to match the limit on {table.alias}"
        elif others.covers(table.file):
            withheld[table.name] = "its file is in the source of another specialist, which has `rows`"

    limits = [
        (name, limit)
        for one in (options, *others.same_source)
        for name, limit in one.limits.items()
        if entries.get(name.casefold()) != EVERY_ROW
    ]
    routines = source.routines()
    leading = _leading_to(limits, {*owners, *withheld}, published, routines, source)
    withheld |= {table.name: leading[table.name] for table in tables if table.name in leading}

    titled = [table for table in tables if table.file and table.name != table.alias and table.name not in published]
    files = {table.file for table in tables if table.file and (table.name in owners or table.name in withheld)}
    renamed = {
        table.name: f"{table.alias}_part_{number}"
        for number, table in enumerate(titled, 2)
        if table.file in files and table.name.casefold() not in entries
    }
    return RowPlan(owners, withheld, renamed, files, routines)


def _leading_to(
    limits: Sequence[tuple[str, Mapping[str, str]]],
    guarded: set[str],
    published: set[str],
    routines: set[str],
    source: DataSource,
) -> dict[str, str]:
    """Return the tables that `rows` does not name, but that could get around these limits, each with the reason.

    The way round may lead through a table that this specialist's `tables` leaves out, so those are judged too.
    """
    tables = source.all_tables()
    unlisted = [Table(name, name) for name, _ in limits if not any(_is_named(table, name) for table in tables)]
    limited = [*unlisted, *(table for table in tables if any(_is_named(table, name) for name, _ in limits))]
    columns = {column.casefold() for _, limit in limits for column in limit} - {"id"}
    rest = [table for table in tables if not (table.name in guarded or table.name in published or table.problem)]
    definitions = source.definitions()
    beneath = _beneath(limited, {*definitions, *(table.name for table in rest)} - guarded - published, definitions)
    below = [table for table in rest if table.name in beneath]
    alike = {table.name: next(_likenesses(table, limited, columns), beneath.get(table.name)) for table in rest}
    alike |= {table.name: next(_likenesses(table, below, ()), None) for table in rest if not alike[table.name]}
    found = {name: why for name, why in alike.items() if why}
    for view in definitions.keys() - published:
        if called := min((name for name in routines if mentions(definitions[view], name)), default=None):
            found.setdefault(view, f"it may call the function {called}")
    named = {*guarded, *found, *(table.name for table in unlisted)}
    derived = found | _derived(named, published, tables, definitions, source)
    return {table.name: derived[table.name] for table in rest if table.name in derived}


def _is_named(table: Table, name: str) -> bool:
    return name.casefold() in map(str.casefold, table.names)


def _check_entry(name: str, limit: Mapping[str, str], tables: Sequence[Table]) -> None:
    if not (named := [table for table in tables if _is_named(table, name)]):
        known = [table.alias if table.file else table.name for table in tables]
        raise ConfigError(f"`rows` names {name}, but there is no such table.{_hint(name, known)} {_STOPPED}")
    columns = [column for table in named for column in table.columns]
    for wanted in limit if columns else ():
        if not (found := [column for column in columns if column.name.casefold() == wanted.casefold()]):
            hint = _hint(wanted, [column.name for column in named[0].columns])
            raise ConfigError(f"`rows` names {name}.{wanted}, but there is no such column.{hint} {_STOPPED}")
        if odd := next((column for column in found if not is_comparable(column)), None):
            raise ConfigError(
                f"`rows` names {name}.{wanted}, whose type is {odd.type}. "
                f"Only text, whole numbers and UUIDs can be compared exactly. {_STOPPED}"
            )


def _hint(name: str, known: Sequence[str]) -> str:
    return "".join(f" Did you mean {near}?" for near in get_close_matches(name, known, n=1))


def _owners(table: Table, limit: Mapping[str, str]) -> list[tuple[Column, str]]:
    """Return each column of the limit with its fact, or nothing if the table lacks one of the columns."""
    columns = {column.name.casefold(): column for column in table.columns} | {one.name: one for one in table.columns}
    found = [(columns.get(name) or columns.get(name.casefold()), fact) for name, fact in limit.items()]
    owners = [(column, fact) for column, fact in found if column]
    return owners if len(owners) == len(limit) else []


def _likenesses(table: Table, limited: Sequence[Table], columns: Collection[str]) -> Iterator[str]:
    """Yield the signs that a table holds the same people's rows as one of the `limited` tables."""
    own = {column.name.casefold() for column in table.columns}
    if any(other is table for other in limited):
        yield "another specialist limits its rows"
    for other in limited:
        if table.file and table.file == other.file:
            yield f"it is in the same file as {other.name}"
        if other.columns and own >= {column.name.casefold() for column in other.columns}:
            yield f"it has all the columns of {other.name}"
        stem = re.escape(other.name.rpartition(".")[2].casefold().removesuffix("s"))
        for name in sorted(name for name in own if re.fullmatch(rf"{stem}s?[ _]?(id|no|number|code)", name)):
            yield f"its column {name} seems to point to {other.name}"
    for name in sorted(own.intersection(columns)):
        yield f"it has a column {name}, by which `rows` limits another table"


def _beneath(limited: Sequence[Table], names: set[str], definitions: Mapping[str, str]) -> dict[str, str]:
    """Return those of the `names` from which a limited view may take its rows, at any remove, each with the reason."""
    found: dict[str, str] = {}
    waiting = [table.name for table in limited]
    for view in waiting:  # The list grows while it is read.
        for name in sorted(names - {view, *found}) if view in definitions else ():
            if mentions(definitions[view], name):
                found[name] = f"{view} may take its rows from it"
                waiting.append(name)
    return found


def _derived(
    guarded: set[str], published: set[str], tables: Sequence[Table], definitions: Mapping[str, str], source: DataSource
) -> dict[str, str]:
    """Return what may read, contain or point to something that is `guarded`, at any remove, each with the reason.

    A view is judged by the words of its SQL, which errs towards withholding.
    """
    parents = source.parents()
    names = {table.sql: table.name for table in tables}
    targets = {
        table.name: {
            names.get(each) for one in table.columns for each in (one.references, one.references.rpartition(".")[0])
        }
        for table in tables
    }
    found = {view: "its definition cannot be read" for view, sql in definitions.items() if not sql}
    waiting = sorted({*guarded, *found} - published)
    for name in waiting:  # The list grows while it is read.
        reasons = {view: f"it may read {name}" for view, sql in definitions.items() if mentions(sql, name)}
        reasons |= {parent: f"it includes the rows of {name}" for child, parent in parents if child == name}
        reasons |= {table: f"it has a foreign key to {name}" for table, own in targets.items() if name in own}
        for other, why in reasons.items():
            if not (other in found or other in guarded or other in published):
                found[other] = why
                waiting.append(other)
    return found


def _without_quotes(column: Column) -> Column:
    """Return a copy of the column without its samples, and without the messages that quote a cell."""
    warning = f"Not every value of {column.sql} in the file is what its name suggests. Check how it is written."
    ambiguity = f"The values of {column.sql} can be read in two ways. `deskhand doctor` says what to set."
    return replace(column, values=[], warning=column.warning and warning, ambiguity=column.ambiguity and ambiguity)
