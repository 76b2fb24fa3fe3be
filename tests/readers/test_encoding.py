"""The labels of character sets, which servers, mails and web pages give."""

import pytest

from deskhand.readers import read
from deskhand.readers.encoding import decode


@pytest.mark.parametrize(
    ("labels", "codec", "text"),
    [
        ("gb2312 GBK x-gbk chinese csgb2312 iso-ir-58 windows-936", "gb18030", "镕𠮷"),
        ("big5 cn-big5 x-x-big5 cp950 windows-950 x-windows-950", "cp950", "碁€"),
        ("big5 big5-hkscs", "big5hkscs", "嘅"),
        ("iso-8859-1 latin1 l1 x-cp1252", "cp1252", "“5 €”"),
        ("iso-8859-9 latin5", "cp1254", "ş €"),
        ("tis-620 iso-8859-11 windows-874", "cp874", "ภ €"),
        ("shift_jis sjis x-sjis windows-31j", "cp932", "①髙"),
        ("euc-kr ks_c_5601-1987", "cp949", "똠"),
        ("iso-2022-jp", "iso2022_jp", "日本"),
        ("utf-16 unicode ucs-2", "utf-16-le", "Phí"),
    ],
)
def test_a_label_means_what_it_does_to_a_browser(labels, codec, text):
    assert {decode(text.encode(codec), label) for label in labels.split()} == {text}


@pytest.mark.parametrize("label", ["gb2312", "big5", "iso-8859-1", "us-ascii", "utf-8", "hex", "no-such-set"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_read_whatever_its_label(label, codec):
    text = "车间每天上午九点开门。"
    assert decode(text.encode(codec), label) == text


def test_a_label_is_believed_despite_a_stray_byte_but_not_if_nothing_fits():
    text = "车间每天上午九点开门，下午五点关门。"
    assert decode(text.encode() + b"\xa0", "utf-8") == f"{text}\ufffd"
    assert decode(text.encode("gbk"), "utf-8") == text
    assert decode("联通".encode("gbk"), "gbk") == "联通"


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [("iso-8859-2", "iso8859-2", "Śląsk"), ("euc-jp", "euc_jp", "日本"), ("utf-16", "utf-8", "Phí")],
)
def test_a_web_page_s_own_label(label, codec, text):
    page = f'<meta http-equiv="Content-Type" content="text/html; charset={label}"><p>{text}</p>'
    assert read("a.html", page.encode(codec)).pieces[0].text == text
