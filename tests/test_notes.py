"""What a note keeps."""

import shutil
from dataclasses import replace

from yanli.memory import capture
from yanli.store import facts, turns

NOTE = "云栖的海报用第二个方案：绿色边框"


def test_a_note_and_its_sources_come_back_from_the_markdown(agent):
    agent.reply("云栖的海报有两个方案：红色底，或绿色边框")
    agent.say("就按第二个，预算是680元")
    with agent.yanli._workspace.desk(agent.now) as desk:
        note = capture.new_note(desk, NOTE, "agreed", turns.after(desk.journal, 0, 2), "云栖")
        capture.add(desk, replace(note, model="small one"))
    agent.yanli.close()
    shutil.rmtree(agent.workspace / ".yanli")
    agent.restart()
    with agent.yanli._workspace.desk(agent.now) as desk:
        back = facts.get(desk.journal, note.id)
        assert (back.text, back.mark, back.about, back.model) == (NOTE, "agreed", "云栖", "small one")
        sources = [turns.get(desk.journal, number) for number in facts.source_turns(desk.journal, back)]
        assert [turn.role for turn in sources] == ["reply", "message"]
        assert facts.notes_from(desk.journal, [sources[0].id]) == [back]
