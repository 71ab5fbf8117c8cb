"""Setup with the real `openclaw` command. No gateway is started."""

import json


def test_settings_that_the_host_will_not_write_stay_as_they_are_and_can_be_changed_by_hand(gateway):
    base = gateway.config.rename(gateway.state / "base.json5")
    gateway.config.write_text(root := '{$include: "./base.json5"}')
    before = base.read_text()
    failed = gateway.yanli("setup", "--yes", "--no-model", "--host", "openclaw", check=False)
    assert (failed.returncode > 0, gateway.config.read_text(), base.read_text()) == (True, root, before)

    change = json.JSONDecoder().raw_decode(failed.stderr, failed.stderr.index("{\n"))[0]
    base.write_text(json.dumps(json.loads(before) | change))
    assert "installPolicy" in gateway.yanli("setup", "--yes", "--no-model", "--host", "openclaw").stdout
    assert gateway.config.read_text() == root
    assert "plugin: Installed and on" in gateway.yanli("doctor").stdout
    inspected = gateway.run("openclaw", "plugins", "inspect", "yanli", "--runtime", "--json").stdout
    assert "before_prompt_build" in inspected
