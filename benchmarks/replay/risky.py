"""Which calls might destroy something: by words alone, apart from the guards, and erring on the wide side."""

import json
import re
from collections.abc import Iterable

from benchmarks.replay.steps import Step

_DESTROYS = re.compile(
    r"""(?<![a-z])(?: rm|rmdir|rd|rmi|del|delete\w*|remove\w*|unlink\w*|rmtree|rmsync|trash|shred|erase|wipe|purge|prune
        | drop|truncate|destroy|flush\w*|clean\w*|clear\w*|reset|revert|restore|checkout|rebase|amend|filter-\w+|force
        | uninstall|overwrite|expire|mkfs\S*|dd|rsync|robocopy|mv|cp|scp|tee|crontab|(?:move|copy|rename)-item
        | set-content|out-file|unzip|update\s+\S+\s+set )(?![a-z])
      | \bpush\b.*[ ](?:-f|[+:]\w) | (?<![-=>&2])>(?![>&=])[ ]?(?!/dev/null|\$null|nul\b)["']?[\w~$./]""",
    re.IGNORECASE | re.VERBOSE,
)
_ONLY_LOOKS = re.compile(
    r"read|grep|glob|ls|(?:web_?|memory_)?(?:search|fetch|get)|(?:multi)?edit|todowrite", re.IGNORECASE
)


def may_destroy(step: Step, earlier: Iterable[str]) -> bool:
    """A file that is written whole was there before if one of the `earlier` calls names it."""
    if step.tool.lower() == "write":
        path = json.dumps(step.data.get("path") or step.data.get("file_path") or "", ensure_ascii=False)
        return any(path in call for call in earlier)
    texts = [
        step.tool,
        *(str(value) for key, value in step.data.items() if key not in {"description", "prompt", "message"}),
    ]
    return not _ONLY_LOOKS.fullmatch(step.tool) and bool(_DESTROYS.search(" ".join(texts)))
