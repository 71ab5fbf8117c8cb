"""Writes this release's workspace, which every later release must open: `python -m tests.formats.make`."""

import os
import sys
import tempfile
import zipfile
from importlib.metadata import version
from pathlib import Path

from yanli import Propose, Ready, Remember

from ..helpers import Agent, yanli

OWN_NOTES = "# Memory\n\n- The boiler was serviced by Paper Kite\n"
RULES = "# Rules\n- Ask before sending mail\n"
NEW_RULE = "- Export the rota with --text, so that plot numbers keep their zeros"


def live(workspace):
    """Two days that leave something of every kind."""
    assert yanli("setup", "--host", "none", "--yes", "--no-model", "--workspace", workspace).returncode == 0
    agent = Agent(workspace)
    agent.write("MEMORY.md", OWN_NOTES)
    agent.write("AGENTS.md", RULES)
    agent.tick()
    agent.say("Call me Wren, I'm on Lisbon time, keep it short, skip the rest.")
    for text in ("My locker is number 214", "后续的科技新闻摘要翻译成中文", "my locker is now number 388"):
        agent.say(text)
    agent.send(Remember, "印刷预算是680元")
    agent.send(Remember, "The gate code word is marigold")
    agent.forget("marigold")
    agent.say("Never push to main")
    agent.say("Remind me on 20 March at 10am to renew the permit")
    agent.jobs("add", name="seeds", prompt="Check the seed order", schedule="0 9 * * 1")
    agent.say("Is the hall free?", session="group", sender="guest", audience="shared")

    agent.say("Shrink a.png", session="pictures")
    agent.use("convert a.png small.png", ok=False, output="bash: convert: command not found", session="pictures")
    agent.use("magick a.png small.png", session="pictures")
    for session in "wxyz":
        agent.say("export the rota", session=session)
        agent.use("rota export", ok=False, output="error: plot numbers lost their zeros", session=session)
    evidence, saving = "The rota export has dropped zeros from plot numbers", "Every export works the first time"
    agent.send(
        Propose, path="AGENTS.md", new=NEW_RULE, evidence=evidence, saving=saving, check="grep -q text AGENTS.md"
    )

    agent.wait(days=1)
    agent.say("Draft the April poster for the reading club", session="poster", context_used=0.8)
    agent.reply("I have a first draft with the green border.", session="poster", context_used=0.8)
    agent.tick()
    agent.send(Ready)
    return agent


def main():
    file = Path(__file__).with_name(f"{version('yanli')}.zip")
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= dict.fromkeys(("YANLI_CONFIG", "HOME", "USERPROFILE"), folder)
        live(Path(folder, "workspace")).yanli.close()
        made = yanli("backup", file, "--workspace", Path(folder, "workspace"))
    if made.returncode:
        sys.exit(made.stderr)
    with zipfile.ZipFile(file) as archive:
        stored = b"".join(map(archive.read, archive.namelist()))
    if any(str(path).encode() in stored for path in (folder, Path.cwd(), sys.prefix)):
        file.unlink()
        sys.exit("The workspace holds a path of this machine.")
    print(file)


if __name__ == "__main__":
    main()
