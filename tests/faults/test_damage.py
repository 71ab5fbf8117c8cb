"""A journal that is damaged anywhere is named, and `yanli doctor --fix` brings the facts back."""

import json
import random
import shutil
from contextlib import closing

import apsw
import pytest
import typer

from yanli import YanliError
from yanli.cli.health import doctor

from ..helpers import Agent, yanli
from .stories import ALLERGY, LOCKER, current, ruin


@pytest.fixture
def lived(plain):
    plain.say(LOCKER)
    plain.say(ALLERGY, session="b")
    plain.jobs("add", name="seeds", prompt="Check the seed order", schedule="0 9 * * 1")
    plain.write("notes/garden.md", "The shed is green\n")
    plain.tick()
    plain.yanli.close()
    return plain


def run_sql(query):
    def damage(workspace):
        with closing(apsw.Connection(str(workspace / ".yanli/journal.sqlite"))) as connection:
            connection.execute(query)

    return damage


INDEX_FAULTS = {
    "garbled words": run_sql("UPDATE facts_words_data SET block = x'00ff00ff00ff00ff' WHERE id > 10"),
    "garbled structure": run_sql("UPDATE history_words_data SET block = x'ffffffffffff' WHERE id = 10"),
    "emptied": run_sql("INSERT INTO facts_words (facts_words) VALUES ('delete-all')"),
    "a table dropped": run_sql("DROP TABLE history_words"),
    **{
        f"a page of {table}": lambda workspace, table=table: ruin(workspace, table)
        for table in ("facts_words_data", "passages", "vectors", "turns_by_session")
    },
}


@pytest.mark.parametrize("fault", INDEX_FAULTS)
def test_a_damaged_index_is_reported_and_costs_no_record(lived, fault):
    INDEX_FAULTS[fault](lived.workspace)
    found = yanli("doctor", "--workspace", lived.workspace)
    assert (found.returncode, "doctor --fix" in found.stdout) == (1, True), found.stdout + found.stderr
    mended = yanli("doctor", "--fix", "--json", "--workspace", lived.workspace)
    assert json.loads(mended.stdout)["ok"], mended.stdout
    assert (lived.search("locker")[0], lived.search("shed")[0]) == (LOCKER, "The shed is green")
    assert [job.name for job in lived.jobs().jobs] == ["seeds"]


def test_damage_to_any_page_costs_no_fact(lived, tmp_path):
    raw, chance = (lived.workspace / ".yanli/journal.sqlite").read_bytes(), random.Random(0)
    ruined = [raw[:start] + chance.randbytes(4096) + raw[start + 4096 :] for start in range(0, len(raw), 4096)]
    for number, content in enumerate([*ruined, b"", raw[:100], raw[: len(raw) // 2]]):
        shutil.copytree(lived.workspace, workspace := tmp_path / str(number))
        (workspace / ".yanli/journal.sqlite").write_bytes(content)
        try:
            Agent(workspace).yanli.close()
        except YanliError as error:
            assert error.code == "damaged", number
        with pytest.raises(typer.Exit) as ended:
            doctor(workspace, fix=True)
        assert ended.value.exit_code == 0, number
        with closing((agent := Agent(workspace)).yanli):
            assert current(agent) == [ALLERGY, LOCKER], number
            assert agent.search("locker")[0] == LOCKER
