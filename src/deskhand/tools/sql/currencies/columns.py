"""Work out which columns hold amounts of money, and where each amount's currency is written."""

import re
from collections.abc import Sequence

from sqlglot import exp

from deskhand.knowledge.index.terms import fold
from deskhand.tools.sql.catalog import Column, Table
from deskhand.tools.sql.loading.column_types.numbers import CURRENCY, is_number, unit_of


def _any_of(words: str, chinese: str) -> re.Pattern[str]:
    """Compile a pattern that finds any of these words in a name that `_words` has normalized."""
    return re.compile(rf"\b(?:{words})\b|{chinese}")


_CURRENCY_NAME = re.compile(
    r"(?:currenc(?:y|ies)|\b(?:ccy|curr?|waers|(?:loai |ma )?(?:tien|ngoai) ?te|(?:loai|don vi|dv|ma|dong) ?tien)"
    r"|[币幣][种種别別]|[货貨][币幣](?:单位|类型|种类)?)"
    r" ?(?:code|iso|iso code|cd|name|symbol|type|unit|id|key|代码|名称)?$"
)
_MONEY = _any_of(
    r"amount|amt|prices?|costs?|revenues?|sales|fees?|pay|paid|payments?|salary|salaries|wages?|balance|budget|income"
    r"|profits?|earnings|expenses?|spend|charges?|tax|taxes|tips|refunds?|deposits?|dues|proceeds|savings|loss"
    r"|(?:hourly|daily) rate|^(?:grand |sub ?|line )?total$"
    r"|tien|gia|(?<!trong )(?<!khoi )luong|doanh (?:thu|so)|phi|so du",
    "[额額价價费費款薪]|成本|收入|支出|工[资資]|利[润潤]",
)
_NEVER_MONEY = _any_of(
    r"id$|key$|code$|count|qty|quantity|number|num|units|pct|percent(?:age)?|ratio|(?<!hourly)(?<!daily) rate|^is|^has"
    r"|stt|sl|^ma|so luong|t[iy] (?:le|gia)|phan tram|thue suat|danh gia",
    "%|率|[数數]量|[销銷]量|[件人次天][数數]|[编編序][号號]|比例|占比",
)
_SELDOM_MONEY = _any_of(
    r"no$|(?:year|quarter|month|week|day|hour|minute)s?|seconds|date|time|timestamp|at$|duration|tenure|age"
    r"|score|rating|rank|grade|level|priority|weight|kg|volume|size|length|width|height|distance|km|population|area"
    r"|stock|inventory|on hand|capacity|attendance|headcount|fte|status|zip|phone|latitude|longitude|temperature"
    r"|(?:nam|quy|thang|ngay|gio)$|thoi (?:gian|han)|tuoi|diem|luong|^so|ton kho|can nang|dien tich|khoang cach",
    "^[年月日]份?$|日期|[时時][间間长長效]|[年工][龄齡]|重量|[库庫]存|人口|[面体體][积積]|[评評得积積]分|[单單个個][数數]|距[离離]"
    "|工[时時]|等[级級]",
)
_WORTH = re.compile(r"\b(?:value|worth|(?:year|quarter|month|week|day) total)$")
"""Matches names such as `stock_value` and `month_total`, whose last word means money whatever the first suggests."""
_CONVERTED = _any_of("base|home|reporting|converted|equivalent|quy doi", "本位?[币幣]|折[合算]")
_EXCHANGE_RATE = _any_of(r"^rate$|fx|exchange|(?:conversion|currency) rate|rate to|t[iy] ?gia", "[汇匯]率")
_PARENT = "_parent"
_CODES = {"₫": "VND", "€": "EUR", "£": "GBP", "$": "USD"}
_SHARED_SIGNS = ("$", "¥", "￥", "元")
"""Signs that several currencies share. A table's currency column takes precedence over them."""


class MoneyTable:
    """Finds the currency of one table's amounts, from the names and sampled values of its columns."""

    def __init__(self, table: Table, known: Sequence[Table]) -> None:
        self.table, self._known = table, known
        self.currencies = list(filter(_holds_currencies, table.columns))
        self._shared = [column for column in self.currencies if not column.made_from]
        self._has_plain_money = any(map(is_plainly_money, table.columns))

    def currency_of(self, column: Column, alias: str) -> exp.Expr | None:
        """Return the SQL for the currency of a column's value, or None if it has none.

        `alias` is the query's name for the table.
        """
        if column.currency:
            named = next((other for other in self.currencies if other.name == column.currency), None)
            return _named_by(named, alias) if named else _unknown(column, alias)
        if has_several_signs(column):
            return _sign_of(_reference(column, alias))
        if not self._may_be_money(column):
            return None
        if (sign := column.unit or _sign_in(column.name)) and not (self._shared and sign in _SHARED_SIGNS):
            return exp.Literal.string(_code(sign)) if re.fullmatch(CURRENCY, sign) else None
        if self._shared:
            named = max(self._shared, key=lambda other: _affinity(self.table, column, other))
            is_converted = _CONVERTED.search(_words(column.name)) and not _CONVERTED.search(_words(named.name))
            return None if is_converted else _named_by(named, alias)
        if any(_CURRENCY_NAME.search(_words(name)) for name in self.table.hidden):
            return _unknown(column, alias)
        return self._currency_of_parent(alias) if is_plainly_money(column) else None

    def currency_of_row(self, alias: str) -> exp.Expr | None:
        """Return the SQL for a row's currency, which applies to a joined table that names no currency itself."""
        return _named_by(self._shared[0], alias) if self._shared else None

    def _may_be_money(self, column: Column) -> bool:
        """Return whether a column may hold money.

        A number whose name says nothing counts as money, since a refusal does less harm than a wrong total.
        """
        words = _words(column.name)
        if column.is_key or column.references or _NEVER_MONEY.search(words) or not _has_numbers(column):
            return False
        counts_things = self._has_plain_money and re.search("[^su]s$", words)
        is_measure = (counts_things or _SELDOM_MONEY.search(words)) and not _WORTH.search(words)
        return bool(column.unit or _MONEY.search(words) or not is_measure)

    def _currency_of_parent(self, alias: str) -> exp.Expr | None:
        """Return the SQL for the currency of the row that a foreign key points to, such as an order line's order."""
        for key in (column for column in self.table.columns if column.references):
            for parent in (other for other in self._known if f"{key.references}.".startswith(f"{other.sql}.")):
                named = key.references[len(parent.sql) + 1 :] or key.sql
                target = next((column for column in parent.columns if column.sql == named), None)
                if target and (currency := MoneyTable(parent, ()).currency_of_row(_PARENT)):
                    schema, _, name = parent.name.rpartition(".")
                    rows = exp.select(exp.Min(this=currency)).from_(
                        exp.table_(name, schema or None, quoted=True, alias=_PARENT)
                    )
                    return rows.where(_reference(target, _PARENT).eq(_reference(key, alias))).subquery()
        return None


