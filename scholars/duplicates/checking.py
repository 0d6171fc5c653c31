from keywords.progress import Progress


def check_duplicates(changed: list[int], progress: Progress) -> None:
    return
