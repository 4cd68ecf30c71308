// scripts/test.js puts this before every test, so that the English messages are there to be read.
import { setMessages } from "../src/text/index.ts";

declare const ENGLISH: string;

// The build would list the languages. With none to choose from, pages have no switch.
Object.assign(globalThis, { LANGUAGES: {} });
setMessages("en-GB", JSON.parse(ENGLISH));
