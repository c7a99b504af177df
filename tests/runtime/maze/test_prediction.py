"""The client's prediction and the server's input buffer, with no link between them."""

from playproof_runtime.maze import (
    EAST,
    WEST,
    InputBuffer,
    Packet,
    Predictor,
    SeekerInput,
    TrapperInput,
    seeker_view,
    step,
)
from playproof_runtime.maze.play.prediction import RESENT_INPUTS
from tests.runtime.maze.builders import corridor, match

RUN, IDLE = SeekerInput(EAST, "sprint", light=True), SeekerInput()


def joined(cells, **changes):
    state = corridor(cells, **changes)
    step(state, SeekerInput(light=True, face=EAST))
    return state, Predictor(state.rules.match, seeker_view(state))


def serve(state, client, ticks, wish=RUN):
    corrections = []
    for _ in range(ticks):
        step(state, wish)
        corrections.append(client.reconcile(seeker_view(state)))
    return [correction for correction in corrections if correction]


def test_on_known_ground_the_client_is_right_before_the_server_speaks():
    state, client = joined("T . S .V. . . E")
    for _ in range(50):
        client.press(RUN)
    predicted = client.body.copy()
    assert serve(state, client, 50) == []
    assert predicted == state.seeker == client.body


def test_a_lock_that_the_client_has_not_seen_is_a_correction():
    state, client = joined("T . S .D. . . E")
    for _ in range(40):
        client.press(RUN)
    step(state, RUN, TrapperInput(ability="lock", target=0))
    for _ in range(29):
        step(state, RUN)
    correction = client.reconcile(seeker_view(state))
    assert (correction.cause, correction.distance) == ("terrain", 6000)
    assert serve(state, client, 10) == []
    assert client.body == state.seeker


def test_new_ground_corrects_the_present_though_the_past_was_right():
    state, dark = corridor("T . S . . . . E"), SeekerInput(EAST, "sprint")
    client = Predictor(state.rules.match, seeker_view(state))
    for _ in range(20):
        client.press(dark)
    (correction,) = serve(state, client, 7, dark)
    assert (correction.cause, correction.distance) == ("terrain", 2000)  # it had stopped in the unknown cell


def test_a_missed_input_is_corrected_and_the_later_ones_are_kept():
    state, client = joined("T . S . . . . E")
    for _ in range(10):
        client.press(RUN)
    (correction,) = serve(state, client, 1, IDLE)
    assert (correction.cause, correction.distance, client.tick) == ("input", 300, 11)
    assert serve(state, client, 9) == []


def test_an_overtaken_snapshot_is_dropped_and_one_from_ahead_is_adopted():
    state, client = joined("T . S . . . . E")
    step(state, RUN)
    old = seeker_view(state)
    step(state, RUN)
    assert (client.reconcile(seeker_view(state)), client.reconcile(old)) == (None, None)
    assert (client.tick, client.body) == (state.tick, state.seeker)


def test_inputs_are_resent_until_a_snapshot_answers_them():
    state, client = joined("T . S . . . . E")
    client.press(RUN)
    assert client.press(IDLE) == Packet(2, (RUN, IDLE))
    serve(state, client, 1)
    assert client.press(RUN) == Packet(3, (IDLE, RUN))
    packet = [client.press(IDLE) for _ in range(100)][-1]
    assert (packet.first_tick + RESENT_INPUTS - 1, len(packet.inputs)) == (client.tick, RESENT_INPUTS)


def test_a_missing_input_repeats_without_its_dash_and_then_goes_neutral():
    server, dash = InputBuffer(match(network__repeat=100)), SeekerInput(EAST, dash=True)
    server.receive(Packet(1, (dash,)))
    assert [server.take() for _ in range(6)] == [dash, *[SeekerInput(EAST)] * 3, IDLE, IDLE]
    assert server.missed == 5


def test_packets_may_come_late_twice_or_out_of_order():
    server, back = InputBuffer(match()), SeekerInput(WEST)
    assert server.take() == IDLE
    server.receive(Packet(3, (back,)))
    server.receive(Packet(1, (back, RUN, RUN)))
    assert [server.take(), server.take()] == [RUN, back]
