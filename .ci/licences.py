"""Fail unless every crate in the lock file can be used under licences that ask nothing of our own code."""

import json
import re
import subprocess
import sys

PERMISSIVE = {
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "CC0-1.0",
    "ISC",
    "MIT",
    "MIT-0",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
    # The window's fonts.
    "OFL-1.1",
    "Ubuntu-font-1.0",
}


def is_allowed(expression: str) -> bool:
    """Evaluate an SPDX expression. An exception only ever grants more, and `/` is the old spelling of OR.

    >>> [is_allowed(e) for e in ["MIT/GPL-2.0", "Apache-2.0 WITH LLVM-exception", "(MIT OR GPL-2.0) AND Zlib"]]
    [True, True, True]
    >>> [is_allowed(e) for e in ["", "LGPL-3.0", "(MIT OR Zlib) AND GPL-2.0"]]
    [False, False, False]
    """
    expression = re.sub(r" WITH [\w.-]+", "", expression).replace("/", " OR ")
    if inner := re.search(r"\(([^()]*)\)", expression):
        return is_allowed(expression.replace(inner[0], "MIT" if is_allowed(inner[1]) else "refused"))
    return any(all(name.strip() in PERMISSIVE for name in choice.split(" AND ")) for choice in expression.split(" OR "))


def main() -> int:
    metadata = subprocess.check_output(["cargo", "metadata", "--locked", "--all-features", "--format-version", "1"])
    crates = json.loads(metadata)["packages"]
    refused = [crate for crate in crates if not is_allowed(crate["license"] or "")]
    for crate in refused:
        print(f"{crate['name']} {crate['version']}: {crate['license'] or 'no licence given'}")
    print(f"{len(crates) - len(refused)} of {len(crates)} crates have a permissive licence")
    return 1 if refused else 0


if __name__ == "__main__":
    sys.exit(main())
