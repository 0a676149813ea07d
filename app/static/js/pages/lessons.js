import { setUpPage } from "../base/page.js";

setUpPage();
