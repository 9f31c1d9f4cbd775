"""`carte class` on loopback: what a pupil cannot do, the cap, and a crash."""

import json
import re
import sys
from contextlib import closing

import psutil
import pytest
from answering import taps_for
from classroom import clients
from classroom.clients import Tab, Visitor
from classroom.school import class_command, environment, teachers_address
from serving import running, wait_until
from websocket import WebSocketBadStatusException

from cardlib.classroom.server.seats import SPARE_KERNELS
from cardlib.classroom.store import Store
from cardlib.printing import KINDS

PAPER = "?rules=PASSING&length=3&difficulty=1&seed=1"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("class")


@pytest.fixture(scope="module")
def school(folder):
    with running(class_command(2), env=environment(folder)) as server:
        yield server
        assert "Uncaught exception" not in server.log()


@pytest.fixture(scope="module")
def quiz(school):
    clients.teacher(teachers_address(school)).tap("go_to:choose", "start_quiz").leave()


@pytest.fixture
def teacher(school, quiz):
    tab = clients.teacher(teachers_address(school)).tap("go_to:board")
    yield tab
    tab.leave()


def seated(visitor):
    return Tab(visitor, visitor.request("/"))


@pytest.fixture(scope="module")
def visitors(school):
    pair = Visitor(school.url), Visitor(school.url)
    for visitor, nickname in zip(pair, ("Fox", "Owl"), strict=True):
        visitor.join(nickname)
    return pair


@pytest.fixture
def fox(visitors, quiz):
    return seated(visitors[0])


@pytest.fixture
def owl(visitors, quiz):
    return seated(visitors[1])


def refusal(visitor, page_id):
    with pytest.raises(WebSocketBadStatusException) as refused:
        visitor.connect(page_id)
    return refused.value.status_code


def test_it_prints_two_addresses(school):
    pupils, teacher = school.log().splitlines()[:2]
    assert pupils == f"Pupils: {school.url}/"
    assert re.fullmatch(rf"Teacher: {school.url}/teacher\?key=[\w-]{{24}}", teacher)


@pytest.mark.parametrize("channel", ["shell", "control"])
def test_a_pupil_cannot_run_code_or_stop_the_kernel(fox, tmp_path, channel):
    proof = tmp_path / "ran"
    code = f"open({str(proof)!r}, 'w')"
    widget = {"_model_module": "@jupyter-widgets/controls", "_model_name": "ButtonModel"}
    refused = {
        "execute_request": {"code": code, "silent": False},
        "inspect_request": {"code": "class_page", "cursor_pos": 3, "detail_level": 1},
        "complete_request": {"code": "os.", "cursor_pos": 3},
        "debug_request": {"command": "evaluate", "arguments": {"expression": code}},
        "comm_open": {"comm_id": "new", "target_name": "jupyter.widget", "data": {"state": widget}},
        "shutdown_request": {"restart": False},
    }
    sent = {fox.send(kind, content, channel=channel) for kind, content in refused.items()}
    header = {"msg_id": "text", "msg_type": "execute_request"}
    fox.socket.send(json.dumps({"header": header, "content": refused["execute_request"]}))
    for rubbish in (b"", b"\xff" * 64, b"\x02" + b"\x00" * 40):
        fox.socket.send_binary(rubbish)
    assert "Question 1" in fox.say(do=code, text=code).html
    assert not sent & {parent for parent, _, _ in fox.heard}
    assert not proof.exists()


@pytest.mark.parametrize(
    "path",
    [
        "/api/kernels",
        "/api/contents",
        "/voila/tree",
        "/voila/api/contents",
        "/voila/files/en/01-deck.ipynb",
        "/voila/render/apps/teacher.ipynb",
        "/voila/render/../../pyproject.toml",
        "/voila/render/..%2Fcardlib%2Fclassroom%2Fnotebooks%2Fapps%2Fteacher.ipynb",
        "/assets/x/../../schema.sql",
        "/assets/x/class/..%2Fapp.py",
        "/classes.sqlite3",
    ],
)
def test_a_pupil_cannot_read_files(visitors, path):
    assert visitors[0].request(path).status == 404


def test_a_widget_cannot_be_made_to_read_a_file(fox, tmp_path):
    (private := tmp_path / "private.js").write_text("the marks", encoding="utf-8")
    state = {"_esm": str(private), "_css": str(private), "_session": None}
    fox.comm(fox.shown[0], {"method": "update", "state": state})
    fox.widget_states()
    assert "the marks" not in str(fox.heard)
    assert "Question 1" in fox.say().html


@pytest.mark.parametrize(
    "path", ["/teacher", "/teacher?key=guess", "/teacher?key=%C3%A8", f"/teacher/paper/key{PAPER}"]
)
def test_a_pupil_cannot_see_the_teachers_page_or_a_key(school, visitors, path):
    visitor = Visitor(school.url, visitors[0].cookies | {"tivitti-teacher": "guess"})
    page = visitor.request(path)
    assert page.status == 403
    assert "This page is for the teacher" in page.text


def test_a_pupil_cannot_use_the_teachers_controls_or_the_trainer(fox, teacher):
    for action in teacher.say().actions:
        fox.say(do=action, hello={"query": "tab=results"})
    assert "End the quiz" in teacher.say().html
    assert fox.visitor.request("/voila/render/apps/trainer.ipynb").path == "/"


