from keywords.progress import Progress


def check_reuse(changed: list[int], progress: Progress) -> None:
    return
