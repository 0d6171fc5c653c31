"""Import, storing included, at two sizes: python -m benchmarks.importing [COUNT] [FORMAT...]"""

import sys

from benchmarks.harness import installation, measure
from benchmarks.readers import write

if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100_000
    for name in sys.argv[2:] or ["jsonl", "csv", "ris", "oai_dc"]:
        for size in (count // 5, count):
            with installation() as folder:
                write(folder / name, size)
                seconds, gigabytes = measure("import_records", str(folder / name))
            print(
                f"{name:12} {size:9,} records {size / seconds:7,.0f} a second {gigabytes:5.2f} GB"
            )
