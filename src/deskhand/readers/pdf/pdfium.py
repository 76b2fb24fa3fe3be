"""Fast bindings for the PDFium functions that are called for every word or object of a page.

pypdfium2 wraps each handle in an object, which costs more than the call. Here handles are plain integers.
"""

import ctypes
from ctypes import c_double, c_int, c_void_p
from typing import Any

import pypdfium2.raw as raw  # type: ignore[import-untyped]


def address(handle: Any) -> int:
    return ctypes.cast(handle, c_void_p).value or 0


def _bind(function: Any, result: Any, *arguments: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *arguments)(address(function))


char_origin = _bind(raw.FPDFText_GetCharOrigin, c_int, c_void_p, c_int, c_void_p, c_void_p)
char_box = _bind(raw.FPDFText_GetLooseCharBox, c_int, c_void_p, c_int, c_void_p)
char_matrix = _bind(raw.FPDFText_GetMatrix, c_int, c_void_p, c_int, c_void_p)
char_size = _bind(raw.FPDFText_GetFontSize, c_double, c_void_p, c_int)
char_object = _bind(raw.FPDFText_GetTextObject, c_void_p, c_void_p, c_int)
is_generated = _bind(raw.FPDFText_IsGenerated, c_int, c_void_p, c_int)
page_object = _bind(raw.FPDFPage_GetObject, c_void_p, c_void_p, c_int)
form_object = _bind(raw.FPDFFormObj_GetObject, c_void_p, c_void_p, ctypes.c_ulong)
object_type = _bind(raw.FPDFPageObj_GetType, c_int, c_void_p)
object_bounds = _bind(raw.FPDFPageObj_GetBounds, c_int, *[c_void_p] * 5)
fill_colour = _bind(raw.FPDFPageObj_GetFillColor, c_int, *[c_void_p] * 5)
count_marks = _bind(raw.FPDFPageObj_CountMarks, c_int, c_void_p)
text_font = _bind(raw.FPDFTextObj_GetFont, c_void_p, c_void_p)
text_mode = _bind(raw.FPDFTextObj_GetTextRenderMode, c_int, c_void_p)
path_mode = _bind(raw.FPDFPath_GetDrawMode, c_int, c_void_p, c_void_p, c_void_p)
count_segments = _bind(raw.FPDFPath_CountSegments, c_int, c_void_p)
object_mark = _bind(raw.FPDFPageObj_GetMarkedContentID, c_int, c_void_p)
tag_type = _bind(raw.FPDF_StructElement_GetType, ctypes.c_ulong, c_void_p, c_void_p, ctypes.c_ulong)
count_tag_children = _bind(raw.FPDF_StructElement_CountChildren, c_int, c_void_p)
tag_child = _bind(raw.FPDF_StructElement_GetChildAtIndex, c_void_p, c_void_p, c_int)
tag_child_mark = _bind(raw.FPDF_StructElement_GetChildMarkedContentID, c_int, c_void_p, c_int)
count_tag_attributes = _bind(raw.FPDF_StructElement_GetAttributeCount, c_int, c_void_p)
tag_attributes = _bind(raw.FPDF_StructElement_GetAttributeAtIndex, c_void_p, c_void_p, c_int)
attribute_value = _bind(raw.FPDF_StructElement_Attr_GetValue, c_void_p, c_void_p, ctypes.c_char_p)
attribute_number = _bind(raw.FPDF_StructElement_Attr_GetNumberValue, c_int, c_void_p, c_void_p)


def outputs(kind: Any, count: int) -> tuple[Any, list[int]]:
    """Return an array for a PDFium function to write into, and the address of each of its items."""
    array = (kind * count)()
    return array, [ctypes.addressof(array) + at * ctypes.sizeof(kind) for at in range(count)]


def string(function: Any, *arguments: Any) -> str:
    """Return the string from a PDFium function that writes UTF-16 into a buffer.

    The function is called twice: with no buffer to learn the size, and then to fill it.
    """
    size = function(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    function(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return buffer.raw.decode("utf-16-le", errors="replace").rstrip("\0")
