#!/usr/bin/env python
from collegia.cli import main

if __name__ == "__main__":
    main()
