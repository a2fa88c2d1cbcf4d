import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_every_file_of_the_three_source_folders(tmp_path):
    sources = {
        path.relative_to(ROOT / top).as_posix()
        for top in ("services", "workers", "schemas")
        for path in (ROOT / top / "mus").rglob("[!.]*")
        if path.is_file() and "__pycache__" not in path.parts
    }

    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])

    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if name.startswith("mus/")} == sources
    assert "mus/cli/main.py" in sources
