def usable_cores() -> int:
    return 1
