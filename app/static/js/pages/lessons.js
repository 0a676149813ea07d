import { setUpChrome } from "../base/chrome.js";

setUpChrome();
