import pytest

from tests.support.games import act, auction_header, begin, play, refusal, wizard_header


@pytest.fixture(params=[wizard_header(3), auction_header()], ids=["wizard", "rlyeh"])
def match(request):
    return begin(request.param)


def votes(*choices):
    return [act(seat, "vote", choice=choice) for seat, choice in enumerate(choices)]


@pytest.mark.parametrize("ending", ["draw", "abandon"])
def test_a_game_ends_when_all_agree(match, ending):
    assert not play(match, *votes(ending, ending)).over
    ended = play(match, *votes(ending, ending, ending))
    assert ended.summary().items() >= {"over": True, "winners": [], "ended_by": ending}.items()
    assert not ended.state.holds_secret
    assert ended.legal(0) == []
    assert refusal(ended, act(0, "vote", choice="play-on"))[1] == "rules.over"


def test_votes_for_different_endings_do_not_add_up(match):
    assert not play(match, *votes("draw", "draw", "abandon")).over


def test_one_objection_clears_the_votes(match):
    match = play(match, *votes("draw", "draw", "play-on"), act(2, "vote", choice="draw"))
    assert match.view(None)["votes"] == [None, None, "draw"]


@pytest.mark.parametrize("seat", [-1, 3])
def test_an_unknown_seat_has_no_vote(match, seat):
    assert refusal(match, act(seat, "vote", choice="draw"))[1] == "rules.no-seat"
