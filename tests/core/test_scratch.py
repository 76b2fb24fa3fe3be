import subprocess
import sys

from deskhand.core.scratch import scratch_folder, sweep

HOLDING = """
import sys, pathlib
from deskhand.core.scratch import scratch_folder
with scratch_folder(pathlib.Path(sys.argv[1])) as folder:
    (folder / "pay.csv").write_text("TAMARIND")
    print(flush=True)
    sys.stdin.read()
"""


def test_a_folder_is_swept_only_once_its_process_has_died(tmp_path):
    (within := tmp_path / "temporary").mkdir()
    with subprocess.Popen(
        [sys.executable, "-c", HOLDING, within], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as one:
        one.stdout.readline()
        sweep(within)
        assert len(list(within.rglob("pay.csv"))) == 1
        one.kill()
    with scratch_folder(within) as own:
        sweep(within)
        assert own.is_dir() and not list(within.rglob("pay.csv"))
    assert not list(within.iterdir())
