"""Linux inside Windows, whose network is by default hidden from the room."""

import os
import platform
import subprocess

_WSL_IN_HYPER_V = "{40E0AC32-46A5-438A-A0B2-2B479E8F2E90}"


def is_wsl() -> bool:
    """Docker Desktop's containers have the same kernel, but not the variable."""
    return "microsoft" in platform.release().lower() and "WSL_DISTRO_NAME" in os.environ


def is_behind_nat() -> bool:
    if not is_wsl():
        return False
    try:
        asked = subprocess.run(["wslinfo", "--networking-mode"], capture_output=True, timeout=5)
    except (OSError, subprocess.TimeoutExpired):
        # Releases without wslinfo have no mirrored mode either. WSL1 shares Windows's network.
        return "microsoft-standard" in platform.release()
    return asked.stdout.strip().lower() == b"nat"


def steps_to_mirror(port: int) -> list[str]:
    return [
        "PHONES CANNOT REACH MUS YET: WSL2 hides it behind Windows. On Windows 11 22H2 or later:",
        r"1. Put these two lines in the file %UserProfile%\.wslconfig:",
        "     [wsl2]",
        "     networkingMode=mirrored",
        "2. In PowerShell, as administrator, open the port:",
        "     New-NetFirewallHyperVRule -Name Mus -DisplayName Mus -Direction Inbound"
        f" -VMCreatorId '{_WSL_IN_HYPER_V}' -Protocol TCP -LocalPorts {port}",
        "3. Stop Mus, run `wsl --shutdown` in PowerShell, and start Mus again.",
    ]
