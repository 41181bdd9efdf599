"""Putting text on the system's clipboard."""

import os


def copy(text: str) -> bool:
    """False where there is no clipboard."""
    import pyperclip

    try:
        pyperclip.copy(text.replace("\n", os.linesep))
    except (pyperclip.PyperclipException, OSError):
        return False
    return True
