"""A browser tab has one secret key, and a room for each page that it uses.

Its rooms share a name, which comes from the key. So the tab can reopen them on any server, and one join link
follows it from page to page.
"""

import base64
import hashlib
import secrets
from dataclasses import dataclass, field

from app.live.protocol.commands.connection import LessonStep
from app.live.protocol.replies import Reply
from app.live.rooms.polls.polling import Polling
from app.live.rooms.room import Room
from app.live.rooms.viewer import Viewer


def new_ticket() -> dict[str, str]:
    key = secrets.token_urlsafe(18)
    return {"room": room_name(key), "key": key}


def room_name(key: str) -> str:
    return base64.b32encode(hashlib.sha256(key.encode()).digest()[:5]).decode().lower()


@dataclass
class Tab:
    key: str
    rooms: dict[str, Room] = field(default_factory=dict)  # by page
    presented: str | None = None  # the page that followers see
    lesson: LessonStep | None = None
    full_screen: str = ""  # a panel of that page

    def __post_init__(self) -> None:
        self.polling = Polling(self._viewers)

    def _viewers(self, controls: bool) -> list[Viewer]:
        return [viewer for room in self.rooms.values() for viewer in room.audience.group(controls)]

    def present(self, page: str | None, lesson: LessonStep | None, full_screen: str) -> None:
        self.presented, self.lesson, self.full_screen = page, lesson, full_screen
        for name, room in self.rooms.items():
            for follower in room.audience.followers:
                if name == page:
                    self.send_framing(follower)
                else:
                    follower.dismiss()

    def send_framing(self, follower: Viewer) -> None:
        """How the presenter shows the room: in which lesson, and with which panel enlarged."""
        follower.send(Reply("lesson", self.lesson and self.lesson.model_dump()))
        follower.send(Reply("fullScreen", self.full_screen))
