// What is wrong with a language, beside English.
import { parse, TYPE } from "@formatjs/icu-messageformat-parser";
import { elementsOf, flatten, parametersOf } from "./catalogue.js";

/** One line for each fault. Both languages are as `readLanguage` gives them. */
export function languageFaults(language, english) {
  const unusable = aboutFaults(language);
  if (unusable.length > 0) return unusable.map((fault) => `language.json: ${fault}`);
  const [own, wanted] = [flatten(language.sections), flatten(english.sections)];
  return [...new Set([...wanted.keys(), ...own.keys()])].flatMap((name) => {
    if (!own.has(name)) return `${name} is missing. In English: ${wanted.get(name)}`;
    if (!wanted.has(name)) return `${name} is not a message in English`;
    const faults = messageFaults(own.get(name), wanted.get(name), language.about.locale);
    return faults.map((fault) => `${name} ${fault}`);
  });
}

function aboutFaults({ code, about: { name, locale, direction } }) {
  return [
    !/^[a-z]{2,3}(-[A-Za-z]+)?$/.test(code) && "the folder must be named as de or pt-BR would be",
    !name && '"name" must be what the language calls itself',
    !isLocale(locale) && '"locale" must be one that Intl knows, such as de',
    !["ltr", "rtl"].includes(direction) && '"direction" must be ltr or rtl',
  ].filter(Boolean);
}

function isLocale(locale) {
  try {
    return Intl.PluralRules.supportedLocalesOf(locale).length === 1;
  } catch {
    return false;
  }
}

const written = ({ name, kind }) => (kind === "tag" ? `<${name}>` : `{${name}} (${kind})`);

const hasForms = ({ type, options }) =>
  type === TYPE.plural && Object.keys(options).some((form) => !/^(=|other)/.test(form));

function messageFaults(message, english, locale) {
  if (typeof message !== "string" || message.trim() === "") return ["has no text"];
  let parsed;
  try {
    parsed = parse(message);
  } catch (error) {
    return [`is not ICU MessageFormat: ${error.message}`];
  }
  const [own, wanted] = [parsed, parse(english)].map((it) => parametersOf(it).map(written));
  const elements = elementsOf(parsed);
  // A plural with no forms but `=0` and `other`, in English too, only picks between two sentences.
  const counted = [...elements, ...elementsOf(parse(english))].filter(hasForms);
  const inflects = (it) =>
    it.type === TYPE.plural && counted.some(({ value }) => value === it.value);
  const holdsATag = ({ children = [] }) => elementsOf(children).some((it) => it.type === TYPE.tag);
  return [
    ...wanted.filter((it) => !own.includes(it)).map((it) => `lacks ${it}`),
    ...own.filter((it) => !wanted.includes(it)).map((it) => `has ${it}, which English has not`),
    ...elements.filter(holdsATag).map(({ value }) => `has a tag inside <${value}>`),
    ...elements.filter(inflects).flatMap((it) => pluralFaults(it, locale)),
  ];
}

/** The whole numbers that a message may count. French has a form for millions, which none reaches. */
const COUNTS = Array.from({ length: 1001 }, (_, count) => count);

const rulesMade = new Map();

function pluralFaults({ value: name, options, pluralType: type }, locale) {
  const key = `${locale} ${type}`;
  if (!rulesMade.has(key)) {
    const rules = new Intl.PluralRules(locale, { type });
    const known = rules.resolvedOptions().pluralCategories;
    rulesMade.set(key, { known, forms: COUNTS.map((count) => rules.select(count)) });
  }
  const { known, forms } = rulesMade.get(key);
  const needed = new Set(forms.filter((_, count) => !(`=${count}` in options)));
  const given = Object.keys(options).filter((form) => !form.startsWith("="));
  return [
    ...[...needed].filter((it) => !given.includes(it)).map((it) => `lacks "${it}" for {${name}}`),
    ...given.filter((it) => !known.includes(it)).map((it) => `never uses "${it}" for {${name}}`),
  ];
}
