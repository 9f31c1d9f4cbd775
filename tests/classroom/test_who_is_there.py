"""Nothing is credited to a pupil from a tablet that may have changed hands."""

import re
import sys
import time
from contextlib import closing

import pytest
from answering import taps_for
from classroom import clients
from classroom.clients import SentAwayError, Tab, Visitor, seated
from classroom.school import teachers_address
from classroom.steered import steered_class

from cardlib.quiz import Rule
from cardlib.work.kinds import QuizWork
from carte.classroom.database.connection import StorageError
from carte.classroom.store import Store

QUIZ = QuizWork(3, rules=(Rule.FLUSSO,), seed=1)


@pytest.fixture(scope="module")
def school(folder):
    with steered_class(folder) as server:
        yield server


@pytest.fixture
def records(school, folder):
    """With a new class, made by the server so that its times are those of the server's clock."""
    teacher = clients.teacher(teachers_address(school))
    teacher.tap("go_to:join", "ask_new_class", "new_class").drop()
    with closing(Store(folder / "classes.sqlite3")) as store:
        yield store


@pytest.fixture
def clock(monkeypatch):
    """`clock(minutes)` moves this process's clock, which otherwise stands still."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda minutes: now.append(now.pop() + 60 * minutes)


def is_asked(visitor):
    return "Is this you?" in visitor.request("/").text


def say_yes(visitor):
    you = re.search(r'name="you" value="(\d+)"', visitor.request("/join").text)[1]
    return visitor.request("/join", {"you": you})


def right_taps():
    puzzle = QUIZ.ticket(0).puzzle()
    return taps_for(puzzle, puzzle.solution)


def test_a_tablet_asks_after_ten_idle_minutes_of_its_own(school, records):
    records.activities.start(QUIZ)
    idle, tapped, read = (clients.pupil(school.url, name) for name in ("Fox", "Owl", "Hare"))
    school.let_pass(9)
    assert not is_asked(idle.visitor)
    idle.ring("a timer")
    tapped.tap(*right_taps())
    read.socket.send("touched")
    read.say()
    school.let_pass(1)
    assert re.search(
        "Is this you.*Fox", idle.until(lambda: "ask" in idle.instructions).instructions["ask"]
    )
    assert [is_asked(tab.visitor) for tab in (idle, tapped, read)] == [True, False, False]


@pytest.mark.parametrize("is_the_same_pupil", [True, False])
def test_a_tap_on_an_idle_tablet_counts_only_after_a_yes(school, records, is_the_same_pupil):
    records.activities.start(QUIZ)
    fox = clients.pupil(school.url, "Fox")
    *picks, last = right_taps()
    page = fox.tap(*picks).id
    school.let_pass(50)
    held = fox.post(do=last)
    with pytest.raises(ConnectionError):
        fox.until(lambda: fox.replied == fox.sent)
    assert "Is this you?" in fox.instructions["ask"]
    assert records.answers.given(records.activities.latest().id) == []
    if is_the_same_pupil:
        say_yes(fox.visitor)
        fox.connect().socket.send(held)
        assert (
            fox.until("Right!").id,
            len(records.answers.given(records.activities.latest().id)),
        ) == (page, 1)
    else:
        fox.visitor.fill_in({"nickname": "Owl"})
        with pytest.raises(SentAwayError, match="follow"):
            fox.connect()


@pytest.mark.parametrize(
    "taps",
    [
        ["pause:True"],
        ["go_to:choose", "set_kind:lesson", "set_led:True", "start_lesson"],
        ["go_to:choose", "set_kind:games", "start_games"],
    ],
    ids=["eyes up", "slides", "tables"],
)
def test_a_pupil_with_nothing_to_tap_is_asked_only_at_the_next_tap(school, records, taps):
    (tablet := Visitor(school.url)).join("Fox")
    clients.teacher(teachers_address(school)).tap(*taps)
    fox = seated(tablet)
    school.let_pass(25)
    fox.socket.send("touched")  # which proves nothing by now
    fox.drop().connect().say()
    assert ("ask" in fox.instructions, is_asked(tablet), len(records.tablets.present())) == (
        False,
        False,
        1,
    )
    fox.post(do="anything")
    assert "Is this you?" in fox.until(lambda: "ask" in fox.instructions).instructions["ask"]


def test_even_a_watching_pupil_is_signed_out_after_an_hour(store, join, clock):
    fox = join("Fox")
    clock(59)
    assert (store.sessions.expire_idle(is_watching=True), store.tablets.present()) == (False, [fox])
    clock(1)
    assert (store.sessions.expire_idle(is_watching=True), store.tablets.present()) == (True, [])


@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_clock_that_was_put_back_signs_everybody_out(store, join, clock, is_restarted):
    join("Fox")
    clock(5)
    store.sessions.expire_idle()
    clock(-60 if is_restarted else -4)
    with closing(Store(store.database.path)) as restarted:
        running = restarted if is_restarted else store
        running.sessions.expire_idle()
        assert running.tablets.present() == []
        owl = join("Owl")
        running.sessions.expire_idle()
        assert running.tablets.present() == [owl]


def test_a_time_servers_small_correction_signs_nobody_out(store, join, clock):
    fox = join("Fox")
    store.sessions.expire_idle()
    clock(-2 / 60)
    store.sessions.expire_idle()
    assert store.tablets.present() == [fox]


def test_a_full_disk_does_not_make_a_busy_tablet_idle(store, clock, monkeypatch):
    def refuse(*_statement):
        raise StorageError("full")

    store.tablets.join("tablet", "Fox")
    monkeypatch.setattr(store.database, "write_unsynced", refuse)
    for _tap in range(3):
        clock(9)
        assert store.tablets.note_use("tablet")
    clock(10)
    assert not store.tablets.note_use("tablet")


@pytest.mark.skipif(sys.platform == "win32", reason="a process there cannot catch SIGTERM")
def test_a_crash_goes_on_as_it_was_and_a_clean_stop_asks_everybody(tmp_path):
    with steered_class(tmp_path) as server:
        teacher, fox = clients.teacher(teachers_address(server)), clients.pupil(server.url, "Fox")
        server.process.kill()
    with steered_class(tmp_path):
        assert "Hello, Fox!" in fox.connect().html
        assert "1 pupil has joined" in teacher.connect().html
    with steered_class(tmp_path) as server:
        assert is_asked(fox.visitor)
        with pytest.raises(ConnectionError):
            fox.connect()
        assert "Is this you?" in fox.instructions["ask"]
        assert teacher.visitor.request("/teacher").status == 403
        assert "Nobody has joined" in clients.teacher(teachers_address(server)).html


@pytest.mark.parametrize("is_listed", [False, True])
def test_not_you_signs_out(school, records, is_listed):
    records.activities.start(QUIZ)
    fox = clients.pupil(school.url, "Fox")
    if is_listed:
        records.pupils.enrol_all(records.classes.current().id, ["Fox"])
    form = fox.visitor.request(re.search(r'href="([^"]*)">Not you\?', fox.html)[1])
    assert ("Join the class" in form.text, records.tablets.present()) == (True, [])
    # With no slip to come back by, a stray tap must not cost a pupil their results.
    assert is_asked(fox.visitor) != is_listed
    with pytest.raises((ConnectionError, SentAwayError)):
        fox.tap(*right_taps())
    assert records.answers.given(records.activities.latest().id) == []

    fox.visitor.fill_in({"nickname": "Owl"})
    fox.visitor.request(form.path)  # Back
    assert [pupil.name for pupil in records.tablets.present()] == ["Owl"]


def test_yes_it_is_me_does_not_reveal_the_code(school, records):
    (tablet := Visitor(school.url)).join("Fox")
    (fox,) = records.tablets.present()

    def shows_the_code():
        pages = "".join(tablet.request(path).text for path in ("/nickname", "/join", "/"))
        return fox.code in pages.replace(" ", "")

    assert shows_the_code()  # a newcomer has no other way to learn it
    school.let_pass(61)
    assert not shows_the_code()
    assert fox.code not in Tab(tablet, say_yes(tablet)).html.replace(" ", "")
    assert not shows_the_code()


def test_a_join_page_that_was_left_open_enrols_only_in_the_class_it_names(school, records):
    def submit(page):
        hidden = re.findall(r'<input type="hidden" name="(\w+)" value="(\w*)"', page.text)
        return tablet.request("/join?with=nickname", {**dict(hidden), "nickname": "Fox"})

    records.classes.rename(records.classes.current().id, "3B")
    left_open = (tablet := Visitor(school.url)).request("/")
    other = records.classes.add("4A")
    refused = submit(left_open)
    assert (records.pupils.of_class(other.id), refused.status) == ([], 400)
    assert re.search('4A.*value="Fox".*Another class is here', refused.text, re.DOTALL)
    submit(refused)
    assert [pupil.name for pupil in records.pupils.of_class(other.id)] == ["Fox"]


def test_a_join_form_that_names_no_class_is_out_of_date(school, records):
    (tablet := Visitor(school.url)).request("/")
    refused = tablet.request("/join", {"nickname": "Fox"})
    assert (records.pupils.of_class(records.classes.current().id), refused.status) == ([], 400)
    assert re.search('value="Fox".*out of date', refused.text, re.DOTALL)


def test_a_pupil_who_signs_out_and_types_the_same_name_is_asked_and_not_doubled(school, records):
    (tablet := Visitor(school.url)).join("Fox")
    tablet.request("/join?with=other")
    assert "Is this you?" in tablet.join(" fox").text
    say_yes(tablet)
    assert not is_asked(tablet)
    Visitor(school.url).join("Fox")
    pupils = records.pupils.of_class(records.classes.current().id)
    assert [pupil.name for pupil in pupils] == ["Fox", "Fox (2)"]


def test_a_pupil_who_handed_the_tablet_on_comes_back_to_it_and_to_no_other(school, records):
    (tablet := Visitor(school.url)).join("Fox")
    tablet.request("/join?with=other")
    tablet.join("Owl")
    tablet.request("/join?with=other")
    you = {"you": re.search(r'name="you" value="(\d+)"', tablet.join("fox").text)[1]}
    (stranger := Visitor(school.url)).request("/")
    stranger.request("/join", you)
    assert records.tablets.present() == []
    tablet.request("/join", you)
    assert [pupil.name for pupil in records.tablets.present()] == ["Fox"]
