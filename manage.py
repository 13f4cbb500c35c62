#!/usr/bin/env python
from portal.config.cli import main

if __name__ == "__main__":
    main()
