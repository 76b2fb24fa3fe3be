"""Mails, zip archives and e-books."""

import io
import struct
import zipfile
from base64 import b64encode
from email.message import EmailMessage
from urllib.parse import quote

import pytest

from deskhand.core.errors import InputError, TooLarge
from deskhand.readers import members, read


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def passages(reading):
    return [(piece.place, piece.heading, piece.text) for piece in reading.pieces]


def mail(subject, text):
    message = EmailMessage()
    message["Subject"], message["From"], message["Date"] = subject, "an@example.org", "Mon, 3 Mar 2025 09:00 +0700"
    message.set_content(text)
    return message


def test_a_mail_and_its_attachments():
    message = mail("Phí mới", "The fee is 2540.")
    message.add_alternative("<p>The fee is <s>25</s>40.</p>", subtype="html")
    message.add_attachment(b"Plan,Fee\nGold,5\n", "text", "csv", filename="biểu phí.csv")
    message.add_attachment(b"MZ", "application", "octet-stream", filename="setup.exe")
    message.add_attachment(mail("Old", "It was 25."))
    reading = read("a.eml", message.as_bytes())
    facts = "(Date: 2025-03-03, From: an@example.org)"
    assert passages(reading) == [
        ("", f"Phí mới {facts}", "The fee is 40."),
        ("biểu phí.csv", f"Phí mới {facts}: biểu phí.csv", "Plan: Gold | Fee: 5"),
        ("attached mail.eml", f"attached mail.eml: Old {facts}", "It was 25."),
    ]
    assert "setup.exe was left out" in reading.warning


@pytest.mark.parametrize(("named", "used"), [("gb2312", "gbk"), ("unknown", "utf-8"), ("us-ascii", "utf-8")])
def test_a_mail_that_misnames_its_character_set(named, used):
    content = f"Content-Type: text/plain; charset={named}\n\n请联系朱镕基。".encode(used)
    assert read("a.eml", content).pieces[0].text == "请联系朱镕基。"


@pytest.mark.parametrize(
    ("label", "codec", "word"),
    [("gb2312", "gbk", "镕铸"), ("windows-950", "cp950", "碁盤"), ("ks_c_5601-1987", "cp949", "똠방")],
)
@pytest.mark.parametrize("is_raw", [False, True])
def test_a_mail_s_headers_and_attachments_are_read_in_its_character_set(label, codec, word, is_raw):
    raw = word.encode(codec)
    # Some programs cut a character in two when they fold a header.
    halves = "\n ".join(f"=?{label}?B?{b64encode(half).decode()}?=" for half in (raw[:1], raw[1:]))
    header = word if is_raw else halves
    name = f'filename="{word}.txt"' if is_raw else f"filename*={label}''{quote(raw)}.txt"
    kind = f"Content-Type: text/plain; charset={label}"
    content = (
        f"Subject: {header}\nFrom: {header} <an@example.org>\nContent-Type: multipart/mixed; boundary=b\n\n"
        f"--b\n{kind}\n\n{word}\n--b\n{kind}\nContent-Disposition: attachment; {name}\n\n{word}\n--b--\n"
    )
    body, attachment = read("a.eml", content.encode(codec)).pieces
    assert (body.heading, body.text) == (f"{word} (From: {word} <an@example.org>)", word)
    assert (attachment.place, attachment.text) == (f"{word}.txt", word)


