import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from helpers import sample

from meterstudio import UserError
from meterstudio.gui import libraries

ROOT = Path(__file__).parents[1]


def test_a_wheel_holds_everything_and_reads_outside_the_checkout(tmp_path):
    source = shutil.copytree(
        ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__")
    )
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation"], cwd=source, check=True, capture_output=True
    )
    zipfile.ZipFile(next(source.glob("dist/*.whl"))).extractall(site := tmp_path / "site")
    for folder, home in (
        ("meterstudio", site),
        ("resources", site / "meterstudio"),
        ("sample_projects", site / "meterstudio"),
    ):
        assert all((home / path.relative_to(source)).exists() for path in (source / folder).rglob("*"))
    file, boxes = next(sample("metering-devices"))
    script = "import meterstudio.cli; print(meterstudio.STARTER_MODEL); meterstudio.cli.main()"
    output = subprocess.check_output([sys.executable, "-c", script, "read", file], cwd=site, text=True)
    assert str(site) in output and boxes["LCD"].reading in output


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems' Qt is complete.")
def test_missing_libraries_get_the_line_that_installs_them(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(libraries, "_loads", lambda name: "icccm" not in name and "keysyms" not in name)
    with pytest.raises(UserError, match=r"\nsudo apt-get install -y libxcb-icccm4 libxcb-keysyms1$"):
        libraries.check_display()
