"""Driving a stage directly, as its room would."""

import json
from weakref import WeakKeyDictionary

from app.live.board import Board
from app.live.commands import parse
from app.live.stage import Services
from app.live.surveyor import Survey
from tests.live.client import unpack

SERVICES = Services(prepare=lambda solver: None, survey=Survey, engine=(None, 0))
_BOARDS = WeakKeyDictionary()


def say(stage, kind, **fields):
    remark = stage.obey(parse(json.dumps({"type": kind, **fields})))
    while stage.player.behind:
        stage.player.work()
    return remark


def posted(stage):
    board = _BOARDS.setdefault(stage, Board())
    stage.post(board)
    return dict(unpack(b"".join(part for posting in board.snapshot().values() for part in posting.packets)))
