"""A program: `download SPEC PREFIX SCRATCH` installs a conda-forge package with py-rattler."""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def download(spec: str, prefix: Path, scratch: Path) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        [spec],
        gateway=rattler.Gateway(cache_dir=scratch / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=scratch / "packages", show_progress=False)


if __name__ == "__main__":
    asyncio.run(download(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
    # The work is done; rattler's threads need not race the interpreter's shutdown.
    os._exit(0)
