"""Translates to Unicode the characters of fonts such as Wingdings and Symbol, which draw tick boxes and signs."""

import re

_SYMBOL_LETTERS = dict(zip("abgdelmpstwDSW", "αβγδελμπστωΔΣΩ", strict=True))
_FONTS = {
    "wingdings": {
        **dict.fromkeys("opqr¨", "☐"),
        **dict.fromkeys("ln§Ø\x9f", "•"),
        **{"x": "☒", "ý": "☒", "þ": "☑", "ü": "✓", "û": "✗", "à": "→", "è": "→"},
    },
    "wingdings 2": {"£": "☐", "*": "☐", "R": "☑", "Q": "☒", "S": "☒", "T": "☒", "P": "✓", "O": "✗", "\x97": "•"},
    "zapfdingbats": {"3": "✓", "4": "✔", "7": "✗", "8": "✘", "o": "☐", "q": "☐", "l": "•", "n": "■"},
    "symbol": {
        **{"£": "≤", "³": "≥", "´": "×", "¸": "÷", "¹": "≠", "»": "≈", "®": "→", "·": "•", "±": "±", "°": "°"},
        **_SYMBOL_LETTERS,
    },
}
_PRIVATE = 0xF000
"""A symbol font's characters are often stored in the private use area, at their code plus this offset."""


def is_symbol_font(font: str) -> bool:
    return font.lower() in _FONTS


def pdf_translation(font: str) -> dict[int, str]:
    """Return a table for `str.translate`, given a font's name in a PDF, such as "ABCDEF+Wingdings2"."""
    name = re.sub(r"[\W_]", "", font.lower())
    family = max((each for each in _FONTS if each.replace(" ", "") in name), key=len, default="")
    private = {ord(letter) + _PRIVATE: symbol for letter, symbol in _FONTS.get(family, {}).items()}
    if family == "symbol":  # PDFium translates this font's ordinary codes itself.
        return private | {ord("·"): "•"}
    return private | {code - _PRIVATE: symbol for code, symbol in private.items()}


def from_symbol_font(text: str, font: str, *, private_only: bool = False) -> str:
    """Translate text in a symbol font to Unicode. An unknown Wingdings character is decoration and becomes a space."""
    known = _FONTS.get(font.lower(), {})
    private_only = private_only or len(text.strip()) > 2  # Words typed after a symbol often keep its font's name.

    def character(stored: str) -> str:
        is_private = _PRIVATE <= ord(stored) < _PRIVATE + 256
        if private_only and not is_private:
            return stored
        plain = chr(ord(stored) - _PRIVATE) if is_private else stored
        return known.get(plain, plain if font.lower() == "symbol" or ord(plain) > 255 else " ")

    return "".join(map(character, text))
