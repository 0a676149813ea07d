from app.live.protocol.topics import Topics
from app.live.protocol.wire import with_wording
from app.live.stages.examples import example
from app.live.stages.explore.stage import ExploreStage
from solvers.clock import MINIMUM, ROUND
from solvers.problems import presets
from solvers.runs.run import new_run
from tests.live.client import unpack
from tests.live.stages.driver import SERVICES, posted, say


def opened(solver, cities=8, **parameters):
    return ExploreStage(new_run(presets.uniform(cities), solver, parameters), SERVICES)


def test_each_picture_is_sent_only_where_it_applies():
    def pictures(solver, cities):
        topics = posted(opened(solver, cities))
        return [topic for topic in ("valleys", "tours") if topics[topic]]

    assert pictures("hopfield-learning", 9) == ["valleys", "tours"]
    assert pictures("hopfield-learning", 10) == ["valleys"]
    assert pictures("local-search", 4) == ["tours"]
    assert pictures("hopfield-learning", 3) == pictures("hopfield-learning", 61) == pictures("som", 8) == []


def test_the_ground_is_sent_once_and_the_ball_at_every_step():
    stage, topics = opened("hopfield-learning"), Topics()
    stage.publish(topics)
    before = topics.contents()
    say(stage, "step")
    stage.publish(topics)
    renewed = {topic for topic, content in topics.contents().items() if content is not before.get(topic)}
    assert renewed & {"valleys", "tours", "ball"} == {"ball"}


def test_the_chosen_move_lasts_until_the_run_changes_its_own():
    stage = opened("local-search", moves="swap")
    assert posted(stage)["tours"]["moves"] == "swap"
    say(stage, "landscape", moves="3-opt")
    say(stage, "seed")
    assert posted(stage)["tours"]["moves"] == "3-opt"
    say(stage, "set", parameters={"moves": "or-opt"})
    assert posted(stage)["tours"]["moves"] == "or-opt"


def test_a_crowd_gets_few_grounds_while_the_run_plays_and_the_true_one_when_it_stands(monkeypatch):
    monkeypatch.setattr("app.live.stages.explore.landscapes.perf_counter", lambda: 1.0)
    stage, topics, grounds = ExploreStage(example(), SERVICES), Topics(), []
    topics.for_crowd = Topics()
    say(stage, "pace", unit=ROUND, speed=-2)
    stage.player.play()
    for minimum in range(1, 7):
        while not stage.timeline.reached({MINIMUM: minimum}):
            stage.timeline.advance({MINIMUM: minimum}, 0.02)
        stage.publish(topics)
        grounds.append([each.contents["valleys"].packets for each in topics.snapshots()])
    presenters, followers = map(set, zip(*grounds, strict=True))
    assert (len(presenters), len(followers)) == (6, 1)
    stage.player.halt()
    stage.publish(topics)
    presenter, follower = (with_wording(each.contents["valleys"].packets[0]) for each in topics.snapshots())
    assert repr(list(unpack(presenter))) == repr(list(unpack(follower)))
