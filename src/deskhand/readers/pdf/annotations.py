"""Reads a PDF page's annotations: form fields, added text, strike-out marks and comments."""

import ctypes
from dataclasses import dataclass, field
from typing import Any

import pypdfium2.raw as raw  # type: ignore[import-untyped]

from deskhand.readers.pdf.geometry import Rect
from deskhand.readers.pdf.pdfium import string

_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_NOT_COMMENTS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)


@dataclass
class Annotations:
    texts: list[tuple[Rect, str]] = field(default_factory=list)
    strikes: list[Rect] = field(default_factory=list)
    has_comments: bool = False
    has_hidden: bool = False


def annotations_of(page: Any) -> Annotations:
    found = Annotations()
    for at in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        if annotation := raw.FPDFPage_GetAnnot(page.raw, at):
            try:
                _note(annotation, page.formenv, found)
            finally:
                raw.FPDFPage_CloseAnnot(annotation)
    return found


def _note(annotation: Any, form: Any, found: Annotations) -> None:
    kind = raw.FPDFAnnot_GetSubtype(annotation)
    if kind in _NOT_COMMENTS:
        return
    is_field = kind == raw.FPDF_ANNOT_WIDGET
    text = _value(annotation, form) if is_field else _entry(annotation, b"Contents")
    if raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
        found.has_hidden |= bool(text)
    elif is_field or kind == raw.FPDF_ANNOT_FREETEXT:
        if text := " ".join(text.split()):
            found.texts.append((_rect(annotation), text))
    else:
        found.has_comments |= bool(text) or kind == raw.FPDF_ANNOT_STAMP
        if kind == raw.FPDF_ANNOT_STRIKEOUT:
            found.strikes += _marked(annotation)


def _value(widget: Any, form: Any) -> str:
    if not form:
        return _entry(widget, b"V")
    kind = raw.FPDFAnnot_GetFormFieldType(form.raw, widget)
    if kind in _BOXES:
        return "☒" if raw.FPDFAnnot_IsChecked(form.raw, widget) else "☐"
    if kind in (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX):
        options = range(raw.FPDFAnnot_GetOptionCount(form.raw, widget))
        if chosen := [at for at in options if raw.FPDFAnnot_IsOptionSelected(form.raw, widget, at)]:
            return ", ".join(string(raw.FPDFAnnot_GetOptionLabel, form.raw, widget, at) for at in chosen)
    is_password = raw.FPDFAnnot_GetFormFieldFlags(form.raw, widget) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
    if kind == raw.FPDF_FORMFIELD_PUSHBUTTON or is_password:
        return ""
    return string(raw.FPDFAnnot_GetFormFieldValue, form.raw, widget)


def _entry(annotation: Any, key: bytes) -> str:
    return string(raw.FPDFAnnot_GetStringValue, annotation, key)


def _rect(annotation: Any) -> Rect:
    rect = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, ctypes.byref(rect))
    (left, right), (bottom, top) = sorted((rect.left, rect.right)), sorted((rect.bottom, rect.top))
    return Rect(left, bottom, right, top)


def _marked(annotation: Any) -> list[Rect]:
    """Return the rectangles of a strike-out mark, one for each line of text that it runs over."""
    rects, quad = [], raw.FS_QUADPOINTSF()
    for at in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, at, quad)
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        rects.append(Rect(min(xs), min(ys), max(xs), max(ys)))
    return rects or [_rect(annotation)]
