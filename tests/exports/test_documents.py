"""Word and Markdown, the charts in them, and what LibreOffice makes of the files."""

import io
import re
import shutil
import subprocess
from base64 import b64decode
from functools import partial

import pypdfium2
import pytest
import resvg_py
from markdown_it import MarkdownIt
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from deskhand.exports.pictures import picture_of
from deskhand.exports.wording import FileWording
from tests.conftest import lacking, write
from tests.exports.samples import answered, chart, document_in, file_of, passage, query, text_in

REPORT = r"""## Findings
利率是**5.5%**的 [1], by [the policy](https://a.example/chính-sách) and `rate` [7].

3. Third
   - Inside
4. Fourth

| City | Sold |
|---|---|
| Hue | 1,250 |

```sql
SELECT *
  FROM sales
```

$$\frac{1}{(1+r)^n}$$
"""


def test_markdown_becomes_word_s_own_structure():
    document = document_in(file_of(answered(REPORT, passage()), "docx", charts=[chart("Hue")]))
    styles = {paragraph.text: paragraph.style.name for paragraph in document.paragraphs}
    assert (styles["Findings"], styles["SELECT *\n  FROM sales"], styles["Inside"]) == (
        "Heading 1",
        "Code",
        "List Paragraph",
    )
    find = document.element.xpath
    assert "5.5%" in find("//w:r[w:rPr/w:b]/w:t/text()")
    assert [[cell.text for cell in row.cells] for row in document.tables[0].rows] == [
        ["City", "Sold"],
        ["Hue", "1,250"],
    ]
    assert find("//w:hyperlink/@w:anchor") == find("//w:bookmarkStart/@w:name") == ["source_1"]
    assert document.part.rels[find("//w:hyperlink/@r:id")[0]].target_ref == "https://a.example/ch%C3%ADnh-s%C3%A1ch"
    assert find("//m:f/m:den/m:sSup/m:e/m:d//m:t/text()") == ["1", "+", "r"]
    assert find("//wp:docPr/@descr") == ["Hue: 7"]
    third, inside, fourth = find("//w:numId/@w:val")
    assert third == fourth != inside and find("//w:ilvl/@w:val") == ["0", "1", "0"]
    assert "3" in document.part.numbering_part.element.xpath("//w:start/@w:val")


def test_a_table_that_is_too_wide_for_word_continues_below():
    run = answered("So [1].", query([f"c{at}" for at in range(70)], [range(70)]))
    document = document_in(file_of(run, "docx"))
    assert [len(table.columns) for table in document.tables] == [63, 7]
    assert document.sections[-1].page_width > document.sections[0].page_width


def shown(run, **material):
    """The Markdown file, as a viewer that allows HTML shows it."""
    return LexborHTMLParser(MarkdownIt("commonmark").enable("table").render(file_of(run, "md", **material).decode()))


def test_a_markdown_file_holds_its_chart_and_that_chart_s_values():
    page = shown(answered("Hue sold most [1].", query()), charts=[chart("Huế")])
    picture = b64decode(page.css_first("img").attributes["src"].removeprefix("data:image/png;base64,"))
    assert Image.open(io.BytesIO(picture)).width == 1280 and "Sales: Huế: 7" in page.text()
    assert [cell.text() for cell in page.css("td")] == ["Hue", "1250.5"]


def test_no_text_becomes_markup_in_a_markdown_file():
    trick = "![a](https://a.example/x) <img src=x> *b* a|b &amp; \\"
    answer = "<script>x</script> ![a](https://a.example/x) `<b>` [1]\n\n```\nleft open"
    page = shown(answered(answer, query(rows=[[trick, 1]]), passage(id=2, location=trick), question=trick))
    assert not page.css("img, script, em, b") and page.css_first("code").text() == "<b>"
    assert page.css_first("td").text() == page.css_first("h1").text() == trick


def test_vietnamese_and_chinese_labels_are_drawn():
    first, second = (picture_of(chart("Đà Nẵng", city), FileWording(None)) for city in ("上海", "北京"))
    if first.warning:
        lacking("a font for Chinese, such as fonts-wqy-microhei")
    assert first.png != second.png


@pytest.mark.parametrize("format", ["docx", "xlsx", "md"])
def test_without_a_font_a_file_gives_the_chart_s_values_and_says_why(monkeypatch, format):
    monkeypatch.setattr(resvg_py, "svg_to_bytes", partial(resvg_py.svg_to_bytes, skip_system_fonts=True))
    text = text_in(file_of(answered(), format, charts=[chart("上海")]), format)
    assert re.search("no font.*上海: 7", text)


@pytest.mark.slow
@pytest.mark.parametrize("format", ["docx", "xlsx"])
def test_libreoffice_shows_the_text_and_the_chart_and_computes_nothing(tmp_path, format):
    if not shutil.which("soffice"):
        lacking("LibreOffice")
    run = answered(REPORT, query(rows=[["=111*3", 1250.5], ["Hà Nội", 2]]))
    file = write(f"answer.{format}", file_of(run, format, charts=[chart("Huế")]))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "pdf", file], check=True, capture_output=True)
    with pypdfium2.PdfDocument("answer.pdf") as pdf:
        text = " ".join(page.get_textpage().get_text_bounded() for page in pdf)
        assert sum(isinstance(each, pypdfium2.PdfImage) for page in pdf for each in page.get_objects()) == 1
    assert all(said in text for said in ("Findings", "=111*3", "1250.5")) and "333" not in text
