"""Pages of PDF that are read and split into passages in a CPU second.

    python -m benchmarks.reading FOLDER [--against COMMIT]

FOLDER holds PDF files. OCR is switched off, as it is without the `ocr` extra. With `--against`, that commit reads each
file in turn with this checkout, so that a busy machine slows both alike. It must run on today's dependencies.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

import pypdfium2

ROOT = Path(__file__).parents[1]
# This runs in a process of its own, which imports the chosen source. Release 0.2 had its readers in `knowledge`.
READ = """
import importlib, json, pathlib, sys, time
import deskhand
package = "deskhand.readers" if pathlib.Path(*deskhand.__path__, "readers").exists() else "deskhand.knowledge.readers"
readers = importlib.import_module(package)
importlib.import_module(f"{package}.pdf")
importlib.import_module(f"{package}.ocr").installed = lambda: False
files, start = list(map(pathlib.Path, sys.argv[1:])), time.process_time()
read = {file.name: readers.read(file.name, file.read_bytes()).pieces for file in files}
seconds = time.process_time() - start
json.dump([{name: [(it.page, it.text) for it in pieces] for name, pieces in read.items()}, seconds], sys.stdout)
"""


@cache
def checkout(commit):
    folder = tempfile.TemporaryDirectory()
    archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder.name], input=archive, check=True)
    return folder


def read_by(commit, files):
    """Return each file's passages with their pages, and the CPU seconds. A `commit` of None is this checkout."""
    source = Path(checkout(commit).name if commit else ROOT, "src")
    environment = os.environ | {"PYTHONPATH": str(source)}
    return json.loads(subprocess.check_output([sys.executable, "-c", READ, *files], env=environment))


def count_pages(files):
    pages = 0
    for file in files:
        with closing(pypdfium2.PdfDocument(file)) as document:
            pages += len(document)
    return pages


def main(folder, against):
    files = sorted(folder.rglob("*.pdf"))
    if not files:
        raise SystemExit(f"{folder} holds no PDF file.")
    seconds = dict.fromkeys([None, against], 0)
    for file in files:
        for commit in seconds:
            seconds[commit] += read_by(commit, [file])[1]
    pages = count_pages(files)
    print(f"{len(files)} files, {pages:,} pages")
    for commit, own in seconds.items():
        print(f"{commit or 'This checkout'}: {pages / own:.1f} pages a CPU second")
    if against:
        print(f"This checkout reads {seconds[against] / seconds[None]:.2f} times as many.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--against", metavar="COMMIT", help="also measure this commit")
    main(**vars(parser.parse_args()))
