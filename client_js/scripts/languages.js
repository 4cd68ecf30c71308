// Lists what is missing or wrong in the languages named as arguments, or else in all of them.
import { languageCodes, readLanguage } from "./catalogue.js";
import { languageFaults } from "./language-rules.js";

function faultsOf(code) {
  if (!languageCodes().includes(code)) return [`${code}: src/text/languages/ has no such folder`];
  try {
    return languageFaults(readLanguage(code), readLanguage("en")).map((it) => `${code}/${it}`);
  } catch (error) {
    return [error.message];
  }
}

const named = process.argv.slice(2);
const faults = (named.length > 0 ? named : languageCodes()).flatMap(faultsOf);
for (const fault of faults) console.log(fault);
if (faults.length > 0) process.exitCode = 1;
else if (named.length > 0) console.log("Nothing is missing.");
