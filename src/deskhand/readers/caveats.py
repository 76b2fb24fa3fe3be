"""The caveats that several formats share, so that all of them use the same words."""

from collections.abc import Iterator

from deskhand.readers.blocks import Caveat
from deskhand.readers.tables.opendocument import Styles

HIDDEN = Caveat("Hidden text was left out.")
STRUCK = Caveat("Struck-out or deleted text was left out.")
COMMENTS = Caveat("Comments were left out.")
PICTURES = Caveat("Any text in pictures was not read.")
OBJECTS = Caveat("Embedded objects, such as frames, attached files or newer types of chart, were not read.")


def left_out_by(styles: Styles) -> Iterator[Caveat]:
    """Yield a caveat for each kind of text, struck out or hidden, that an OpenDocument file's styles have removed."""
    if styles.saw_struck:
        yield STRUCK
    if styles.saw_hidden:
        yield HIDDEN
