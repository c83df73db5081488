import threading
from concurrent.futures import ThreadPoolExecutor

import kinedeck
import pytest


def test_a_transaction_is_one_step_and_one_event(deck, ball):
    events = []
    stop = deck.subscribe(events.append)
    with deck.transaction("Move"):
        ball.x = 100
        with deck.transaction("Inner"):
            ball.name = "moved"
    assert deck.history == ["Add a shape", "Move"]
    assert deck.undo() and ball.x == 80 and deck.redo() and not deck.redo()
    stop()
    ball.y = 0
    assert [(event.cause, event.name) for event in events] == [("edit", "Move"), ("undo", "Move"), ("redo", "Move")]
    assert events[0].shapes == {(ball.slide.id, ball.id): ("name", "placement")}


def test_an_exception_restores_the_old_state_and_reaches_the_caller(deck, ball):
    events = []
    deck.subscribe(events.append)
    with pytest.raises(ZeroDivisionError), deck.transaction("Broken"):
        ball.x = 100
        ball.y = 1 / 0
    assert (ball.x, deck.history, events) == (80, ["Add a shape"], [])


def test_a_listeners_edits_queue_behind_the_event(deck, ball):
    seen = []

    def follow(event):
        with deck.transaction("Follow"):
            ball.y = ball.x

    deck.subscribe(follow)
    deck.subscribe(lambda event: seen.append((event.name, ball.y)))
    ball.x = 7
    assert seen == [("Place a shape", 400), ("Follow", 7)]


def test_a_listener_that_raises_costs_only_its_own_edits(deck, ball):
    def broken(event):
        ball.y = 0
        raise RuntimeError("on purpose")

    heard = []
    deck.subscribe(broken)
    deck.subscribe(heard.append)
    with pytest.warns(kinedeck.ListenerWarning, match="on purpose"):
        ball.x = 7
    assert (ball.x, ball.y, len(heard)) == (7, 400, 1)


def test_listeners_that_never_settle_are_stopped(deck, ball):
    deck.subscribe(lambda event: ball.place(x=ball.x + 1))
    with pytest.warns(kinedeck.ListenerWarning, match="stopped"):
        ball.x = 0
    assert ball.x == 1000


def test_threads_take_turns(deck, ball):
    def bump(_):
        with deck.transaction("Bump"):
            ball.x += 1

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(bump, range(200)))
    assert (ball.x, len(deck.history)) == (280, 201)


def test_another_thread_neither_sees_an_open_transaction_nor_waits_for_ever(deck, ball, monkeypatch):
    monkeypatch.setattr("kinedeck._session.PATIENCE", 0.05)
    outcome = []

    def other():
        outcome.append(ball.x)
        try:
            ball.y = 0
        except kinedeck.BusyError as error:
            outcome.append(type(error))

    with deck.transaction("Slow"):
        ball.x = 1
        thread = threading.Thread(target=other)
        thread.start()
        thread.join()
    assert outcome == [80, kinedeck.BusyError]
