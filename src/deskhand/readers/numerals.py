"""Writes the numbers of list items as letters, Roman numerals, Chinese numerals and so on."""

_ROMAN = "1000 m 900 cm 500 d 400 cd 100 c 90 xc 50 l 40 xl 10 x 9 ix 5 v 4 iv 1 i".split()  # noqa: SIM905
_CHINESE = "零一二三四五六七八九"


def numeral(number: int, first: str) -> str:
    """Return the number in the style whose first numeral is `first`: 1, 01, a, A, i, I, 一, 甲 or ①."""
    if not 0 < number < 4000:
        return str(number)
    if first in ("A", "I"):
        return numeral(number, first.lower()).upper()
    if first == "a":
        return chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    if first == "i":
        return _roman(number)
    if first == "一":
        return _chinese(number)
    if first == "甲" and number <= 10:
        return "甲乙丙丁戊己庚辛壬癸"[number - 1]
    if first == "①" and number <= 20:
        return chr(ord("①") + number - 1)
    return f"{number:02}" if first == "01" else str(number)


def _roman(number: int) -> str:
    text = ""
    for value, letters in zip(_ROMAN[::2], _ROMAN[1::2], strict=True):
        count, number = divmod(number, int(value))
        text += letters * count
    return text


def _chinese(number: int) -> str:
    places = zip(f"{number:04}", ("千", "百", "十", ""), strict=True)
    text = "".join(_CHINESE[int(digit)] + unit * (digit != "0") for digit, unit in places)
    return text.replace("零零", "零").strip("零").removeprefix("一" * (10 <= number < 20))
