"""The caveats that several formats share, so that all of them use the same words."""

from deskhand.readers.blocks import ELSEWHERE, Caveat

HIDDEN = Caveat("Hidden text was left out.")
STRUCK = Caveat("Struck-out or deleted text was left out.")
COMMENTS = Caveat("Comments were left out.")
PICTURES = Caveat("Any text in pictures was not read.", (ELSEWHERE,))
OBJECTS = Caveat("Embedded objects, such as frames, attached files or newer types of chart, were not read.")
