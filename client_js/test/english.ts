// scripts/test.js puts this before every test, so that the English messages are there to be read.
import { setMessages } from "../src/text/index.ts";

declare const ENGLISH: string;

setMessages("en-GB", JSON.parse(ENGLISH));
