"""Tells raw ftrace text from its first bytes. Needs no numpy."""

import re

# Past the line that `trace-cmd report` has for each idle CPU.
_SEARCHED = 1 << 16
_JSON = re.compile(rb'(\xef\xbb\xbf)?\s*[\[{][\s\[{]*"')
_EVENT = re.compile(
    rb"^ *+.{1,32}-\d+ +(\([ \d-]+\) +)?\[\d+\] +(\S+ +)?\d+\.\d+: +\w+:", re.MULTILINE
)


def is_ftrace_text(head: bytes) -> bool:
    if _JSON.match(head) or b"\0" in head[:512]:  # either may wrap such text
        return False
    return head.startswith(b"# tracer: ") or bool(_EVENT.search(head, 0, _SEARCHED))
