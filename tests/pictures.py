"""Pictures, and files with pictures, for tests."""

import io

from PIL import Image, ImageDraw
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas


def saved(image, format="PNG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def screenshot(colour="red", text="", size=(320, 200)):
    image = Image.new("RGB", size, colour)
    ImageDraw.Draw(image).text((10, 60), text, "black", font_size=30)
    return saved(image)


def colours(prompt):
    """The colour at the top left of each picture in a prompt."""
    names = {(255, 0, 0): "red", (0, 0, 255): "blue", (0, 128, 0): "green", (255, 255, 255): "white"}
    return [names[Image.open(io.BytesIO(picture)).getpixel((0, 0))] for picture in prompt.pictures]


def report(text="The chart below shows attrition in each office."):
    """A PDF of two pages, with a picture on the second. With no text, that picture is all that it has."""
    pdf = Canvas(file := io.BytesIO())
    pdf.drawString(72, 760, text and "The company has 412 people.")
    pdf.showPage()
    pdf.drawString(72, 760, text)
    bars = Image.new("RGB", (600, 400), "white")
    ImageDraw.Draw(bars).rectangle((100, 100, 200, 400), "blue")
    pdf.drawImage(ImageReader(bars), 72, 300, 450, 300)
    pdf.save()
    return file.getvalue()


def without_ocr(monkeypatch):
    """Files are then read in this process, as an installation without the `ocr` extra reads them."""
    monkeypatch.setattr("deskhand.readers.ocr.installed", lambda: False)
    monkeypatch.setattr("deskhand.knowledge.ingest.parser.readers.SUFFIXES", frozenset())
