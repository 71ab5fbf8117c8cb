"""Even with no tools, a coding host attaches any file that a prompt names as `@path`, and Codex any `$skill`."""


def as_text(prompt: str) -> str:
    return prompt.replace("@", "＠").replace("$", "＄")


def as_written(answer: str) -> str:
    return answer.replace("＠", "@").replace("＄", "$")
