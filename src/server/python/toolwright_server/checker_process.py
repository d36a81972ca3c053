"""The process that validates. A bad pattern can hang it, and it is then stopped."""

import sys

from .host import Host
from .rules import load_rules

context = load_rules(Host())
check = context.eval("rules.check")
for line in sys.stdin:
    print(check(line), flush=True)
