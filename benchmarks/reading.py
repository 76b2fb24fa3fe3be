"""Pages of PDF that are read and split into passages in a CPU second.

    python -m benchmarks.reading FOLDER

FOLDER holds PDF files. OCR is switched off, as it is without the `ocr` extra.
To measure another checkout, install its dependencies and set PYTHONPATH to its `src` folder.
"""

import argparse
import time
from contextlib import closing
from pathlib import Path

import pypdfium2

from deskhand import readers
from deskhand.readers import ocr


def main(folder):
    files = sorted(folder.rglob("*.pdf"))
    if not files:
        raise SystemExit(f"{folder} holds no PDF file.")
    ocr.installed = lambda: False
    pages = passages = seconds = 0
    for file in files:
        content = file.read_bytes()
        with closing(pypdfium2.PdfDocument(content)) as document:
            pages += len(document)
        start = time.process_time()
        passages += len(readers.read(file.name, content).pieces)
        seconds += time.process_time() - start
    print(f"{len(files)} files, {pages:,} pages, {passages:,} passages: {pages / seconds:.1f} pages a CPU second")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    main(parser.parse_args().folder)
