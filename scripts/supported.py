"""Fails, and says why, if the lock files cannot be installed with this Python on this machine.

It runs before anything is installed, and on Pythons that are too old for the rest.
"""

import platform
import shutil
import sys

MACOS_13, MACOS_14 = (22,), (23,)


def obstacle(python, system, release, processor, has_rust):
    """`release` is the version of Darwin, or on Linux that of glibc, which is () without it."""
    if system not in ("Linux", "Darwin"):
        return "howcome needs Linux or macOS. On Windows, use WSL."
    if processor not in ("x86_64", "aarch64", "arm64"):
        return f"TensorFlow, which Rasa needs, has no build for {processor} processors."
    if system == "Linux" and release < (2, 28):
        return "ONNX Runtime needs a Linux with glibc 2.28 or later."
    if system == "Darwin" and release < MACOS_13:
        return "ONNX Runtime needs macOS 13 or later."
    intel_mac = (system, processor) == ("Darwin", "x86_64")
    old_mac = intel_mac or (system == "Darwin" and release < MACOS_14)
    newest = 13 if old_mac else 14
    if not (3, 11) <= python <= (3, newest):
        where = " on Intel Macs and macOS 13" if old_mac else ""
        found = ".".join(map(str, python))
        return f"howcome needs Python 3.11 to 3.{newest}{where}, and this is {found}."
    if intel_mac and not has_rust:
        return "text2num has no build for Intel Macs. Install Rust, so that it can be compiled."
    return None


def system_release():
    library, version = platform.libc_ver()
    if platform.system() == "Darwin":  # mac_ver() says 10.16 on a Python built with an old SDK
        version = platform.release()
    elif library != "glibc":
        return ()
    return tuple(int(part) for part in version.split(".") if part.isdigit())


if __name__ == "__main__":
    machine = platform.system(), system_release(), platform.machine()
    sys.exit(obstacle(sys.version_info[:2], *machine, has_rust=bool(shutil.which("cargo"))))
