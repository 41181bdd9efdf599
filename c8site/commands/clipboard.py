"""Putting text on the system's clipboard."""

import os
import subprocess
import sys

_PROGRAMS = (["pbcopy"], ["wl-copy"], ["xclip", "-selection", "clipboard"], ["xsel", "--clipboard", "--input"])


def copy(text: str) -> bool:
    """False where there is no clipboard."""
    if sys.platform == "win32":
        import pyperclip

        try:
            pyperclip.copy(text.replace("\n", "\r\n"))
        except pyperclip.PyperclipException:
            return False
        return True
    environment = {**os.environ, "LC_CTYPE": "UTF-8"}  # pbcopy takes the encoding from here
    quiet = subprocess.DEVNULL  # xclip stays behind to hold the text, and must not hold our output open too
    for program in _PROGRAMS:
        try:
            subprocess.run(
                program, input=text.encode(), stdout=quiet, stderr=quiet, env=environment, timeout=5, check=True
            )
        except (OSError, subprocess.SubprocessError):
            continue
        return True
    return False
