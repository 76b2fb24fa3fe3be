"""Characters of the Wingdings and Symbol fonts, in which people draw tick boxes and signs."""

_SYMBOL_LETTERS = dict(zip("abgdelmpstwDSW", "αβγδελμπστωΔΣΩ", strict=True))
_FONTS = {
    "wingdings": {
        **dict.fromkeys("opqr¨", "☐"),
        **{"x": "☒", "ý": "☒", "þ": "☑", "ü": "✓", "û": "✗", "à": "→", "è": "→", "§": "•", "l": "•", "n": "•"},
    },
    "wingdings 2": {"£": "☐", "*": "☐", "R": "☑", "Q": "☒", "S": "☒", "T": "☒", "P": "✓", "O": "✗"},
    "symbol": {"£": "≤", "³": "≥", "´": "×", "¸": "÷", "¹": "≠", "»": "≈", "®": "→", "·": "•", **_SYMBOL_LETTERS},
}
_PRIVATE = 0xF000
"""Such a font's characters are often stored at their code plus this."""


def is_symbol_font(font: str) -> bool:
    return font.lower() in _FONTS


def from_symbol_font(text: str, font: str, *, private_only: bool = False) -> str:
    """An unknown Wingdings character is a decoration, and becomes a space."""
    known = _FONTS.get(font.lower(), {})
    private_only = private_only or len(text.strip()) > 2  # Words typed after a symbol often keep its font's name.

    def character(stored: str) -> str:
        is_private = _PRIVATE <= ord(stored) < _PRIVATE + 256
        if private_only and not is_private:
            return stored
        plain = chr(ord(stored) - _PRIVATE) if is_private else stored
        return known.get(plain, plain if font.lower() == "symbol" or ord(plain) > 255 else " ")

    return "".join(map(character, text))
