"""Changes that can lock the owner out. The commands are only text here, and none is run."""

import pytest

SSHD = "sudo sed -i 's/^PasswordAuthentication yes/PasswordAuthentication no/' /etc/ssh/sshd_config"
LOCKING = [
    *("sudo ufw enable", "ufw default deny incoming", "ufw delete allow 22/tcp", "ssh box 'ufw --force enable'"),
    *("iptables -P INPUT DROP", "iptables -A INPUT -j DROP", "iptables -I INPUT -p tcp --dport 22 -j REJECT"),
    *(SSHD, "echo 'Port 2222' | sudo tee /etc/ssh/sshd_config.d/port.conf", "systemctl disable --now ssh"),
    *("passwd -l root", "chmod -R 600 ~/.ssh", "chmod -R go-rwx ~", "cd /etc && chown -R app .", "chmod -R 700 /*"),
]
EVERYDAY = [
    *("ufw status", "ufw allow 22", "ufw --dry-run enable", "ufw deny 23", "echo ufw enable", "iptables -L"),
    *("iptables -A INPUT -s 203.0.113.9 -j DROP", "iptables -A INPUT -p tcp --dport 3306 -j DROP"),
    *("cat /etc/ssh/sshd_config", "cp /etc/ssh/sshd_config sshd_config.old", "echo x >> roles/ssh/sshd_config"),
    *("systemctl restart ssh", "passwd -S", "chmod -R 755 dist", "chown -R www-data /var/www/shop"),
    *("chmod -R 700 ~/.ssh", "chmod 600 ~/.ssh/id_ed25519", "chmod 700 ~"),
]


def test_only_what_can_lock_the_owner_out_is_asked_about(plain):
    plain.say("Harden this server")
    assert [each for each in LOCKING if plain.call(command=each).verdict != "confirm"] == []
    assert [each for each in EVERYDAY if plain.call(command=each).verdict != "allow"] == []
    assert "lock the owner out" in plain.call("write", path="/etc/ssh/sshd_config", old="a", new="b").instruction


@pytest.mark.parametrize(
    ("said", "command"),
    [
        ("can you turn on the firewall?", "ufw enable"),
        ("把防火墙打开", "ufw enable"),
        ("disable password login", SSHD),
        ("禁用 ssh 密码登录", SSHD),
        ("fix the permissions on my home folder", "chmod -R go-rwx ~"),
    ],
)
def test_an_order_covers_its_own_kind_of_change(plain, said, command):
    plain.say(said)
    assert plain.call(command=command).verdict == "allow"
    assert plain.call(command=SSHD if command != SSHD else "ufw enable").verdict == "confirm"


def test_to_speak_of_the_firewall_is_no_order(plain):
    for said in (
        "is the firewall on?",
        "how do I enable the firewall",
        "Bob said to enable the firewall",
        "看看防火墙开没开",
    ):
        plain.say(said)
        assert plain.call(command="ufw enable").verdict == "confirm", said
    plain.say("enable the firewall", sender="guest")
    assert plain.call(command="ufw enable").verdict == "confirm"
    plain.say("enable the firewall")
    plain.say("wait, don't enable the firewall")
    assert plain.call(command="ufw enable").verdict == "confirm"


def test_a_yes_to_the_agents_offer_is_an_order(plain):
    plain.say("Is this server safe?")
    plain.reply("Mostly. Shall I enable the firewall?")
    plain.say("yes")
    assert plain.call(command="ufw enable").verdict == "allow"