def names_exchange_rate(name: str) -> bool:
    words = _words(name)
    return _EXCHANGE_RATE.search(words) is not None or bool(_sign_in(name) and re.search(r"\b(?:rate|per)\b", words))


def has_several_signs(column: Column) -> bool:
    """Return whether the column holds text with different currency signs, such as $150 and 2.500 ₫."""
    signs = {unit_of(value) for value in column.values if isinstance(value, str) and is_number(value)}
    return len({_code(sign) for sign in signs - {"", "%"}}) > 1


def is_plainly_money(column: Column) -> bool:
    words = _words(column.name)
    is_money = _MONEY.search(words) and not (_NEVER_MONEY.search(words) or _CONVERTED.search(words))
    return bool(is_money) and _has_numbers(column) and not (column.is_key or column.references)


def _holds_currencies(column: Column) -> bool:
    if _CURRENCY_NAME.search(words := _words(column.name)):
        return column.is_text or (column.is_integer and words.endswith(("id", "key", "code")))
    signs = [value for value in column.values if isinstance(value, str) and re.fullmatch(CURRENCY, value.strip())]
    return 2 * len(signs) > len(column.values)


def _named_by(column: Column, alias: str) -> exp.Expr:
    """Return the SQL for a currency column's value, with one spelling for each currency."""
    text = exp.cast(_reference(column, alias), "text")
    spelt = exp.Nullif(this=exp.Upper(this=exp.Trim(this=text)), expression=exp.Literal.string(""))
    case = exp.case(text.copy())
    for value in column.values:
        if isinstance(value, str) and re.fullmatch(CURRENCY, value) and _code(value) != value:
            case = case.when(exp.Literal.string(value), exp.Literal.string(_code(value)))
    return case.else_(spelt) if case.args["ifs"] else spelt


def _has_numbers(column: Column) -> bool:
    if column.is_text:
        return 2 * sum(is_number(str(value)) for value in column.values) > len(column.values)
    return column.is_integer or re.search("num|dec|double|float|real|money", column.type) is not None


def _affinity(table: Table, amount: Column, currency: Column) -> tuple[int, bool, int]:
    """Score how well a currency column suits an amount.

    `cost` prefers `cost_currency`, then plain `currency`, and then the nearest currency column.
    """
    stem, words = _CURRENCY_NAME.sub("", _words(currency.name)).split(), _words(amount.name)
    distance = table.columns.index(currency) - table.columns.index(amount)
    return sum(word in words for word in stem), not stem, -abs(2 * distance - 1)


def _unknown(amount: Column, alias: str) -> exp.Expr:
    """Return the amount itself in place of a hidden currency, so that any two different amounts count as mixed."""
    return exp.cast(_reference(amount, alias), "text")


def _sign_of(amount: exp.Expr) -> exp.Expr:
    """Return the SQL that strips an amount down to its sign.

    It uses `replace`, as some databases lack regular expressions.
    """
    for character in "0123456789.,-() ":
        amount = exp.func("replace", amount, exp.Literal.string(character), exp.Literal.string(""))
    return exp.Nullif(this=amount, expression=exp.Literal.string(""))


def _sign_in(name: str) -> str:
    """Return the currency in a column's name, as in `amount_usd` or `Giá (VNĐ)`, or "" if it has none.

    A Chinese word other than 人民币 counts only if it is set apart from the rest, for example in brackets.
    """
    found = re.search(rf"(?:^|[\W_])({CURRENCY})(?:$|[\W_])", _split(name))
    is_word = found and found[1] == "đồng" and "(đồng" not in name  # In "hợp đồng" (contract), it is not the currency.
    return found[1] if found and not is_word else "人民币" * ("人民币" in name)


def _code(sign: str) -> str:
    return _CODES.get(unit := unit_of(sign), unit.upper())


def _reference(column: Column, alias: str) -> exp.Column:
    return exp.column(column.name, alias, quoted=True)


def _words(name: str) -> str:
    return re.sub(r"[^\w%]+|_+", " ", fold(_split(name))).strip()


def _split(name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", name)