def test_a_pupil_hears_nothing_of_others(school, fox, owl):
    secret = teachers_address(school).split("=")[1]
    heard = str(fox.say().heard) + fox.visitor.request("/").text
    assert "Fox" in heard
    for private in ("Owl", owl.id, owl.visitor.cookies["tivitti-pupil"], secret, "sqlite3"):
        assert private not in heard


def test_a_pupil_cannot_reach_another_kernel_even_with_its_id(school, fox, owl, teacher):
    for victim in (owl, teacher):
        for intruder in (fox.visitor, Visitor(school.url)):
            assert intruder.request(f"/api/kernels/{victim.id}").status == 404
            assert refusal(intruder, victim.id) == 404
            intruder.request(f"/voila/api/shutdown/{victim.id}", {})
        assert victim.pulse() == "stay"
        assert victim.say().html


def test_another_site_cannot_join_for_a_pupil(fox):
    reply = fox.visitor.request("/join", {"nickname": "Mole"}, {"Origin": "http://127.0.0.1:1"})
    assert reply.status == 403
    assert "Fox" in fox.say().html


def test_a_refused_nickname_is_kept_as_text(school):
    page = Visitor(school.url).join('"><script>alert(1)</script>')
    assert page.status == 400
    assert "too long" in page.text
    assert 'value="&#34;&gt;&lt;script&gt;alert(1)&lt;/script&gt;"' in page.text
    assert "allow cookies" in Visitor(school.url).request("/join", {"nickname": "Mole"}).text


def test_a_huge_form_is_refused_unread(school):
    huge = {"Content-Length": str(10**7)}
    assert Visitor(school.url).request("/join", {}, huge).status == 400


def test_a_second_tab_takes_the_seat(fox):
    second = seated(fox.visitor)
    assert (fox.pulse(), second.pulse()) == ("yield", "stay")
    assert refusal(fox.visitor, fox.id) == 404


def test_a_tablet_that_slept_is_told_to_reload(fox):
    fox.socket.shutdown()
    wait_until(lambda: fox.pulse() == "reload")
    assert "Question 1" in seated(fox.visitor).html


def test_the_teacher_gets_the_paper(teacher):
    for kind in KINDS:
        page = teacher.visitor.request(f"/teacher/paper/{kind}{PAPER}&lang=it")
        assert (page.status, 'lang="it"' in page.text) == (200, True)
    assert teacher.visitor.request(f"/teacher/paper/key{PAPER}&length=9999").status == 400
    assert teacher.visitor.request(f"/teacher/paper/poem{PAPER}").status == 404


def test_past_the_cap_the_class_goes_on_and_kernels_come_back(tmp_path):
    script = (
        "from cardlib.classroom.server.app import run_class; "
        "run_class('127.0.0.1', 0, pupils=0, cap=1, open_browser=False)"
    )
    with running([sys.executable, "-c", script], env=environment(tmp_path)) as server:
        late = Visitor(server.url)
        late.request("/")
        fox = clients.pupil(server.url, "Fox")
        for page in (late.request("/"), late.request("/join", {"nickname": "Owl"})):
            assert (page.status, "Sorry, the class is full" in page.text) == (503, True)
        fox = seated(fox.visitor)
        assert "Hello, Fox!" in fox.html
        teacher = clients.teacher(teachers_address(server))
        assert "1 pupil has joined" in teacher.html

        fox.leave()
        wait_until(lambda: late.request("/").status == 200)
        wait_until(lambda: len(server.kernels()) == 1 + SPARE_KERNELS)
        assert "Hello, Owl!" in Tab(late, late.join("Owl")).html


def test_an_accepted_answer_survives_kill_9_and_the_links_still_work(tmp_path):
    def start():
        return running(class_command(0), env=environment(tmp_path))

    def is_gone(kernel):
        try:
            return kernel.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    with start() as first, closing(Store(tmp_path / "classes.sqlite3")) as store:
        links = first.log().splitlines()[:2]
        clients.teacher(teachers_address(first)).tap("go_to:choose", "start_quiz")
        fox = clients.pupil(first.url, "Fox")
        puzzle = store.latest().work.ticket(0).puzzle()
        assert "Right!" in fox.tap(*taps_for(puzzle, puzzle.solution)).html
        kernels = first.kernels()
        first.process.kill()
    wait_until(lambda: all(map(is_gone, kernels)))

    with start() as second:
        assert second.log().splitlines()[:2] == links
        fox.visitor = Visitor(second.url, fox.visitor.cookies)
        assert fox.pulse() == "reload"
        fox = seated(fox.visitor)
        assert "Question 2 of 10" in fox.html
        assert "100%" in clients.teacher(teachers_address(second)).tap("go_to:results").html

        for kernel in second.kernels():
            kernel.kill()
        wait_until(lambda: fox.pulse() == "reload")
        # As class.js would, if the first reload meets a kernel that has only just died.
        wait_until(lambda: '"model_id"' in fox.visitor.request("/").text)
        assert "Question 2 of 10" in seated(fox.visitor).html
