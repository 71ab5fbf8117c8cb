"""The package for ClawHub in a real gateway: before its Python side is there, with it, upgraded and removed."""

import html
import re
import shutil
import sys

import psutil

from yanli.hosts.openclaw import plugin_copy

from ..helpers import ROOT
from ..installs import OFFLINE, run, run_install_command, site_packages
from .gateway import GROUP, OWNER, block
from .mocks import wait_for

RULE = "后续的科技新闻摘要翻译成中文"


def touch(name):
    return {"tool": "exec", "args": {"command": f"touch {name}"}}


def test_the_plugin_alone_holds_nothing_up_and_names_the_missing_command(gateway):
    gateway.run(sys.executable, ROOT / "packages/build.py", gateway.home / "dist")
    [package] = gateway.home.glob("dist/*.tgz")
    gateway.run("openclaw", "plugins", "install", package, "--force", "--accept-capabilities")
    shutil.rmtree(gateway.home / "dist")
    gateway.start()
    gateway.say("hello all", chat=GROUP)
    assert "Yanli" not in gateway.mocks.sent[-1][1]
    gateway.say("make a file", touch("alone"), {"text": "Here it is."})
    assert (gateway.workspace / "alone").exists()
    assert "yanli setup --yes --host openclaw" in gateway.mocks.sent[-1][1]


def test_after_that_command_a_preference_reaches_a_new_conversation(gateway):
    command = html.unescape(re.search("<code>(.*)</code>", gateway.mocks.sent[-1][1])[1])
    gateway.stop()
    gateway.yanli("owner", "--add", f"telegram:{OWNER}")
    assert "Install the Yanli plugin" not in run_install_command(f"{command} --no-model", gateway.env)
    gateway.start()
    gateway.say(RULE)
    gateway.say("/new")
    assert RULE in block(gateway.say("今天有什么科技新闻")[0])


def bridges(gateway):
    children = psutil.Process(gateway.process.pid).children(recursive=True)
    return {each.pid for each in children if each.status() != psutil.STATUS_ZOMBIE and "bridge" in each.cmdline()}


def test_an_upgrade_reaches_the_running_gateway_and_the_plugins_copy(gateway):
    package, old = site_packages(gateway.home / ".yanli") / "yanli", bridges(gateway)
    script = package / plugin_copy.SOURCE.relative_to(ROOT / "src/yanli") / "index.mjs"
    [wheel] = gateway.state.glob("extensions/yanli/python/*.whl")
    run(gateway.home / ".yanli/bin/pip", "install", wheel, env=gateway.env | OFFLINE)
    script.write_text(f"{script.read_text()}// as a later release has it\n")
    assert RULE in block(gateway.say("有什么科技新闻吗")[0])
    wait_for(lambda: old and not old & bridges(gateway), "the old bridge to end")
    assert (gateway.state / "extensions/yanli/index.mjs").read_bytes() == script.read_bytes()


def test_once_the_package_is_uninstalled_tools_run_and_the_owner_hears_why(gateway):
    gateway.run(gateway.home / ".yanli/bin/pip", "uninstall", "--yes", "yanli")
    gateway.say("make another file", touch("gone"), {"text": "Here it is."})
    assert (gateway.workspace / "gone").exists()
    assert "Yanli is gone" in gateway.mocks.sent[-1][1]
