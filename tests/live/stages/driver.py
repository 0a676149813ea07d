"""Driving a stage directly, as its room would."""

import json
from weakref import WeakKeyDictionary

from app.live.optimum.worker import OptimumSearch
from app.live.protocol.commands import parse
from app.live.protocol.topics import Topics
from app.live.protocol.wire import joined, with_wording
from app.live.stages.stage import Services
from tests.live.client import unpack

SERVICES = Services(prepare=lambda solver: None, find_optimum=OptimumSearch, engine=(None, 0))
_TOPICS = WeakKeyDictionary()


def say(stage, kind, **fields):
    remark = stage.handle(parse(json.dumps({"type": kind, **fields})))
    while stage.player.behind:
        stage.player.work()
    return remark


def posted(stage, to_followers=False):
    topics = _TOPICS.setdefault(stage, Topics())
    stage.publish(topics)
    contents = topics.snapshots().for_followers.contents if to_followers else topics.contents()
    packets = [part for content in contents.values() for part in content.packets]
    return dict(unpack(with_wording(joined(packets))))
