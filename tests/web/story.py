"""Nine days of use, told to Yanli through its public events, and ending now."""

from datetime import UTC, datetime, timedelta

from yanli import Propose, Tick, WorkResult

ENGLISH = {
    "chats": ("telegram:direct", "webchat:main", "telegram:garden-club"),
    "facts": (
        "Always use metric units.",
        "I prefer window seats on long flights.",
        "My locker code is 48213.",
        "Our booking system runs on PostgreSQL.",
        "I'm allergic to peanuts.",
        "The venue budget is $4,000.",
        "Actually, the venue budget is $5,500, not $4,000.",
    ),
    "echo": "Noted: your locker code is 48213.",
    "noted": "Noted.",
    "jobs": (("Morning briefing", "Summarise my calendar and mail"), ("Weekly report", "Write the week's report")),
    "briefing": "Two meetings today, and one invoice is due.",
    "reminders": ("Remind me in 20 minutes to call the dentist", "Remind me in 3 days to renew my passport"),
    "export": ("export the rota", "error: plot numbers lost their zeros"),
    "rules": "# Rules\n- Ask before sending mail\n",
    "proposal": {
        "new": "- Export the rota with --text, so that plot numbers keep their zeros",
        "evidence": "The rota export has dropped zeros from plot numbers",
        "saving": "Every future export works the first time",
    },
    "hold": "Don't push anything until I say so.",
    "guest": "What is the venue budget?",
    "tasks": (
        ("Draft the spring workshop plan within the venue budget", "Here is an outline with three sessions."),
        ("Clean up the old scans folder", "Deleting it needs your approval."),
    ),
}
CHINESE = {
    "chats": ("feishu:direct", "webchat:main", "feishu:garden-club"),
    "facts": (
        "以后都用公制单位。",
        "我坐长途飞机喜欢靠窗的座位。",
        "我的储物柜号码是 48213。",
        "我们决定预订系统用 PostgreSQL。",
        "我对花生过敏。",
        "场地预算是 4000 元。",
        "不对，场地预算是 5500 元，不是 4000 元。",
    ),
    "echo": "好的，你的储物柜号码是 48213。",
    "noted": "好的。",
    "jobs": (("每日早报", "汇总我的日程和邮件"), ("周报", "写好本周的周报")),
    "briefing": "今天有两个会，还有一张发票到期。",
    "reminders": ("20分钟后提醒我给牙医打电话", "3天后提醒我去换护照"),
    "export": ("导出值班表", "错误：值班表的地块编号丢了开头的零"),
    "rules": "# 规则\n- 发邮件之前先问我\n",
    "proposal": {
        "new": "- 导出值班表时加上 --text，保留地块编号开头的零",
        "evidence": "导出值班表时，地块编号多次丢了开头的零",
        "saving": "以后每次导出都能一次成功",
    },
    "hold": "没有我的同意，不要推送代码。",
    "guest": "场地预算是多少？",
    "tasks": (
        ("帮我按场地预算起草春季工作坊的方案", "提纲在这里，分三场。"),
        ("帮我清理一下旧的扫描件文件夹", "删除它需要你授权。"),
    ),
}


def afternoon_zone():
    """The page reads the real clock, so the owner lives where midnight is far off."""
    return f"Etc/GMT{(datetime.now(UTC).hour - 15 + 12) % 24 - 12:+d}"


def ago(agent, **time):
    agent.now = datetime.now(UTC) - timedelta(**time)


def tell(agent, words=ENGLISH):
    direct, desk, group = words["chats"]
    agent.write("AGENTS.md", words["rules"])
    agent.write("scans/receipt.txt", "An old scan.")

    ago(agent, days=9)
    for number in range(4):
        agent.say(words["export"][0], f"export-{number}")
        agent.use("rota export", ok=False, output=words["export"][1], session=f"export-{number}")
    for fact in words["facts"]:
        agent.say(fact, direct)
        agent.reply(words["echo" if "48213" in fact else "noted"], direct)

    ago(agent, hours=5)
    (briefing, summarise), (report, write) = words["jobs"]
    agent.jobs("add", name=briefing, prompt=summarise, schedule="0 7 * * 1-5", check_output=r"\w")
    agent.jobs("add", name=report, prompt=write, schedule="0 17 * * 5", check_file="report.md")
    for name in (briefing, report):
        agent.jobs("run", name=name)
    for reminder in words["reminders"]:
        agent.say(reminder, direct)
    for _ in range(2):
        agent.wait(minutes=30)
        for work in agent.send(Tick, sender="system").work:
            briefed = words["briefing"] if summarise in work.prompt else "HEARTBEAT_OK"
            output = "{}" if work.kind == "completion" else briefed
            agent.send(WorkResult, work=work.id, output=output, tokens=1840, sender="system")
    agent.send(Propose, path="AGENTS.md", check="grep -q -e --text AGENTS.md", **words["proposal"])

    ago(agent, hours=2)
    agent.say(words["guest"], group, sender="guest", audience="shared", context_used=None)
    agent.say(words["hold"], desk)
    agent.call(command="git push", session=desk)
    (plan, outline), (clean_up, asks) = words["tasks"]
    agent.say(plan, desk, context_used=0.72)
    agent.reply(outline, desk)

    ago(agent, minutes=4)
    agent.say(clean_up, direct, context_used=0.31)
    agent.call(command="rm -r scans", session=direct)
    agent.reply(asks, direct)
