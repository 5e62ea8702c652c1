"""Where `./dev test-compat` has built the released programs."""

import os
from pathlib import Path

RELEASE = Path(os.environ["DICEHALL_RELEASE"]).resolve()
RELEASED_BIN = RELEASE / "build/bin"
