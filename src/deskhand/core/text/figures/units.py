"""List the known units and currencies, with their English, Vietnamese and Chinese spellings."""

import re
from collections import defaultdict
from collections.abc import Iterable

PERCENT, CLOCK = "percent", "o'clock"

_CURRENCIES = {
    "USD": "usd|us$|$|dollar|us dollar|u.s. dollar|đô la|đô|đô-la|đôla|美元|美金",
    "EUR": "eur|€|euro|欧元|歐元",
    "GBP": "gbp|£|pound|bảng anh|英镑|英鎊",
    "VND": "vnd|vnđ|₫|đ|đồng|dong|越南盾|越盾",
    "CNY": "cny|rmb|¥|yuan|nhân dân tệ|tệ|元|块|人民币|人民幣",
    "JPY": "jpy|¥|yen|yên|日元|日圆",
    "TWD": "twd|nt$|$|dollar|元|新台币|新臺幣",
    "HKD": "hkd|hk$|$|dollar|元|港元|港币|港幣",
    "AUD": "aud|a$|$|dollar|đô la|澳元",
    "CAD": "cad|c$|$|dollar|đô la|加元",
    "SGD": "sgd|s$|$|dollar|đô la|新元",
    **{"CHF": "chf|franc", "INR": "inr|₹|rupee", "KRW": "krw|₩|韩元", "THB": "thb|฿|baht|泰铢"},
}
_MEASURES: dict[str, dict[str, tuple[float, str]]] = {  # Each unit has a size and its spellings.
    "share": {
        PERCENT: (1, "%|percent|per cent|pct|percentage point|phần trăm|điểm phần trăm|百分点|百分點"),
        "basis point": (0.01, "basis point|bp|điểm cơ bản|基点"),
    },
    "time": {
        "millisecond": (0.001, "millisecond|ms|mili giây|毫秒"),
        "second": (1, "second|sec|giây|秒"),
        "minute": (60, "minute|min|phút|分钟|分鐘"),
        "hour": (3600, "hour|hr|h|giờ|tiếng|小时|小時"),
        "day": (86_400, "day|ngày|天|日|工作日|自然日"),
        "week": (604_800, "week|tuần|周|週|星期"),
        "month": (2_628_000, "month|tháng|月"),
        "quarter": (7_884_000, "quarter|quý|季度"),
        "year": (31_536_000, "year|yr|năm|tuổi|年|岁|歲|周岁|周年"),
        "decade": (315_360_000, "decade|thập kỷ|thập niên"),
    },
    "length": {
        "mm": (0.001, "mm|millimetre|millimeter|毫米"),
        "cm": (0.01, "cm|centimetre|centimeter|厘米|公分"),
        "m": (1, "m|metre|meter|mét|米|公尺"),
        "km": (1000, "km|kilometre|kilometer|ki-lô-mét|kilômét|cây số|公里|千米"),
        "inch": (0.0254, "inch|inches|英寸"),
        "foot": (0.3048, "foot|feet|ft|英尺"),
        "mile": (1609.344, "mile|mi|dặm|英里"),
    },
    "area": {
        "m²": (1, "m²|m2|square metre|square meter|sq m|mét vuông|平方米|平米"),
        "km²": (1e6, "km²|km2|square kilometre|square kilometer|sq km|km vuông|平方公里|平方千米"),
        "square foot": (0.09290304, "square foot|square feet|sq ft|平方英尺"),
        "square mile": (2_589_988.11, "square mile|sq mi|dặm vuông|平方英里"),
        "hectare": (1e4, "hectare|ha|héc-ta|公顷"),
        "acre": (4046.856, "acre|英亩"),
    },
    "mass": {
        "mg": (0.001, "mg|milligram|毫克"),
        "g": (1, "g|gram|gam|克"),
        "kg": (1000, "kg|kilogram|kilo|公斤|千克"),
        "tonne": (1e6, "tonne|ton|tấn|吨|噸"),
        "ounce": (28.3495, "ounce|oz|盎司"),
        "lb": (453.59237, "lb|pound|磅"),
    },
    "volume": {
        "ml": (1, "ml|millilitre|milliliter|毫升"),
        "litre": (1000, "litre|liter|lít|升|公升"),
        "gallon": (3785.41, "gallon|加仑"),
    },
    "data": {"kB": (1e3, "kb|kilobyte"), "MB": (1e6, "mb|megabyte"), "GB": (1e9, "gb|gigabyte"), "TB": (1e12, "tb")},
    "temperature": {  # These have no common zero, so their sizes do not convert them.
        "°C": (0, "°c|℃|° c|degrees celsius|degrees c|độ c|摄氏度"),
        "°F": (0, "°f|℉|° f|degrees fahrenheit|degrees f|độ f|华氏度"),
    },
}
CURRENCIES = frozenset(_CURRENCIES)
SIZES = {measure: {unit: size for unit, (size, _) in units.items()} for measure, units in _MEASURES.items()}
MEASURE_OF = {unit: measure for measure, units in _MEASURES.items() for unit in units}


def _by_spelling() -> dict[str, frozenset[str]]:
    spelled = {unit: spellings for units in _MEASURES.values() for unit, (_, spellings) in units.items()}
    found = defaultdict(set)
    for unit, spellings in (spelled | _CURRENCIES | {CLOCK: "h|giờ|点|點|时|時|o'clock"}).items():
        for spelling in spellings.split("|"):
            found[spelling].add(unit)
            if spelling.isascii() and spelling[-1].isalpha() and len(spelling) > 1 and spelling != "ha":
                found[f"{spelling}s"].add(unit)
    return {spelling: frozenset(units) for spelling, units in found.items()}


UNITS = _by_spelling()
"""Maps each spelling to the units that it may mean: "pound" is GBP or lb."""


def any_of(spellings: Iterable[str]) -> str:
    """Return a pattern for the longest of these spellings. A spelling in Latin letters must end where a word does."""
    ordered = sorted(spellings, key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, ordered))})(?:(?<![a-zà-ỹ])|(?![a-zà-ỹ]))"


TIME_UNIT = any_of(spelling for spelling, units in UNITS.items() if units & SIZES["time"].keys())
"""A pattern for any spelling of a unit of time, such as "days", "tháng" or 年."""


def named_in(label: str) -> frozenset[str]:
    """Return the units that a column's heading names, as `price_eur` and "Rate (%)" do."""
    words = re.findall(r"[a-zà-ỹ]{2,}|[%$€£₫¥]|(?<=[(（])[\u3400-\u9fff]+", label.lower())
    return frozenset(unit for word in words for unit in UNITS.get(word.lstrip("万亿千"), ()))


def agree(ours: frozenset[str], theirs: frozenset[str]) -> bool:
    """Return whether two figures may have the same unit. A figure that is written without a unit may have any."""
    return not (ours and theirs) or bool(ours & theirs)