def compound_file(tree):
    """Build a minimal compound file. In `tree`, a dict is a storage and bytes are a stream."""
    end, none = 0xFFFFFFFE, 0xFFFFFFFF
    entries, small, small_chain = [], b"", []

    def chain(start, count):
        return [*range(start + 1, start + count), end]

    def add(name, value, kind):
        nonlocal small
        entry = {"name": name, "kind": kind, "next": none, "child": none, "start": end, "size": 0}
        entries.append(entry)
        if isinstance(value, bytes):
            count = -(-len(value) // 64)
            entry.update(start=len(small_chain), size=len(value))
            small_chain.extend(chain(len(small_chain), count))
            small += value.ljust(count * 64, b"\0")
            return
        link = entry, "child"
        for inner, content in value.items():
            link[0][link[1]] = at = len(entries)
            add(inner, content, 2 if isinstance(content, bytes) else 1)
            link = entries[at], "next"

    add("Root Entry", tree, 5)
    entries[0].update(start=2, size=len(small))
    directory = b"".join(
        struct.pack(
            "<64sHBBIII36xIQ",
            *(entry["name"].encode("utf-16-le"), len(entry["name"]) * 2 + 2, entry["kind"], 1, none),
            *(entry["next"], entry["child"], entry["start"], entry["size"]),
        )
        for entry in entries
    )
    counts = [-(-len(data) // 512) for data in (small, directory)]
    sectors = [0xFFFFFFFD, end, *chain(2, counts[0]), *chain(2 + counts[0], counts[1])]
    tables = [struct.pack(f"<{len(each)}I", *each).ljust(512, b"\xff") for each in (sectors, small_chain)]
    header = struct.pack(
        "<8s16x5H6x10I",
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
        62,
        3,
        0xFFFE,
        9,
        6,
        0,
        1,
        2 + counts[0],
        0,
        4096,
        1,
        1,
        end,
        0,
        0,
    )
    data = [part.ljust(count * 512, b"\0") for part, count in zip((small, directory), counts, strict=True)]
    return b"".join([header.ljust(512, b"\xff"), *tables, *data])


def outlook_item(header_size, properties, codec="utf-16-le"):
    streams, index = {}, bytes(header_size)
    for number, value in properties.items():
        if isinstance(value, int):
            index += struct.pack("<HHIQ", 3, number, 6, value)
            continue
        text_kind = 0x1F if codec == "utf-16-le" else 0x1E
        kind, data = (0x102, value) if isinstance(value, bytes) else (text_kind, value.encode(codec))
        streams[f"__substg1.0_{number:04X}{kind:04X}"] = data
        index += struct.pack("<HHIQ", kind, number, 6, len(data))
    return {"__properties_version1.0": index, **streams}


def test_an_outlook_mail_and_its_attachments():
    message = outlook_item(32, {0x37: "大门", 0xC1A: "An", 0xC1F: "an@example.org", 0x1000: "On Monday."})
    message["__attach_version1.0_#00000000"] = outlook_item(8, {0x3707: "code.txt", 0x3701: b"It is 4711."})
    message["__attach_version1.0_#00000001"] = outlook_item(8, {0x3001: "Old mail"})
    reading = read("a.msg", compound_file(message))
    assert [(place, text) for place, _, text in passages(reading)] == [("", "On Monday."), ("code.txt", "It is 4711.")]
    assert reading.pieces[0].heading.startswith("大门 (From:") and "an@example.org" in reading.pieces[0].heading
    assert "Old mail is an Outlook item" in reading.warning


@pytest.mark.parametrize(
    ("numbers", "codec", "word"),
    [
        ({0x3FDE: 950}, "cp950", "碁盤€"),
        ({0x3FFD: 950, 0x3FDE: 65001}, "cp950", "格式"),
        ({0x3FF1: 1028, 0x3FDE: 20127}, "cp950", "格式"),
        ({0x3FFD: 936}, "gbk", "镕铸"),
        ({0x3FFD: 932, 0x3FDE: 50220}, "cp932", "①髙橋"),
        ({0x3FFD: 874}, "cp874", "ภาษา"),
        ({0x3FFD: 1258}, "cp1258", "Đơn"),
        ({0x3FFD: 28592}, "iso8859-2", "Śląsk"),
    ],
)
def test_an_outlook_mail_s_code_page_holds_for_its_recipients_and_attachments_too(numbers, codec, word):
    message = outlook_item(32, {0x37: word, 0x1000: f"{word}.\0", **numbers}, codec)
    message["__recip_version1.0_#00000000"] = outlook_item(8, {0x3001: word, 0x39FE: "an@example.org"}, codec)
    message["__attach_version1.0_#00000000"] = outlook_item(8, {0x3707: f"{word}.txt", 0x3701: b"4711"}, codec)
    body, attachment = read("a.msg", compound_file(message)).pieces
    assert (body.text, attachment.place) == (f"To: {word} <an@example.org>\n{word}.", f"{word}.txt")
    assert body.heading == word


def test_an_outlook_mail_s_html_is_in_the_code_page_that_it_was_sent_in():
    message = outlook_item(32, {0x37: "Fees", 0x1013: "<p>镕铸</p>".encode("gbk"), 0x3FDE: 936, 0x3FFD: 1252})
    assert read("a.msg", compound_file(message)).pieces[0].text == "镕铸"


def test_a_zip_archive_s_files_keep_their_names_and_a_bad_one_costs_only_itself():
    inner = zipped({"b.txt": "Two."})
    files = {"d/a.md": "# Fees\nOne.", "bad.docx": "x", "in.zip": inner, "__MACOSX/._a.md": "x", "c.txt": "Three."}
    reading = read("a.zip", zipped(files))
    assert passages(reading) == [
        ("d/a.md", "d/a.md > Fees", "One."),
        ("in.zip, b.txt", "in.zip: b.txt", "Two."),
        ("c.txt", "c.txt", "Three."),
    ]
    assert reading.warning.startswith("bad.docx could not be read. The file is corrupt")


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_names_in_a_zip_archive_are_decoded(encoding):
    name = "员工手册和报销制度.txt".encode(encoding)
    content = zipped({"x" * len(name): "Text."}).replace(b"x" * len(name), name)
    assert read("a.zip", content).pieces[0].place == "员工手册和报销制度.txt"


def test_a_zip_archive_past_a_limit_is_refused_before_any_file_is_read(monkeypatch):
    monkeypatch.setattr(members, "MAX_MEMBERS", 5)
    monkeypatch.setattr(members, "MAX_UNZIPPED", 10**6)
    monkeypatch.setattr("deskhand.readers.text.blocks", lambda content: pytest.fail("A file was read."))
    three, half, deep = zipped({f"{n}.txt": "a" for n in range(3)}), zipped({"a.txt": bytes(600_000)}), b"a"
    for name in ("a.txt", "a.zip", "a.zip"):
        deep = zipped({name: deep})
    for inner, cause in [(three, "over 5 files"), (half, "over 1 MB"), (deep, "over 3 deep")]:
        with pytest.raises(TooLarge, match=cause):
            read("a.zip", zipped({"first.txt": "a", "a.zip": inner, "b.zip": inner}))


BOOK = {
    "META-INF/container.xml": '<container><rootfile full-path="b/book.opf"/></container>',
    "b/book.opf": """<package><metadata><title>Guide</title></metadata>
        <manifest><item id="z" href="two.xhtml"/><item id="a" href="o%20ne.xhtml"/>
        <item id="s" href="s.css"/></manifest>
        <spine><itemref idref="a"/><itemref idref="z"/></spine></package>""",
    "b/o ne.xhtml": '<html><title/><link href="s.css"/><h1>Fees</h1><p>25<span class="n">1</span></p></html>',
    "b/two.xhtml": '<h1>Post</h1><p>Free<a epub:type="noteref" href="#n">1</a></p><aside id="n">Not abroad.</aside>',
    "b/s.css": ".n { vertical-align: super }",
}


def test_an_e_book():
    assert passages(read("a.epub", zipped(BOOK))) == [
        ("", "Guide > Fees", "25¹"),
        ("", "Guide > Post", "Free [Footnote: Not abroad.]"),
    ]
    locked = {**BOOK, "META-INF/encryption.xml": '<e><CipherReference URI="b/two.xhtml"/></e>'}
    with pytest.raises(InputError, match="DRM"):
        read("a.epub", zipped(locked))
