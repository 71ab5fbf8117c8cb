"""A month on a fake clock. month.txt is what the owner was sent; delete it to have it written again."""

import re
from pathlib import Path

SNAPSHOT = Path(__file__).with_name("month.txt")
DIARY = {
    0: ["From now on give me the tech digest in Chinese.", "Remind me Friday to renew the library card"],
    1: ["get me the tech news digest", "We decided to move the newsletter to Buttondown"],
    2: ["tech news digest please", "Keep an eye on the price of the Heron kettle"],
    3: ["send the tech news digest"],
    4: ["accept tech digest"],
    6: ["I renewed the library card"],
    8: ["Remind me at 11pm to take the bins out"],
    10: ["stop watching the kettle"],
    15: ["Remind me tomorrow to call the dentist"],
    24: ["Stop reminding me"],
}


def test_a_month(plain):
    lines, runs = [], 0

    def model(work):
        if "NO_CHANGE" in work.prompt:
            return "The kettle costs £30." if plain.now.day < 15 else "The kettle costs £24."
        return "A checklist for the newsletter move." if "drafts/" in work.prompt else "今日科技新闻三则。"

    for day in range(30):
        if day == 12:
            plain.jobs("pause", name="send the tech news digest")
            lines.append(f"{plain.now:%a %d %b %H}h  owner:     $ yanli jobs pause 'send the tech news digest'")
        for text in DIARY.get(day, []):
            plain.say(text, session=f"day {day}")
            lines.append(f"{plain.now:%a %d %b %H}h  owner:     {text}")
        notices, work = plain.beat(24, every=60, output=model)
        runs += len(work)
        lines += [f"{at:%a %d %b %H}h  {notice.kind + ':':10} {notice.text}" for at, notice in notices]
        lines += [f"{'':16}({len(work)} model run{'s' * (len(work) > 1)})"] if work else []
    told = re.sub(r"-\w{8}\.md", ".md", "\n".join([*lines, f"{runs} model runs in 30 days and 720 ticks", ""]))
    written = not SNAPSHOT.exists() and SNAPSHOT.write_text(told, encoding="utf-8")
    assert not written, "the snapshot was written: read it, and run the test again"
    assert told == SNAPSHOT.read_text(encoding="utf-8")
