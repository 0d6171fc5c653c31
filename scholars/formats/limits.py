"""How much a file may hold. The limits of single fields are on the record."""

from scholars.formats.errors import UnreadableFile

MAX_FILE_BYTES = 16 * 1024**3  # unpacked, too
MAX_PACKING_RATIO = 200
UNPACKED_ALLOWANCE = 64 * 1024**2  # up to here, any ratio will do
MAX_WORKBOOK_BYTES = 1024**3
MAX_ARCHIVE_FILES = 10_000
MAX_ARCHIVE_DEPTH = 2
MAX_MACRO_LENGTH = 10_000
MAX_COLUMNS = 2_000
MAX_SHEET_ROWS = 1_048_576
MAX_RECORD_LENGTH = 20_000_000
MAX_BAD_OR_BLANK_RUN = 100_000


def check_record_length(length: int, line: int) -> None:
    if length > MAX_RECORD_LENGTH:
        raise UnreadableFile(
            f"the record at line {line} is longer than the limit of "
            f"{MAX_RECORD_LENGTH:,} characters"
        )


def check_run(lines_without_record: int) -> None:
    if lines_without_record > MAX_BAD_OR_BLANK_RUN:
        raise UnreadableFile(f"{MAX_BAD_OR_BLANK_RUN:,} lines in a row hold no record")
