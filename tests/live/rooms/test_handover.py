from app.live.protocol.commands.playback import Press, Seek
from app.live.rooms.handover import Inbox


def test_of_seeks_in_a_row_only_the_last_is_taken():
    inbox, step = Inbox(), Press(type="step")
    seeks = [Seek(type="seek", step=number) for number in range(4)]
    for command in (*seeks[:3], step, seeks[3]):
        inbox.put(None, command)
    assert [inbox.take()[1] for _ in range(3)] == [seeks[2], step, seeks[3]]
    assert not inbox
