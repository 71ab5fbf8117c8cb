"""Resuming, compacting, forgetting and the judging of replies, on piped input."""

from datetime import datetime, timedelta

from .conftest import both_apis
from .server import Call, Fail, Say

RESUME = ["--resume"]
GIVES_UP = "I can't do that. You will have to do it yourself."


@both_apis
def test_resume_has_the_last_conversation_without_its_secrets(server, piped, plain):
    server.script("Noted the host.", "You said that the host is db7.", "Hello.")
    assert piped("The database is on db7 and the password is hunter2hunter2").stdout == "Noted the host.\n"
    assert "hunter2" in server.saw()
    assert piped("Which host was it?", flags=RESUME).stdout == "You said that the host is db7.\n"
    assert [each["role"] for each in server.requests[-1]["messages"]][-3:] == ["user", "assistant", "user"]
    assert "hunter2" not in server.saw()
    assert not plain.files_holding("hunter2")
    piped("Hi")
    assert "Noted the host" not in server.saw()


def test_resume_with_nothing_to_resume_starts_afresh(server, piped):
    server.script("Hello.")
    done = piped("Hi", flags=RESUME)
    assert (done.returncode, done.stdout) == (0, "Hello.\n")
    assert "no earlier conversation" in done.stderr


def test_what_is_forgotten_leaves_the_models_view_and_every_file(server, piped, plain):
    server.script("Your locker is 90214.", "Hello.", "Hello again, how can I help?")
    done = piped("My locker number is 90214", "Forget my locker number", "Hi")
    assert "Forgotten" in done.stderr
    assert "90214" not in server.saw()
    piped("Hi again", flags=RESUME)
    assert "90214" not in server.saw()
    plain.now = datetime.now().astimezone() + timedelta(days=2)  # until then it can be undone
    plain.tick()
    assert not plain.files_holding("90214")


def test_an_incognito_conversation_is_answered_and_not_saved(server, piped, plain):
    server.script("I see.", "It is 90214.")
    done = piped("/incognito", "My locker number is 90214, password: plum-ladder-0042", "Which locker is mine?")
    assert "It is 90214." in done.stdout
    assert "90214" in server.saw()
    assert not plain.files_holding("90214")


def test_what_another_agent_forgets_leaves_an_open_chat(server, terminal, plain):
    server.script("Your locker is 90214.", "Hello.")
    chat = terminal()
    chat.type("My locker number is 90214")
    assert plain.forget("locker number").forgotten
    chat.type("Hi")
    assert "90214" not in server.saw()


def test_memory_stands_beside_the_newest_message_only(server, piped, plain):
    plain.say("From now on always answer in haiku")
    server.script("One.", "Two.")
    piped("What is the weather like?", "And tomorrow?")
    assert server.saw().count("in haiku") == server.newest().count("in haiku") == 1


@both_apis
def test_a_filling_context_starts_the_buffer_then_compacts_and_recovers(server, piped, plain):
    server.script(
        Say("You have a choice of three cities.", tokens=13_000),
        Say("Noted.", tokens=17_000),
        "THE SUMMARY",
        "The venue is the next question.",
    )
    done = piped("Help me plan the Q3 offsite budget", "Make it Porto, with 4,200 euros", "What next?")
    assert done.stdout == "You have a choice of three cities.\nNoted.\nThe venue is the next question.\n"
    assert "Porto" in server.saw(2)
    assert not server.requests[2].get("tools")
    assert all(each in server.newest() for each in ("THE SUMMARY", "Working buffer", "4,200", "What next?"))
    assert "assistant" not in [each["role"] for each in server.requests[-1]["messages"]]
    assert plain.files_holding("You have a choice of three cities.")
    assert not plain.files_holding("THE SUMMARY")


def test_compact_keeps_the_thread_even_if_no_summary_can_be_had(server, piped):
    server.script(
        "You have a choice of three cities.", Fail(400), "The venue is the next question.", "Yes, quite sure."
    )
    done = piped("Help me plan the Q3 offsite budget", "/compact", "What next?", "Sure?")
    assert done.returncode == 0
    assert "Recovered" in server.newest(-2)
    assert "Q3 offsite" in server.newest(-2)
    assert "Recovered" in server.saw()


@both_apis
def test_an_overflow_in_the_middle_of_a_turn_compacts_and_goes_on(server, piped, plain):
    code = {"openai": "context_length_exceeded", "anthropic": "invalid_request_error"}[server.api]
    too_long = Fail(400, "prompt is too long: 21000 tokens > 20000 maximum", code)
    server.script(Call("shell", command="echo 42"), too_long, "THE SUMMARY", "There are 42 widgets in stock.")
    assert piped("Count the widgets in stock").stdout == "There are 42 widgets in stock.\n"
    assert "echo 42" in server.saw(2)
    assert all(each in server.newest() for each in ("THE SUMMARY", "Count the widgets"))
    assert plain.search("widgets stock").count("Count the widgets in stock") == 1


def test_a_conversation_too_long_to_resume_whole_is_recovered(server, piped, plain):
    plain.say("Help me plan the Q3 offsite budget", session="chat:old", agent="chat", ref="1")
    plain.reply("Here is a long plan. " * 1200, session="chat:old", agent="chat", ref="1")
    server.script("The venue is the next question.")
    piped("What next?", flags=RESUME)
    assert "Recovered" in server.newest()
    assert "Q3 offsite" in server.newest()
    assert len(server.saw()) < 10_000


@both_apis
def test_giving_up_is_sent_back_a_bounded_number_of_times(server, piped):
    server.script(Call("shell", command="ls missing"), *[GIVES_UP] * 9)
    done = piped("Find the quarterly report")
    assert 3 <= len(server.requests) <= 5
    assert "sent that reply back" in done.stderr
    assert done.stdout.count(GIVES_UP) == 1
    assert "ls missing" in done.stdout
    server.steps = [Say("Hello.")]
    piped("Hi", flags=RESUME)
    assert [each["role"] for each in server.requests[-1]["messages"]].count("assistant") == 1


def test_a_model_that_never_stops_calling_tools_is_stopped(server, piped):
    server.script(*[Call("read", path=".")] * 60)
    done = piped("Look around")
    assert (done.returncode, len(server.requests)) == (1, 50)
    assert "50 steps" in done.stderr
