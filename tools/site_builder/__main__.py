"""Build the studio as a static site.

Usage: tools/studio --out DIR
"""

import argparse
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    from bundle import Unavailable

    from site_builder.building import Refused, build

    parser = argparse.ArgumentParser(prog="tools/studio", description=__doc__.partition("\n")[0])
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="where to put it")
    out = parser.parse_args().out
    try:
        size = build(out)
    except (Refused, Unavailable, OSError) as fault:
        sys.exit(f"The site was not built: {fault}")
    print(f"Built the site in {out} ({size / 1e6:.1f} MB). Put that folder on any web host.")
