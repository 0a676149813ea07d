// The list has no run. Its room stays empty, and is where a class waits while the presenter chooses.
import { joinRoom } from "../live/room.js";

joinRoom("lessons", () => []);
