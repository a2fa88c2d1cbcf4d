"""Programs that some tests need and that a developer may not have."""

import os
import shutil

import pytest


def require_program(name):
    """The program's path. Without it the test is skipped, except in CI, where it fails."""
    if path := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
        return path
    if os.environ.get("CI") == "true":
        pytest.fail(f"{name} is not installed")
    pytest.skip(f"{name} is not installed")


def fake_program(folder, name, script):
    """A shell script that stands in for a program which CI lacks, once `folder` is on the PATH."""
    folder.mkdir(exist_ok=True)
    (path := folder / name).write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path
