"""Recognises a table that is a form, and pairs each of its names with the value beside or beneath it."""

import re
from collections.abc import Sequence
from itertools import groupby

from deskhand.readers.tables.header import Grid, kind

COLONS = (":", "：")
_MAX_NAME = 40
_FIELD_WORDS = re.compile(
    r"\b(?:name|surname|date|(?:tele)?phone|tel|mobile|fax|e-?mail|address|city|country|(?:post|zip) ?code|sex|gender"
    r"|age|birth|nationality|department|position|title|employer|employee|applicant|customer|supplier|contact|owner"
    r"|author|manager|signature|signed|by|id|no\.|number|reference|version|status|subject|purpose|reason|location|room"
    r"|họ (?:và )?tên|tên|ngày|giới tính|dân tộc|tôn giáo|quốc tịch|quê quán|nơi|địa chỉ|điện thoại|số|mã|chức vụ"
    r"|chức danh|đơn vị|phòng ban|bộ phận|nghề nghiệp|trình độ|lý do|người)(?!\w)"
    r"|(?:姓名|名[称稱]|性[别別]|民族|年月|日期|[时時][间間]|年[龄齡]|籍[贯貫]|[学學][历歷位]|面貌|[住地]址|[电電][话話]|手[机機]"
    r"|[邮郵][箱编編]|[传傳]真|部[门門]|[单單]位|[职職][务務位称稱]|[岗崗]位|[编編证證工账帳][号號]|[号號][码碼]|[请請责責系絡办辦]人"
    r"|事由|[专專][业業]|院校|[状狀][况況])$",
    re.IGNORECASE,
)


def is_field_name(cell: str) -> bool:
    """Return whether a cell reads as what a form asks for, such as "Phone" or "Guests:"."""
    if cell.endswith(COLONS):
        return True
    text = re.sub(r"(?<=[\u4e00-\u9fff]) ", "", cell)  # Chinese forms space their names out to one width.
    return len(text) <= _MAX_NAME and not re.search(r"[\d@:：]", text) and bool(_FIELD_WORDS.search(text))


def has_values_beside(rows: Grid) -> bool:
    """Return whether the rows have names with their values to the right, one pair or several to a row."""
    wide = [cells for cells in map(_unmerged, rows) if sum(map(bool, cells)) > 1]
    if len(wide) > 1 and all(sum(cell.endswith(COLONS) for cell in cells) > 1 for cells in wide[:2]):
        return True
    if len(wide) < 2 or any(map(is_field_name, wide[0][1::2])):
        return False
    names = [cell for cells in wide for cell in cells[: len(cells) // 2 * 2 : 2]]
    is_named = 3 * sum(map(is_field_name, names)) >= 2 * len(names) and is_field_name(wide[0][0])
    return is_named and len({cells[0] for cells in wide}) == len(wide)


def has_values_beneath(rows: Grid) -> bool:
    """Return whether rows of names take turns with rows of their values."""

    def is_names(row: Sequence[str]) -> bool:
        cells = set(row) - {""}
        return 3 * sum(map(is_field_name, cells)) >= 2 * len(cells) > 0 and not any(map(kind, cells))

    is_regular = len(rows) >= 4 and all(is_names(row) != bool(at % 2) for at, row in enumerate(rows))
    return is_regular and len(set(rows[0]) - {""}) > 1


def pairs(row: Sequence[str], *, is_marked: bool) -> list[tuple[str, str]]:
    """Return a form's row as cells, in which a name labels the value after it.

    Return no cells if no name has a value, or if the row has only one pair, which cannot be mistaken.
    `is_marked` says that the file's own styles or fields show every other cell to be a name.
    """
    cells = _unmerged(row)
    if len(cells) <= 2:
        return []
    if is_marked and len(cells) % 2 == 0 and not any(map(kind, cells[::2])):
        are_names = [bool(cell) and at % 2 == 0 for at, cell in enumerate(cells)]
    else:
        are_names = list(map(is_field_name, cells))
    found: list[tuple[str, str]] = []
    for at, cell in enumerate(cells):
        is_value = at and cell and are_names[at - 1] and not are_names[at]
        found.append((as_label(found.pop()[1]) if is_value else "", cell))
    return found if any(label for label, _ in found) else []


def as_label(name: str) -> str:
    """Return a name without its colon, since a passage puts one after each label."""
    return name.rstrip(":： ")


def _unmerged(row: Sequence[str]) -> list[str]:
    """Return the row with each merged cell once, and without the empty cells at its start."""
    cells = [cell for cell, _ in groupby(row)]
    return cells[1:] if cells[:1] == [""] else cells
